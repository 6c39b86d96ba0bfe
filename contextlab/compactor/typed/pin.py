"""PIN: stays word for word, in the turn that it came in."""

from collections.abc import Sequence

from contextlab.compactor.typed.plan import Plan
from contextlab.retention.item import DECLARED, Item, ItemKind

# What the user said outranks a long system prompt's or instruction file's like-sounding lines.
_STANDING = {"user": 0.15, "system": 0.05}


def keep_pinned(plan: Plan, pinned: Sequence[Item]) -> None:
    """Should they not all fit, the least certain rules yield first, and no rule outlasts its exception."""
    plan.keep_each(sorted(pinned, key=_precedence, reverse=True), "pinned")


def _precedence(item: Item) -> tuple[bool, bool, float, int]:
    certainty = item.confidence + _STANDING.get(item.role, 0) if item.is_rule else 1.0
    return (
        item.pinned == DECLARED,
        item.kind in (ItemKind.QUESTION, ItemKind.EXCEPTION),
        certainty,
        item.position,
    )
