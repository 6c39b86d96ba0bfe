"""A model's summary of the narrative that leaves, held to its keep-list."""

from collections.abc import Sequence

from contextlab.compactor.plan import Plan
from contextlab.compactor.protocol import Passage
from contextlab.context.tokens import MESSAGE_OVERHEAD, PART_OVERHEAD
from contextlab.retention.identifiers import identifiers
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.notes import SUMMARY

MIN_SUMMARY_TOKENS = 60
MISSING = "Exact values:"


def summarise(plan: Plan, live: Sequence[Item]) -> None:
    counter, budget, summariser = plan.counter, plan.spare, plan.summariser
    if not (summariser and plan.has_notes):
        return
    leaving = [
        item
        for item in live
        if item.kind is ItemKind.NARRATIVE and item.role in ("user", "assistant") and item not in plan.forms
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
    frame = MESSAGE_OVERHEAD + PART_OVERHEAD
    room = budget - cost - counter.text(f"{SUMMARY}\n{MISSING}") - frame - 2
    if room < MIN_SUMMARY_TOKENS or sum(item.tokens for item in leaving) <= plan.room or not chosen:
        return
    text = "\n".join(f"{item.role}: {item.words}" for item in reversed(chosen))
    [summary] = summariser([Passage(text, room, tuple(keep))])
    lines = [SUMMARY, counter.head(summary, room)]
    present = set(identifiers(lines[1]))
    if missing := [value for value in reversed(keep) if value not in present]:
        lines.append(" ".join([MISSING, *missing]))
    if plan.reserve(counter.text("\n".join(lines)) + frame):
        plan.summary = ["\n".join(lines)]
