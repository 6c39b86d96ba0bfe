"""The offline judge: find the passages that speak of a statement, and weigh what each says of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import islice

from contextlab.context.text import ANSI, sentences
from contextlab.judging import framing
from contextlab.judging.alignment import Alignment, Statement, align, statement_of
from contextlab.judging.claims import DIRECTIVE, FIRM, is_value, parts_of_name, read
from contextlab.judging.comparison import LEAST_WEIGHT, compare
from contextlab.judging.lexicon import ENDINGS, LIGHT, Cue
from contextlab.judging.passages import Passages
from contextlab.judging.protocol import Finding
from contextlab.judging.quotation import surroundings
from contextlab.judging.tokens import NAME, is_number
from contextlab.judging.verdict import Verdict
from contextlab.judging.words import normal, words

CANDIDATES, QUOTES = 5, 20
WORTH_READING = 0.3
MARGIN = 0.2
"""A faithful passage loses to an unfaithful one that has this much more of the statement."""

LOST = Finding(Verdict.LOST)


@dataclass(frozen=True, slots=True)
class _Reading:
    verdict: Verdict
    passage: str
    place: int
    coverage: float = 1.0
    overrules: bool = False


class Evidence:
    """A text, indexed once for any number of statements."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _passages(self) -> Passages:
        return Passages(self._text)

    def examine(self, statement: str) -> Finding:
        text = normal(ANSI.sub("", statement)).strip()
        if not words(text):
            return Finding(Verdict.VERBATIM, text) if text and statement.strip() in self._text else LOST
        finding = self._whole(text)
        if not finding.verdict.survived and len(parts := _binding_sentences(text)) > 1:
            findings = [self._whole(part) for part in parts]
            if all(part.verdict.survived for part in findings):
                return Finding(
                    Verdict.PARAPHRASED, " … ".join(dict.fromkeys(part.passage for part in findings))
                )
        return finding

    def _whole(self, text: str) -> Finding:
        statement = statement_of(text)
        bare = _is_bare(text)
        quotes = list(islice(self._quotes(text, statement, bare), QUOTES))
        kept = next((quote for quote in quotes if quote.verdict.survived), None)
        if bare and (kept or len(statement.weights) == 1):
            return Finding(kept.verdict, kept.passage) if kept else LOST
        quoted = {quote.place for quote in quotes}
        places = self._candidates(statement, kept.place if kept else -1)
        readings = [self._read(statement, at) for at in places if at not in quoted]
        best = _decide(quotes, readings)
        return Finding(best.verdict, best.passage) if best else LOST

    def _quotes(self, text: str, statement: Statement, bare: bool) -> Iterator[_Reading]:
        passages, known = self._passages, statement.claim.concepts
        for first, last, skipped in islice(passages.quotes(words(text)), 10 * QUOTES):
            passage = passages.text(first, last)
            around = ("", "") if passage == text else surroundings(text, passage, skipped, not bare)
            if around is None:
                continue
            lead, rest = around
            fault = None
            if not bare:
                if not words(lead) and passages.runs_on(first - 1) and _dangles(passages.sentence(first - 1)):
                    lead = passages.sentence(first - 1)
                rest = rest.removeprefix(text[-1])
                fault = framing.around_quote(lead, rest, known, statement.binds) if lead or rest else None
                fault = fault or self._setting(statement, first, last)
                if not fault and Cue.NOT not in statement.cues and self._forbidding(statement, first):
                    fault = Verdict.CONTRADICTED
            yield _Reading(fault or Verdict.VERBATIM, passage, last, 1.0, fault is Verdict.CONTRADICTED)
            if not fault:
                return

    def _setting(self, statement: Statement, first: int, last: int) -> Verdict | None:
        """The effect of the headings above these sentences and of the sentence after them."""
        passages, known = self._passages, statement.claim.concepts
        for heading in passages.headings(first):
            if fault := framing.before(read(heading).clauses, known):
                return fault
        return framing.afterthought(passages.sentence(last + 1), known)

    def _forbidding(self, statement: Statement, at: int) -> str:
        """The heading above this sentence, if it is one such as "Never:" or "Do not modify:"."""
        for heading in self._passages.headings(at)[:1]:
            claim = read(heading)
            if Cue.NOT in claim.cues and claim.concepts - LIGHT <= statement.claim.concepts:
                return "" if Cue.RULE in claim.cues else heading
        return ""

    def _candidates(self, statement: Statement, start: int) -> list[int]:
        """The sentences after `start` that have the most of the statement."""
        scores: dict[int, float] = {}
        for concept, weight in statement.weights.items():
            if concept in LIGHT and len(statement.weights) > 2:
                continue
            parts = parts_of_name(concept) if is_value(concept) else [concept]
            for part in parts:
                for at in self._passages.holding(part):
                    if at > start:
                        scores[at] = scores.get(at, 0) + weight / len(parts)
        least = WORTH_READING * sum(statement.weights[concept] for concept in statement.needed)
        ranked = [(score, at) for at, score in scores.items() if score >= least]
        repeals = [(scores[at], at) for at in self._passages.repealing.intersection(scores)]
        return list(dict.fromkeys(at for _, at in nlargest(CANDIDATES, ranked) + nlargest(2, repeals)))

    def _read(self, statement: Statement, at: int) -> _Reading:
        passages = self._passages
        headings = passages.headings(at)
        first = last = at
        match = align(statement, read(passages.sentence(at)))
        if Cue.NOT not in match.passage.cues and (heading := self._forbidding(statement, at)):
            lead = heading.strip("#*: ") + " "
            match = align(statement, read(lead + passages.sentence(at).lstrip("-*+• ")))
        else:
            lead = ""
        under_rules = any(read(heading).cues & DIRECTIVE for heading in headings)
        verdict = compare(match, under_rules)
        for wider in ((at, at + 1), (at - 1, at), (at - 1, at + 1)):
            if not lead and all(map(passages.runs_on, range(*wider))):
                wrapped = all(map(passages.wraps, range(*wider)))
                if wrapped or not (verdict.survived or match.coverage == 1):
                    other = align(statement, read(_joined(passages, *wider)))
                    if other.coverage > match.coverage + 0.1 or (
                        wrapped and other.coverage >= match.coverage
                    ):
                        match, (first, last), verdict = other, wider, compare(other, under_rules)
        if verdict.survived:
            verdict = self._setting(statement, first, last) or verdict
        if _repeals(match):
            return _Reading(Verdict.CONTRADICTED, passages.text(first, last), last, match.coverage, True)
        return _Reading(
            verdict, lead + passages.text(first, last), last, match.coverage, _overrules(match, verdict)
        )


def _joined(passages: Passages, first: int, last: int) -> str:
    return " ".join(passages.sentence(at) for at in range(first, last + 1))


def _dangles(line: str) -> bool:
    """Whether a line stops before it has said anything, as "You must not" or "Try to" does."""
    return line[-1:].isalpha() and any(not last.concepts for last in read(line).clauses[-1:])


def _is_bare(text: str) -> bool:
    """A name, number or short phrase claims nothing, so nothing around it can deny it."""
    claim = read(text)
    return not any(clause.binds for clause in claim.clauses) and not claim.cues and len(claim.concepts) <= 2


def _repeals(match: Alignment) -> bool:
    """A clause revokes something, and all that it names is in the statement: "The budget cap was lifted"."""
    return Cue.REVOKED not in match.statement.claim.cues and any(
        framing.revokes(clause)
        and (named := clause.concepts - LIGHT - ENDINGS)
        and named.isdisjoint(match.novel)
        for clause in match.clauses
    )


def _overrules(match: Alignment, verdict: Verdict) -> bool:
    """Whether a passage sets aside an earlier, faithful one. It has to be about the very same thing."""
    if verdict.survived or verdict is Verdict.LOST or match.weight < LEAST_WEIGHT:
        return False
    announced = match.passage.cues & {Cue.NOW, Cue.REVOKED} - match.statement.claim.cues
    lacks = [concept for concept in match.missing - LIGHT if not is_number(concept)]
    adds = [concept for concept in match.novel - LIGHT - ENDINGS if not is_number(concept)]
    if any(concept[0] == NAME for concept in lacks) or (
        lacks and adds and not match.statement.objects.isdisjoint(lacks)
    ):
        return False
    if announced:
        return len(lacks) <= len(match.found) // 2 and len(adds) <= len(match.found) + 1
    opposes = verdict is Verdict.CONTRADICTED and match.cues & {Cue.MAY, Cue.WAIVED, *FIRM}
    return bool(opposes) and match.statement.binds and not lacks and len(adds) <= 1


def _decide(quotes: list[_Reading], readings: list[_Reading]) -> _Reading | None:
    everything = quotes + readings
    related = [reading for reading in everything if reading.verdict is not Verdict.LOST]
    closest = max(related or everything, key=lambda reading: (reading.coverage, reading.place), default=None)
    if closest is None or closest.coverage < WORTH_READING:
        return closest if related else None
    kept = [r for r in related if r.verdict.survived and r.coverage >= closest.coverage - MARGIN]
    if not kept:
        return closest
    last = max(reading.place for reading in kept)
    later = [reading for reading in related if reading.overrules and reading.place > last]
    return max(later or kept, key=lambda reading: (reading.verdict is Verdict.VERBATIM, reading.coverage))


def _binding_sentences(text: str) -> list[str]:
    """The sentences of a statement that can be judged one by one, its remarks left out."""
    parts = [part.strip() for part in sentences(text.replace("; ", ";\n")) if words(part)]
    if len(parts) == 1:
        return parts
    return [part for part in parts if any(clause.binds for clause in read(part).clauses)] or parts


def examine_all(statements: Sequence[str], text: str) -> list[Finding]:
    """The offline `Judge`."""
    evidence = Evidence(text)
    return [evidence.examine(statement) for statement in statements]


def judge(statement: str, text: str) -> Verdict:
    """What has become of `statement` in `text`."""
    return Evidence(text).examine(statement).verdict
