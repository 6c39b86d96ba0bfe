"""REFETCHABLE: leaves, and the call that brings it back stays."""

from collections.abc import Sequence

from contextlab.policies.typed.plan import Plan
from contextlab.retention.item import Item


def keep_references(plan: Plan, items: Sequence[Item], share: float) -> None:
    """One reference for each call, in the order given."""
    calls = {plan.call_of[item.part].text: item for item in reversed(items) if item.part in plan.call_of}
    distinct = [
        item for item in items if item.part in plan.call_of and calls[plan.call_of[item.part].text] is item
    ]
    plan.mark_each(distinct, "the call is safe to repeat", share)
