"""The record of one decision of the compactor."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple

from contextlab.compactor.protocol import View
from contextlab.context.messages import Kind, Message, parts_of, text_of
from contextlab.context.store import POINTER
from contextlab.context.text import squeeze
from contextlab.retention.classifier import classify
from contextlab.retention.item import RetentionClass

Status = Literal["compacted", "deferred", "exhausted"]
MAX_QUOTE_CHARS = 200
FIELDS = (
    *("turn", "trigger", "status", "tokens_before", "tokens_after", "generation", "held"),
    *("protected", "lost", "preserved", "pointers"),
)


class Findings(NamedTuple):
    protected: tuple[str, ...]
    lost: tuple[str, ...]
    pointers: tuple[str, ...]


class Check:
    """The preservation check. Where it needs the classifier it waits to be read, since few loops look.

    `required` are the system prompt and the messages that the model has not yet seen.
    """

    def __init__(self, before: Sequence[Message], after: View, required: Sequence[Message]) -> None:
        self._state: Findings | list[Sequence[Message]] = [before, after.messages, required]
        if after.protected is not None:
            self._state = _findings(after.messages, required, after.protected)

    @property
    def findings(self) -> Findings:
        if not isinstance(self._state, Findings):
            before, after, required = self._state
            pins = [item.text for item in classify(before) if item.retention_class is RetentionClass.PIN]
            self._state = _findings(after, required, pins)
        return self._state


def _findings(after: Sequence[Message], required: Sequence[Message], pins: Sequence[str]) -> Findings:
    shown = text_of(after)
    squeezed = cache(lambda: squeeze(shown))

    def is_shown(text: str) -> bool:
        return text.strip() in shown or squeeze(text) in squeezed()

    checks = [(pin, is_shown(pin)) for pin in pins]
    remaining = Counter((part.kind, part.call_id, part.text) for part in parts_of(after))
    for part in parts_of(required):
        if part.kind is Kind.TEXT:
            checks.append((_start_of(part.text), is_shown(part.text)))
        elif part.text or part.encoded_tokens:
            # A result must answer its own call: a short one may also stand in another place.
            remaining[key := (part.kind, part.call_id, part.text)] -= 1
            checks.append((_start_of(part.text) or f"[{part.kind}]", remaining[key] >= 0))
    protected = tuple(dict.fromkeys(text for text, _ in checks))
    lost = tuple(dict.fromkeys(text for text, kept in checks if not kept))
    return Findings(protected, lost, tuple(dict.fromkeys(POINTER.findall(shown))))


def _start_of(text: str) -> str:
    return text if len(text) <= MAX_QUOTE_CHARS else f"{text[:MAX_QUOTE_CHARS]}…"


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
        """The pins and open steps, and the start of the system prompt and of each text not yet seen."""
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
