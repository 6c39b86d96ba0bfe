"""JSON that stays JSON: fewer entries, shorter strings, less depth."""

import json
from collections import Counter
from typing import Any

from contextlab.compactor.excerpts.lines import CUT
from contextlab.context.tokens import TokenCounter

# Entries of a list, keys of an object, characters of a string, and depth. Each level is larger than the last.
LEVELS = [(1, 4, 40, 1), (1, 8, 60, 2), (1, 16, 80, 4), (2, 24, 100, 5), (3, 40, 160, 6)] + [
    (5 * 2**step, 60 * 2**step, 200 * 2**step, 12) for step in range(12)
]
FEW_VALUES = 8


def shrink_json(value: Any, budget: int, counter: TokenCounter) -> str | None:
    """The fullest form within the budget, if there is one."""
    best = None
    orders: dict[int, list[int]] = {}
    for level in LEVELS:
        text = json.dumps(_pruned(value, orders, *level), ensure_ascii=False, separators=(",", ":"))
        if counter.text(text) > budget:
            break
        best = text
        if CUT not in text:
            break
    return best


def _pruned(value: Any, orders: dict[int, list[int]], entries: int, keys: int, size: int, depth: int) -> Any:
    def inner(child: Any) -> Any:
        return _pruned(child, orders, entries, keys, size, depth - 1)

    if isinstance(value, str):
        return value if len(value) <= size else value[:size] + CUT
    if not value or not isinstance(value, dict | list):
        return value
    if not depth:
        return f"{CUT} {len(value)} entries"
    if isinstance(value, dict):
        kept = list(value)[:keys]
        left_out = {CUT: f"{len(value) - keys} more keys"} if len(value) > keys else {}
        return {key: inner(value[key]) for key in kept} | left_out
    if id(value) not in orders:
        orders[id(value)] = _odd_first(value)
    more = [f"{CUT} {len(value) - entries} more"] if len(value) > entries else []
    return [inner(value[at]) for at in sorted(orders[id(value)][:entries])] + more


def _odd_first(entries: list[Any]) -> list[int]:
    """Records with a rare field or a rare status come first: one failure among successes is the point."""
    traits = [
        [(key, item if isinstance(item, str | bool | int) else type(item)) for key, item in entry.items()]
        if isinstance(entry, dict)
        else []
        for entry in entries
    ]
    counts = Counter(trait for own in traits for trait in own)
    variety = Counter(key for key, _ in counts)
    rarity = [
        min((counts[trait] for trait in own if variety[trait[0]] <= FEW_VALUES), default=0) for own in traits
    ]
    return sorted(range(len(entries)), key=rarity.__getitem__)
