"""Taking out tool traffic by position or by repetition, and leaving a placeholder."""

from collections import Counter
from collections.abc import Callable

from contextlab.baselines.steps.cutting import cut_part, shorten
from contextlab.baselines.steps.exchange import Exchange, History, size
from contextlab.baselines.steps.salience import LISTS, words
from contextlab.context.messages import Part, calls_of

MASK = "[output removed]"
REPEATED = "[output removed: the call was repeated later]"
SHORT_INPUT_TOKENS = 24
SHORT_RESULT_TOKENS = 200
MAX_SIMILAR_LINES = 2
Pruning = Callable[[Exchange], Exchange]


def oldest_first(history: History, budget: int, step: Pruning) -> History:
    """Apply the step from the oldest exchange on, only as far as the budget needs. The newest is spared."""
    over, result = size(history) - budget, list(history)
    for at, exchange in enumerate(history[:-1]):
        if over <= 0:
            break
        result[at] = step(exchange)
        over -= exchange.tokens - result[at].tokens
    return result


def edit_results(exchange: Exchange, change: Callable[[Part], str], over: int) -> Exchange:
    """Change each tool result that is over a size."""
    results = ((at, part) for at, part in enumerate(exchange.parts) if part.role == "tool")
    return exchange.edited({at: change(part) for at, part in results if exchange.counter.part(part) > over})


def masked(exchange: Exchange) -> Exchange:
    return edit_results(exchange, lambda _: MASK, over=SHORT_INPUT_TOKENS)


def mask_oldest(history: History, budget: int) -> History:
    """Mask as far as the budget needs. The result at the boundary keeps as much as there is room for."""
    result = oldest_first(history, budget, masked)
    changed = [at for at, exchange in enumerate(history) if result[at] is not exchange]
    if changed and (spare := budget - size(result)) > SHORT_RESULT_TOKENS:
        last = changed[-1]
        result[last : last + 1] = shorten([history[last]], result[last].tokens + spare) or [result[last]]
    return result


def previewed(exchange: Exchange, budget: int) -> Exchange:
    return edit_results(
        exchange, lambda part: cut_part(part, budget, exchange.counter), over=budget + SHORT_INPUT_TOKENS
    )


def without_noise(exchange: Exchange) -> Exchange:
    """Of the lines of a result that differ only in their figures, the first few stay."""

    def quiet(part: Part) -> str:
        alike: Counter[str] = Counter()
        kept = []
        for line in part.text.split("\n"):
            shape = " ".join(words(line))
            alike[shape] += 1
            if alike[shape] <= MAX_SIMILAR_LINES:
                kept.append(line)
        return "\n".join(kept).strip() or MASK

    return edit_results(exchange, quiet, over=SHORT_RESULT_TOKENS)


def without_repeats(history: History) -> History:
    """A call that is made again with the same arguments keeps only its newest result."""
    seen: set[tuple[str, str]] = set()
    result = []
    for exchange in reversed(history):
        parts = exchange.parts
        calls = {at: (parts[call].tool, parts[call].text) for at, call in calls_of(parts).items()}
        repeated = (at for at, call in calls.items() if call in seen)
        stale = [at for at in repeated if exchange.counter.part(parts[at]) > SHORT_INPUT_TOKENS]
        result.append(exchange.edited(dict.fromkeys(stale, REPEATED)))
        seen.update(calls.values())
    return result[::-1]


def without_failed_inputs(exchange: Exchange) -> Exchange:
    """A failed call keeps its error, and only the ends of its input."""
    parts, counter = exchange.parts, exchange.counter
    failed = {
        call
        for at, call in calls_of(parts).items()
        if counter.text(parts[call].text) > SHORT_INPUT_TOKENS
        and (parts[at].is_error or not LISTS["failures"].isdisjoint(words(parts[at].text[:40])))
    }
    return exchange.edited({call: cut_part(parts[call], SHORT_INPUT_TOKENS, counter) for call in failed})
