"""The offline judge: find the passages that speak of a statement, and weigh what each says of it."""

from collections.abc import Sequence
from functools import cached_property

from contextlab.context.text import sentences
from contextlab.judging import search
from contextlab.judging.claims import read
from contextlab.judging.comparison import RELATED
from contextlab.judging.passages import Passages
from contextlab.judging.protocol import Finding
from contextlab.judging.readings import Reading, quotations, restatement
from contextlab.judging.statements import statement_of
from contextlab.judging.verdict import Verdict
from contextlab.judging.words import normal, words

MARGIN = 0.2
"""A faithful passage loses to an unfaithful one that has this much more of the statement."""
LOST = Finding(Verdict.LOST)
_INCOMPLETE = frozenset({Verdict.WEAKENED, Verdict.ALTERED, Verdict.LOST})


class Evidence:
    """A text, indexed once for any number of statements."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _passages(self) -> Passages:
        return Passages(self._text)

    def examine(self, statement: str) -> Finding:
        text = normal(statement).strip()
        if not words(text):
            signs = statement.strip()
            return Finding(Verdict.VERBATIM, signs) if signs and signs in self._text else LOST
        finding = self._whole(text)
        if finding.verdict in _INCOMPLETE and len(parts := _binding_sentences(text)) > 1:
            return self._piecemeal(parts) or finding
        return finding

    def _whole(self, text: str) -> Finding:
        statement, passages = statement_of(text), self._passages
        readings = list(quotations(statement, passages))
        if statement.is_bare and (readings or len(statement.weights) <= 1):
            return _decide(readings)
        seen = {reading.last for reading in readings}
        if not any(reading.verdict.survived for reading in readings):
            places = [at for at in search.restatements(statement, passages) if at not in seen]
            readings += [restatement(statement, passages, at) for at in places]
            seen.update(places)
        if kept := [reading.last for reading in readings if reading.verdict.survived]:
            places = [at for at in search.amendments(statement, passages, max(kept)) if at not in seen]
            later = [restatement(statement, passages, at) for at in places]
            readings += [reading for reading in later if reading.overrules or reading.verdict.survived]
        return _decide(readings)

    def _piecemeal(self, parts: list[str]) -> Finding | None:
        """A summary may keep the sentences of one statement in different places."""
        passages: dict[str, None] = {}
        for part in parts:
            finding = self._whole(part)
            if not finding.verdict.survived:
                return None
            passages[finding.passage] = None
        return Finding(Verdict.PARAPHRASED, " … ".join(passages))


def _decide(readings: list[Reading]) -> Finding:
    if not readings:
        return LOST
    related = [reading for reading in readings if reading.verdict is not Verdict.LOST]
    best = max(related or readings, key=lambda reading: (reading.coverage, reading.last))
    if kept := [one for one in related if one.verdict.survived and one.coverage >= best.coverage - MARGIN]:
        last = max(reading.last for reading in kept)
        later = [reading for reading in related if reading.overrules and reading.first > last]
        best = max(later or kept, key=lambda reading: (reading.verdict is Verdict.VERBATIM, reading.coverage))
    return Finding(best.verdict, best.passage) if related or best.coverage >= RELATED else LOST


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
