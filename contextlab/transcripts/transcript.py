"""A conversation as read from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from contextlab.context.messages import Message


@dataclass(frozen=True)
class RecordedCompaction:
    """A compaction that the file records."""

    at: int
    """How many of the transcript's messages came before it."""
    line: int
    trigger: str = ""
    summary: str | None = None
    """None where the summary is encrypted or not in the file, and where none was made."""
    kept: Sequence[Message] = ()
    """The messages that the file shows the model to have had afterwards, besides the summary."""
    attached: Sequence[str] = ()
    """The files, plans and skills that the harness showed again. They are not among the messages."""
    cleared: Sequence[int] | None = None
    """Where only tool results were cleared and all else stayed: the indexes of their messages."""
    tokens_before: int | None = None
    tokens_after: int | None = None
    """Both as the provider counted them, so with the system prompt and the tools' schemas."""


@dataclass(frozen=True)
class Transcript:
    format: str
    messages: list[Message]
    """The whole main thread as OpenAI chat messages, each with text or null as its content."""
    lines: Sequence[int]
    """Where each message starts in the file, from 1."""
    unit: str
    """What `lines` counts: "line" in JSON Lines, "record" in the list of a JSON document."""
    stamps: Sequence[object]
    """Each message's timestamp as the file gives it."""
    usage: Sequence[int | None]
    """For each reply, the input tokens that the provider reported, cached ones included. Otherwise None."""
    compactions: Sequence[RecordedCompaction]
    skipped: Mapping[str, int]
    """What was left out, counted by kind."""
    starts_late: bool = False
    """Whether the session began before the file does."""
    copied: int = 0
    """How many of the first messages were handed over by a compaction in an earlier file."""

    @property
    def times(self) -> list[float | None]:
        """When each message was written, in seconds since 1970, where the file says."""
        return list(map(_seconds, self.stamps))


def _seconds(stamp: object) -> float | None:
    try:
        return datetime.fromisoformat(str(stamp)).timestamp()
    except (ValueError, OverflowError):
        return None
