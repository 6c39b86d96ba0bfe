"""What an audit finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from contextlab.audit.attribution import Claim
from contextlab.audit.spending import Spending
from contextlab.audit.subjects import Category, Subject
from contextlab.judging.verdict import Verdict
from contextlab.retention.item import RetentionClass
from contextlab.transcripts.transcript import Compaction, Transcript

# A wrong statement misleads, which is worse than silence. None: what was left cannot be read.
WORST_FIRST = (
    Verdict.CONTRADICTED, Verdict.ALTERED, Verdict.WEAKENED, Verdict.LOST, None, Verdict.PARAPHRASED,
    Verdict.VERBATIM,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Entry:
    subject: Subject
    line: int
    verdict: Verdict | None
    """None where it cannot be observed."""
    passage: str
    typed: Verdict | None = None
    """Its fate under typed retention in as many tokens, where their number is known."""

    @property
    def survived(self) -> bool:
        return self.verdict is not None and self.verdict.survived

    def rank(self) -> tuple[object, ...]:
        subject = self.subject
        harm = (list(Category).index(subject.category), WORST_FIRST.index(self.verdict))
        return self.survived, not subject.at_stake, *harm, subject.role != "user", -self.line


@dataclass(frozen=True, slots=True)
class Cleared:
    """A tool result that a compaction took out."""

    line: int
    tool: str
    target: str
    tokens: int
    retention_class: RetentionClass


@dataclass(frozen=True)
class Review:
    """One compaction. Its tokens are those of the text in the file, without the system prompt."""

    compaction: Compaction
    tokens_before: int
    tokens_after: int
    entries: Sequence[Entry]
    """Worst first."""
    typed_tokens: int | None = None
    claims: Sequence[Claim] = ()
    cleared: Sequence[Cleared] = ()

    @property
    def observable(self) -> bool:
        return self.compaction.summary is not None or self.compaction.cleared is not None


@dataclass(frozen=True)
class Forecast:
    """What typed retention would do to the context as it stands at the end of the file."""

    budget: int
    tokens_before: int
    tokens_after: int
    exhausted: bool
    actions: Mapping[str, tuple[int, int, int]]
    """For each action of the ledger: its items, and their tokens before and after."""
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Audit:
    name: str
    transcript: Transcript
    reviews: Sequence[Review]
    spending: Spending
    """Empty if the file has a compaction."""
    forecast: Forecast | None
