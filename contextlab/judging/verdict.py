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


# A wrong statement misleads, which is worse than silence.
WORST_FIRST = (
    Verdict.CONTRADICTED, Verdict.ALTERED, Verdict.WEAKENED, Verdict.LOST, Verdict.PARAPHRASED,
    Verdict.VERBATIM,
)  # fmt: skip
