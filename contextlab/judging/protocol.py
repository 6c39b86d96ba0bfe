"""What every judge takes and returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from contextlab.judging.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    passage: str = ""
    """The passage of the text that the verdict rests on. Empty when nothing comes close."""


class Judge(Protocol):
    def __call__(self, statements: Sequence[str], text: str, /) -> list[Finding]:
        """One finding for each statement, in the same order."""
