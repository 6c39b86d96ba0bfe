"""COMPRESSIBLE: may shrink, but its keep-list stays exact."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import fsum

from contextlab.context.messages import Message
from contextlab.policies.protocol import Passage, Summariser
from contextlab.policies.typed.excerpts.excerpt import excerpt
from contextlab.policies.typed.marks import split_header
from contextlab.policies.typed.plan import Plan
from contextlab.retention.classifier import SUMMARY_MARK
from contextlab.retention.identifiers import identifiers
from contextlab.retention.item import Item, ItemKind

SMALLEST_SUMMARY = 60


def excerpt_each(plan: Plan, items: Sequence[Item], size: int, reason: str, share: float = 1.0) -> None:
    """Exact lines of each item. An earlier excerpt can lose lines, but is never reworded or wrapped again."""

    def form(item: Item, budget: int) -> str:
        return excerpt(split_header(item.text)[2], budget, plan.counter, item.kind is ItemKind.FILE)

    plan.shrink_each(items, form, size, reason, share)


def most_specific_first(sentences: Sequence[Item], among: Sequence[Item]) -> list[Item]:
    """Sentences that say what no other sentence says come first; the user's before the agent's."""
    counts = Counter(chain.from_iterable(item.topic for item in among))
    rarity = {stem: 1 / count for stem, count in counts.items()}.__getitem__

    def specificity(item: Item) -> float:
        # fsum, because a set's order varies from process to process and plain sums depend on order.
        density = (fsum(map(rarity, item.topic)) + 1.5 * min(len(item.scope), 2)) / (item.tokens + 12)
        recency = 1 + 0.3 * item.position / len(among)
        return (density + 0.3 * item.confidence) * recency * (1.5 if item.role == "user" else 1)

    return sorted(sentences, key=specificity, reverse=True)


def summarise(plan: Plan, leaving: Sequence[Item], summariser: Summariser, budget: int) -> Message | None:
    """A model's summary of narrative that leaves, as the agent's own note, with its keep-list verified."""
    counter = plan.counter
    keep: dict[str, None] = {}
    chosen, cost = [], 0
    for item in reversed(leaving):  # no more than a summary of this size can be held to
        fresh = [value for value in item.scope if value not in keep]
        price = sum(counter.text(value) + 1 for value in fresh)
        if cost + price <= budget // 3:
            chosen.append(item)
            keep |= dict.fromkeys(fresh)
            cost += price
    room = budget - cost - counter.messages([_note(["Exact values:"])]) - 2
    if room < SMALLEST_SUMMARY or sum(item.tokens for item in chosen) < budget:
        return None
    text = "\n".join(f"{item.role}: {item.text.strip()}" for item in reversed(chosen))
    [summary] = summariser([Passage(text, room, tuple(keep))])
    summary = counter.head(summary, room)
    present = set(identifiers(summary))
    missing = [value for value in reversed(keep) if value not in present]
    note = _note([summary, *([f"Exact values: {' '.join(missing)}"] if missing else [])])
    return note if counter.messages([note]) <= budget else None


def _note(lines: list[str]) -> Message:
    return {"role": "assistant", "content": "\n".join([SUMMARY_MARK, *lines])}
