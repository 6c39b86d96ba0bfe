"""COMPRESSIBLE: may shrink, but its keep-list stays exact."""

import math
from collections.abc import Sequence

from contextlab.compactor.protocol import Passage, Summariser
from contextlab.compactor.typed.excerpts.excerpt import excerpt
from contextlab.compactor.typed.marks import split_header
from contextlab.compactor.typed.plan import Plan
from contextlab.context.coverage import varied_first
from contextlab.context.messages import Message
from contextlab.retention.classifier import SUMMARY_MARK
from contextlab.retention.identifiers import identifiers
from contextlab.retention.item import Item, ItemKind

SUMMARY_SHARE, SMALLEST_SUMMARY, MISSING = 0.15, 60, "Exact values:"
FRAME, LENGTH_PENALTY, EXACT_VALUE, SOME_VALUE, RULE_LIKE = 6, 1.4, 9, 2, 6
_BY_KIND = {
    ItemKind.DECISION: 3,
    ItemKind.FINDING: 2,
    ItemKind.STATE: 1.3,
}


def excerpt_each(
    plan: Plan, items: Sequence[Item], size: int, reason: str, share: float = 1.0, core: bool = False
) -> None:
    """Exact lines of each item. An earlier excerpt can lose lines, but is never reworded or wrapped again."""

    def form(item: Item, budget: int) -> str:
        return excerpt(split_header(item.text)[2], budget, plan.counter, item.kind is ItemKind.FILE, core)

    plan.shrink_each(items, form, size, reason, share)


def most_specific_first(plan: Plan, items: Sequence[Item]) -> list[Item]:
    """Sentences and short outputs, by how much they add for their cost that no paraphrase could restore."""

    def weight(item: Item) -> float:
        call = plan.call_of.get(item.part)
        cost = item.tokens + FRAME + (min(call.tokens, 60) // 2 if call else 0)
        for position in item.needs:
            cost += plan.items[position].tokens // 2
        exact = EXACT_VALUE if item.is_exact else SOME_VALUE if item.scope or "name" in item.cues else 1
        recency = 1 + 0.2 * item.position / len(plan.items)
        standing = 1 + RULE_LIKE * item.confidence
        return (
            _BY_KIND.get(item.kind, 1)
            * exact
            * recency
            * standing
            / (1 + item.repeats)
            / math.pow(cost, LENGTH_PENALTY)
        )

    repeated = (item.topic for item in plan.items if item.obsolete)
    return [
        items[at] for at in varied_first([item.topic for item in items], list(map(weight, items)), repeated)
    ]


def summarise(plan: Plan, summariser: Summariser) -> list[Message]:
    """A model's summary of narrative that leaves, as the agent's own note, with its keep-list verified."""
    counter, budget = plan.counter, plan.allowance(SUMMARY_SHARE)
    leaving = [
        item
        for item in plan.items
        if item.kind is ItemKind.NARRATIVE and item.role in ("user", "assistant")
        if not item.obsolete and item.position not in plan.forms
    ]
    keep: dict[str, None] = {}
    chosen, cost = [], 0
    for item in reversed(leaving):  # no more than a summary of this size can be held to
        fresh = [value for value in item.scope if value not in keep]
        price = sum(counter.text(value) + 1 for value in fresh)
        if cost + price <= budget // 3:
            chosen.append(item)
            keep |= dict.fromkeys(fresh)
            cost += price
    room = budget - cost - counter.messages(_note([MISSING])) - 2
    if room < SMALLEST_SUMMARY or sum(item.tokens for item in leaving) <= plan.room or not chosen:
        return []
    text = "\n".join(f"{item.role}: {item.words}" for item in reversed(chosen))
    [summary] = summariser([Passage(text, room, tuple(keep))])
    summary = counter.head(summary, room)
    present = set(identifiers(summary))
    missing = [value for value in reversed(keep) if value not in present]
    note = _note([summary, " ".join([MISSING, *missing])] if missing else [summary])
    return note if plan.reserve(counter.messages(note)) else []


def _note(lines: list[str]) -> list[Message]:
    return [{"role": "assistant", "content": "\n".join([SUMMARY_MARK, *lines])}]
