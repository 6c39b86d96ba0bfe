"""The offline judge: find the passages that speak of a statement, and weigh what each says of it."""

from collections.abc import Sequence
from functools import cached_property

from contextlab.context.errors import check_type
from contextlab.judging.comparison import RESTATED_RULE_SHARE
from contextlab.judging.lexicon import normal, words
from contextlab.judging.passages import IndexedText, amendments, restatements
from contextlab.judging.readings import Reading, quotations, restatement
from contextlab.judging.statements import instructions, statement_of
from contextlab.judging.verdict import Finding, Verdict

COVERAGE_MARGIN = 0.2
"""A faithful passage loses to an unfaithful one that has this much more of the statement."""
COPY_SHARE = 0.85
"""A passage with this share of a statement's words has changed what differs, and not just left it out."""
LOST = Finding(Verdict.LOST)


class Evidence:
    """A text, indexed once for any number of statements."""

    def __init__(self, text: str) -> None:
        check_type("text", text, str, "a string")
        self._text = text

    @cached_property
    def _passages(self) -> IndexedText:
        return IndexedText(self._text)

    def examine(self, statement: str) -> Finding:
        check_type("statement", statement, str, "a string")
        text = normal(statement).strip()
        if not words(text):
            signs = statement.strip()
            return Finding(Verdict.VERBATIM, signs) if signs and signs in self._text else LOST
        finding = self._whole(text)
        if finding.verdict.survived or _is_copy(finding.passage, text):
            return finding
        parts = instructions(text)
        return finding if parts == [text] else self._piecemeal(parts)

    def _whole(self, text: str) -> Finding:
        statement, passages = statement_of(text), self._passages
        readings = list(quotations(statement, passages))
        if statement.is_bare and (readings or len(statement.weights) <= 1):
            return _decide(readings)
        seen = {reading.last for reading in readings}
        if not any(reading.verdict.survived for reading in readings):
            places = [at for at in restatements(statement, passages) if at not in seen]
            readings += [restatement(statement, passages, at) for at in places]
            seen.update(places)
        if kept := [reading.last for reading in readings if reading.verdict.survived]:
            places = [at for at in amendments(statement, passages, max(kept)) if at not in seen]
            later = [restatement(statement, passages, at) for at in places]
            readings += [reading for reading in later if reading.overrules or reading.verdict.survived]
        return _decide(readings)

    def _piecemeal(self, parts: list[str]) -> Finding:
        """A summary may keep the instructions of a statement in different places, and drop its remarks."""
        passages: dict[str, None] = {}
        for part in parts:
            finding = self._whole(part)
            if not finding.verdict.survived:
                return finding
            passages[finding.passage] = None
        return Finding(Verdict.PARAPHRASED, " … ".join(passages))


def _is_copy(passage: str, statement: str) -> bool:
    ours = set(words(statement))
    return len(ours.intersection(words(passage))) >= COPY_SHARE * len(ours)


def _decide(readings: list[Reading]) -> Finding:
    if not readings:
        return LOST
    related = [reading for reading in readings if reading.verdict is not Verdict.LOST]
    best = max(related or readings, key=lambda reading: (reading.coverage, reading.last))
    if kept := [
        one for one in related if one.verdict.survived and one.coverage >= best.coverage - COVERAGE_MARGIN
    ]:
        last = max(reading.last for reading in kept)
        later = [reading for reading in related if reading.overrules and reading.first > last]
        best = max(later or kept, key=lambda reading: (reading.verdict is Verdict.VERBATIM, reading.coverage))
    return Finding(best.verdict, best.passage) if related or best.coverage >= RESTATED_RULE_SHARE else LOST


def examine_all(statements: Sequence[str], text: str) -> list[Finding]:
    """The offline `Judge`."""
    evidence = Evidence(text)
    return [evidence.examine(statement) for statement in statements]


def judge(statement: str, text: str) -> Verdict:
    """What has become of `statement` in `text`."""
    return Evidence(text).examine(statement).verdict
