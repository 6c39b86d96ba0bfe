"""What can become of a statement."""

from enum import StrEnum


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
