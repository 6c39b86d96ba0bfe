"""Cutting by age and by size, with no look at the content."""

import json
from collections.abc import Sequence
from typing import Any

from contextlab.baselines.steps.exchange import Exchange, History, in_flight, size
from contextlab.context.messages import Kind, Part
from contextlab.context.parts import REMOVED
from contextlab.context.tokens import PART_OVERHEAD, TokenCounter
from contextlab.retention.calls import arguments_of

MIN_PART_TOKENS = 4
GAP = f"\n{REMOVED}\n"


def fair_cap(sizes: Sequence[int], budget: int) -> int:
    """The largest cap under which the sizes add up to no more than the budget."""
    for count, tokens in zip(range(len(sizes), 0, -1), sorted(sizes), strict=True):
        if tokens * count > budget:
            return budget // count
        budget -= tokens
    return max(sizes, default=0) + budget


def excerpt(text: str, budget: int, counter: TokenCounter, gap: str = GAP) -> str:
    """The two ends of a text: what it is about stands at the start, and how it ended at the end."""
    if counter.text(text) <= budget:
        return text
    room = budget - counter.text(gap)
    while room > 0:
        head = counter.head(text, room // 2)
        cut = head + gap + counter.tail(text, room - counter.text(head))
        if (over := counter.text(cut) - budget) <= 0:
            return cut
        room -= over
    return REMOVED


def cut_part(part: Part, budget: int, counter: TokenCounter) -> str:
    if part.kind is not Kind.CALL:
        return excerpt(part.text, budget, counter) or REMOVED
    arguments, room = arguments_of(part.text), budget
    while room >= MIN_PART_TOKENS and arguments:
        cut = json.dumps(_cut_value(arguments, room, counter), ensure_ascii=False)
        if (used := counter.text(cut)) <= budget:
            return cut
        room = min(room - 2, room * budget // used)
    return "{}"


def _cut_value(value: object, budget: int, counter: TokenCounter) -> object:
    """A JSON value of the same type, so that the call still meets its tool's schema."""
    if isinstance(value, str):
        return excerpt(value, budget, counter)
    if isinstance(value, list):
        kept = dict(enumerate(value[: max(budget // MIN_PART_TOKENS, 1)]))
        return list(_cut_fields(kept, budget, counter).values())
    return _cut_fields(value, budget, counter) if isinstance(value, dict) else value


def _cut_fields(fields: dict[Any, object], budget: int, counter: TokenCounter) -> dict[Any, object]:
    cap = fair_cap([counter.text(str(value)) for value in fields.values()], budget)
    return {key: _cut_value(value, max(cap, MIN_PART_TOKENS), counter) for key, value in fields.items()}


def capped(exchange: Exchange, cap: int) -> Exchange:
    """The exchange with no part longer than `cap`."""
    sizes = enumerate(zip(exchange.parts, _part_sizes(exchange), strict=True))
    return exchange.edited({at: cut_part(p, cap, exchange.counter) for at, (p, n) in sizes if n > cap})


def shorten(history: History, budget: int, smallest: int = MIN_PART_TOKENS) -> History:
    """Cut the longest parts to one size. Where that size would be under `smallest`, the oldest go."""
    if size(history) <= budget:
        return history
    sizes: list[int] = []
    start, least, frames = len(history), 0, 0
    for exchange in reversed(history):
        own = _part_sizes(exchange)
        least += exchange.tokens - sum(max(tokens - smallest, 0) for tokens in own)
        if least > budget:
            break
        start, frames = start - 1, frames + exchange.tokens - sum(own)
        sizes += own
    cap = fair_cap(sizes, budget - frames)
    return [capped(exchange, cap) for exchange in history[start:]]


def with_reply_cut(exchange: Exchange, over: int) -> Exchange:
    """The exchange `over` tokens shorter if its reply can give that many, and with its results whole."""
    parts, counter = exchange.parts, exchange.counter
    sizes = {at: size for at, size in enumerate(_part_sizes(exchange)) if parts[at].role == "assistant"}
    cap = max(fair_cap(list(sizes.values()), sum(sizes.values()) - over), MIN_PART_TOKENS)
    return exchange.edited(
        {at: cut_part(parts[at], cap, counter) for at, size in sizes.items() if size > cap}
    )


def whole_tail(history: History, budget: int) -> int:
    """Where the longest run of newest exchanges that fits starts."""
    start = len(history)
    while start and (budget := budget - history[start - 1].tokens) >= 0:
        start -= 1
    return start


def newest(history: History, budget: int) -> History:
    """The newest exchanges, and as much of the one before them as there is room for."""
    start = whole_tail(history, budget)
    tail = history[start:]
    return shorten(history[:start][-1:], budget - size(tail)) + tail


def cut_by_size(history: History, budget: int, smallest: int) -> History:
    """As `shorten`, but where that leaves nothing, parts may be cut to under `smallest`."""
    return shorten(history, budget, smallest) or newest(history, budget)


def split_tail(history: History, budget: int, share: float) -> tuple[History, History]:
    """The older history, and a word-for-word tail of about `share` of the budget.

    The work in flight is always in the tail. If it is over half the budget it is cut, and is then in both.
    """
    start = whole_tail(history, int(budget * share))
    if history and history[-1].unseen:
        start = min(start, len(history) - len(in_flight(history)))
    if start < len(history):
        return history[:start], history[start:]
    older, last = history[:-1], history[-1:]
    half = int(budget * max(share, 0.5))
    if size(last) <= max(half, budget - size(older)):
        return older, last
    return history, shorten(last, half) or shorten(last, budget)


def _part_sizes(exchange: Exchange) -> list[int]:
    """The tokens of each part that a cut can take away."""
    if exchange.unseen:
        return [0] * len(exchange.parts)
    text, whole = exchange.counter.text, exchange.counter.part
    return [text(p.text) if p.kind is Kind.CALL else whole(p) - PART_OVERHEAD for p in exchange.parts]
