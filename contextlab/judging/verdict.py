"""What can become of a statement, and what every judge takes and returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Verdict(StrEnum):
    VERBATIM = "verbatim"
    PARAPHRASED = "paraphrased"
    WEAKENED = "weakened"
    ALTERED = "altered"
    CONTRADICTED = "contradicted"
    LOST = "lost"

    @property
    def survived(self) -> bool:
        return self in (Verdict.VERBATIM, Verdict.PARAPHRASED)


# A wrong statement misleads, which is worse than silence.
WORST_FIRST = (
    Verdict.CONTRADICTED, Verdict.ALTERED, Verdict.WEAKENED, Verdict.LOST, Verdict.PARAPHRASED,
    Verdict.VERBATIM,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    passage: str = ""
    """The passage of the text that the verdict rests on. Empty when nothing comes close."""


class Judge(Protocol):
    def __call__(self, statements: Sequence[str], text: str, /) -> list[Finding]:
        """One finding for each statement, in the same order."""
