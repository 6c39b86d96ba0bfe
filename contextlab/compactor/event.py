"""The record of one decision of the compactor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from contextlab.compactor.protocol import View
from contextlab.context.messages import Kind, Message, parts_of, prompt_length, text_of, unseen_from
from contextlab.context.store import POINTER
from contextlab.context.text import squeeze
from contextlab.retention.classifier import classify
from contextlab.retention.item import RetentionClass

Status = Literal["compacted", "deferred", "exhausted"]
FIELDS = (
    *("turn", "trigger", "status", "tokens_before", "tokens_after", "generation", "held"),
    *("protected", "lost", "preserved", "pointers"),
)


class Findings(NamedTuple):
    protected: tuple[str, ...]
    lost: tuple[str, ...]
    pointers: tuple[str, ...]


class Check:
    """The preservation check. Where it needs the classifier it waits to be read, since few loops look."""

    def __init__(self, before: Sequence[Message], after: View) -> None:
        self._state: Findings | tuple[Sequence[Message], Sequence[Message]] = before, after.messages
        if after.protected is not None:
            self._state = _findings(before, after.messages, after.protected)

    @property
    def findings(self) -> Findings:
        if not isinstance(self._state, Findings):
            before, after = self._state
            pins = [item.text for item in classify(before) if item.retention_class is RetentionClass.PIN]
            self._state = _findings(before, after, pins)
        return self._state


def _findings(before: Sequence[Message], after: Sequence[Message], pins: Sequence[str]) -> Findings:
    always = parts_of([*before[: prompt_length(before)], *before[unseen_from(before) :]])
    texts = [part.text for part in always if part.kind in (Kind.TEXT, Kind.RESULT) and part.text]
    protected = tuple(dict.fromkeys([*pins, *texts]))
    shown = text_of(after)
    doubtful = [text for text in protected if text.strip() not in shown]
    squeezed = squeeze(shown) if doubtful else ""
    lost = tuple(text for text in doubtful if squeeze(text) not in squeezed)
    return Findings(protected, lost, tuple(dict.fromkeys(POINTER.findall(shown))))


@dataclass(frozen=True)
class Event:
    turn: int
    """The model turns so far."""
    trigger: str
    """share, turns or boundary."""
    status: Status
    tokens_before: int
    tokens_after: int
    generation: int
    """How many compactions the oldest text in the view has been through."""
    held: tuple[str, ...]
    """What was unreconciled."""
    check: Check = field(repr=False, compare=False)

    @property
    def protected(self) -> tuple[str, ...]:
        """The pins and open steps, the system prompt, and all that the model had not yet seen."""
        return self.check.findings.protected

    @property
    def lost(self) -> tuple[str, ...]:
        """The protected texts that the new view does not hold word for word."""
        return self.check.findings.lost

    @property
    def preserved(self) -> bool:
        return not self.lost

    @property
    def pointers(self) -> tuple[str, ...]:
        return self.check.findings.pointers

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS}
