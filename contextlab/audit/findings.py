"""What an audit finds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from contextlab.judging.verdict import Verdict
from contextlab.retention.item import RetentionClass

Spending = dict[str, Counter[RetentionClass]]


class Concern(StrEnum):
    """In the order of the evidence for a loss."""

    SAID_AGAIN = "said again"
    RULE = "rule"
    VALUE = "value"
    REQUEST = "request"
    DECISION = "decision"


@dataclass(frozen=True, slots=True)
class Reread:
    """What the agent had before a compaction and fetched again after it, from one file or by one search."""

    line: int
    target: str
    tokens: int
    """Those of the results that only repeated what it had."""
    needed: Sequence[str]
    """The names and lines that came back this way, and that later calls used."""


@dataclass(frozen=True, slots=True)
class Fate:
    """A sentence of the dialogue, and what became of it."""

    category: Concern
    text: str
    role: str
    line: int
    verdict: Verdict
    passage: str
    """The closest that was left, or the words in which the user said it again."""
    is_sure: bool
    """Whether it surely mattered and is surely gone."""


@dataclass(frozen=True, slots=True)
class Claim:
    """Words that a summary credits to the user without support."""

    text: str
    fault: str
    closest: str = ""


@dataclass(frozen=True, slots=True)
class Cleared:
    """A tool result that a compaction took out."""

    line: int
    tool: str
    target: str
    tokens: int
    is_refetchable: bool


@dataclass(frozen=True, slots=True)
class Restored:
    """What the hook would have put back after a compaction."""

    names_used: int
    names_at_hand: int
    statements: int
    """How many of those that were surely lost."""
    tokens: int


@dataclass(frozen=True)
class Review:
    """One compaction. Its own token counts are of the text in the file, without the system prompt."""

    line: int
    trigger: str
    summary: str
    """readable, hidden or none made."""
    tokens_before: int
    tokens_after: int
    reported_tokens_before: int | None
    reported_tokens_after: int | None
    rereads: Sequence[Reread]
    names_used: Sequence[str] = ()
    """The earlier names that the next calls used. Empty where the summary is hidden."""
    names_lacked: Sequence[str] = ()
    typed_names_lacked: int = 0
    """How many of them typed retention would have lacked in as many tokens."""
    statements: Sequence[Fate] = ()
    claims: Sequence[Claim] = ()
    cleared: Sequence[Cleared] = ()
    restored: Restored | None = None
    """None where the hook does not run, or was not tried."""


@dataclass(frozen=True)
class Fit:
    """What typed retention would do to the context as it stands at the end of the file."""

    budget: int
    tokens_before: int
    tokens_after: int
    exhausted: bool
    actions: Mapping[str, tuple[int, int, int]]
    """For each action of the ledger: its items, and their tokens before and after."""
    statements: Sequence[Fate]


@dataclass(frozen=True)
class Audit:
    name: str
    format: str
    unit: str
    messages: int
    starts_late: bool
    skipped: Mapping[str, int]
    reviews: Sequence[Review]
    spending: Spending
    fit: Fit | None
