"""The record of one decision of the compactor."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from contextlab.compactor.protocol import View
from contextlab.context.messages import text_of
from contextlab.context.store import POINTER
from contextlab.context.text import squeeze
from contextlab.retention.item import RetentionClass

Status = Literal["compacted", "deferred", "exhausted"]
FIELDS = (
    *("turn", "trigger", "status", "tokens_before", "tokens_after", "generation", "held"),
    *("protected", "lost", "preserved", "pointers"),
)


@dataclass(frozen=True)
class Event:
    """The preservation check runs when it is first read, so a loop that never looks does not pay for it."""

    turn: int
    """The model turns so far."""
    trigger: str
    """share, turns or boundary."""
    status: Status
    generation: int
    """How many compactions the oldest text in the view has been through."""
    held: tuple[str, ...]
    """What was unreconciled."""
    before: View = field(repr=False)
    after: View = field(repr=False)

    @property
    def tokens_before(self) -> int:
        return self.before.tokens

    @property
    def tokens_after(self) -> int:
        return self.after.tokens

    @cached_property
    def protected(self) -> tuple[str, ...]:
        """The pinned items: from the policy's ledger, or from the classifier if the policy keeps none."""
        from contextlab.retention.classifier import classify

        items = self.after.ledger or classify(self.before.messages)
        return tuple(item.text for item in items if item.retention_class == RetentionClass.PIN)

    @cached_property
    def lost(self) -> tuple[str, ...]:
        """The protected items that the new view does not hold word for word."""
        shown = squeeze(text_of(self.after.messages))
        return tuple(text for text in self.protected if squeeze(text) not in shown)

    @property
    def preserved(self) -> bool:
        return not self.lost

    @property
    def pointers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(POINTER.findall(text_of(self.after.messages))))

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS}
