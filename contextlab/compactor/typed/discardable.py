"""DISCARDABLE: leaves first, so it stays only when nothing else has had to give way."""

from collections.abc import Sequence

from contextlab.compactor.typed.plan import Plan
from contextlab.retention.item import Item, ItemKind


def keep_if_spare(plan: Plan, discardable: Sequence[Item]) -> None:
    waiting = (
        item
        for item in plan.items
        if not item.obsolete and item.kind not in (ItemKind.CALL, ItemKind.THINKING)
    )
    if all(map(plan.is_whole, waiting)):
        plan.keep_each(reversed(discardable), "there was room")
