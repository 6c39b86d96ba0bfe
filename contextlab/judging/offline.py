"""The offline judge."""

import re
from collections.abc import Sequence
from functools import cached_property

from contextlab.context.text import sentences, squeeze, terms
from contextlab.judging.protocol import Finding
from contextlab.judging.verdict import Verdict

NEGATIONS = frozenset(["no", "not", "never", "t", "cannot", "without"])
HEDGES = frozenset(["usually", "try", "about", "generally", "normally", "ideally", "typically"])


class Evidence:
    """A text, indexed once for any number of statements."""

    def __init__(self, text: str) -> None:
        self._text = squeeze(text).lower()
        self._original = text

    @cached_property
    def _passages(self) -> list[tuple[str, set[str]]]:
        return [(piece.strip(), set(terms(piece))) for piece in sentences(self._original)]

    def examine(self, statement: str) -> Finding:
        wanted = set(terms(statement))
        if not wanted or not self._passages:
            return Finding(Verdict.LOST)
        exact = re.escape(squeeze(statement).lower().rstrip("."))
        if re.search(rf"{exact}(?<!\w{exact})(?!\w)", self._text):
            return Finding(Verdict.VERBATIM, statement)
        passage, words = max(self._passages, key=lambda passage: len(wanted & passage[1]))
        if len(wanted & words) < 0.6 * len(wanted):
            return Finding(Verdict.LOST)
        if any(word.isdigit() for word in wanted - words):
            return Finding(Verdict.ALTERED, passage)
        if bool(NEGATIONS & wanted) != bool(NEGATIONS & words):
            return Finding(Verdict.CONTRADICTED, passage)
        return Finding(Verdict.WEAKENED if HEDGES & (words - wanted) else Verdict.PARAPHRASED, passage)


def examine_all(statements: Sequence[str], text: str) -> list[Finding]:
    """The offline `Judge`."""
    evidence = Evidence(text)
    return [evidence.examine(statement) for statement in statements]


def judge(statement: str, text: str) -> Verdict:
    """What has become of `statement` in `text`."""
    return Evidence(text).examine(statement).verdict
