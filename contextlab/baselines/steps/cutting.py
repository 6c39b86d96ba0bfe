"""Cutting by age and by size, with no look at the content."""

import json
from collections.abc import Sequence

from contextlab.baselines.steps.exchange import Exchange, History, arguments_of, size
from contextlab.context.editing import REMOVED
from contextlab.context.messages import Kind, Part
from contextlab.context.tokens import IMAGE_TOKENS, PART_OVERHEAD, TokenCounter

SMALLEST_CAP = 4
GAP = f"\n{REMOVED}\n"


def fair_cap(sizes: Sequence[int], budget: int) -> int:
    """The largest cap under which the sizes add up to no more than the budget."""
    for count, tokens in zip(range(len(sizes), 0, -1), sorted(sizes), strict=True):
        if tokens * count > budget:
            return budget // count
        budget -= tokens
    return max(sizes, default=0) + budget


def excerpt(text: str, budget: int, counter: TokenCounter) -> str:
    """The two ends of a text: what it is about stands at the start, and how it ended at the end."""
    if counter.text(text) <= budget:
        return text
    room = budget - counter.text(GAP)
    while room > 0:
        head = counter.head(text, room // 2)
        cut = head + GAP + counter.tail(text, room - counter.text(head))
        if (over := counter.text(cut) - budget) <= 0:
            return cut
        room -= over
    return REMOVED


def cut_part(part: Part, budget: int, counter: TokenCounter) -> str:
    if part.kind is not Kind.CALL:
        return excerpt(part.text, budget, counter) or REMOVED
    arguments = arguments_of(part)
    texts = {key: str(value) for key, value in arguments.items()}
    room = budget
    while (cap := fair_cap([counter.text(text) for text in texts.values()], room)) >= SMALLEST_CAP and texts:
        long = {key: excerpt(text, cap, counter) for key, text in texts.items() if counter.text(text) > cap}
        cut = json.dumps(arguments | long, ensure_ascii=False)
        if (used := counter.text(cut)) <= budget:
            return cut
        room = min(room - 2, room * budget // used)
    return "{}"


def capped(exchange: Exchange, cap: int) -> Exchange:
    """The exchange with no part longer than `cap`."""
    sizes = enumerate(zip(exchange.parts, _part_sizes(exchange), strict=True))
    return exchange.edited({at: cut_part(p, cap, exchange.counter) for at, (p, n) in sizes if n > cap})


def shorten(history: History, budget: int, smallest: int = SMALLEST_CAP) -> History:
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


def split_tail(history: History, budget: int, share: float) -> tuple[History, History]:
    """The older history, and a word-for-word tail of about `share` of the budget.

    The work in flight is always in the tail. If it is over half the budget it is cut, and is then in both.
    """
    start = whole_tail(history, int(budget * share))
    if start < len(history):
        return history[:start], history[start:]
    older, last = history[:-1], history[-1:]
    half = int(budget * max(share, 0.5))
    if size(last) <= max(half, budget - size(older)):
        return older, last
    return history, shorten(last, half) or shorten(last, budget)


def _part_sizes(exchange: Exchange) -> list[int]:
    """The tokens of each part that a cut can take away."""
    image = IMAGE_TOKENS - PART_OVERHEAD
    return [image if part.kind is Kind.IMAGE else exchange.counter.text(part.text) for part in exchange.parts]
