"""Putting summaries in the place of exchanges."""

from collections.abc import Sequence

from contextlab.policies.extractive import summariser_of
from contextlab.policies.protocol import Passage, Resources
from contextlab.policies.steps.cutting import excerpt, fair_cap
from contextlab.policies.steps.exchange import NOTE_OVERHEAD, Exchange, History, note

SUMMARY = "[Summary of earlier work]\n"
SMALLEST_SUMMARY = 12


def headed(heading: str, body: str, budget: int, resources: Resources) -> History:
    """A note within the budget, or none if there is nothing to say."""
    text = excerpt(heading + body, budget - NOTE_OVERHEAD, resources.counter)
    return note(text, resources.counter) if body.strip() and text.startswith(heading) else []


def is_headed(exchange: Exchange, heading: str) -> bool:
    return (
        exchange.role == "assistant"
        and len(exchange.parts) == 1
        and exchange.parts[0].text.startswith(heading)
    )


def summarise(history: History, budget: int, resources: Resources, keep: Sequence[str] = ()) -> History:
    """One summary of the whole history. If the summariser fails, this raises and nothing is replaced."""
    room = budget - NOTE_OVERHEAD - resources.counter.text(SUMMARY)
    text = "\n".join(exchange.text.removeprefix(SUMMARY) for exchange in history)
    if room < SMALLEST_SUMMARY or not text.strip():
        return []
    [summary] = summariser_of(resources)([Passage(text, room, tuple(keep))])
    return headed(SUMMARY, summary, budget, resources)


def summarise_each(history: History, budget: int, resources: Resources) -> History:
    """Every exchange over one common size gives way to its own summary, in its own role."""
    history = history[max(len(history) - budget // (SMALLEST_SUMMARY + NOTE_OVERHEAD), 0) :]
    cap = fair_cap([exchange.tokens for exchange in history], budget)
    long = [exchange for exchange in history if exchange.tokens > cap]
    room = cap - NOTE_OVERHEAD
    summaries = summariser_of(resources)([Passage(exchange.text, room) for exchange in long])
    notes = {
        exchange: note(excerpt(summary, room, resources.counter), resources.counter, exchange.role)
        for exchange, summary in zip(long, summaries, strict=True)
    }
    return [kept for exchange in history for kept in notes.get(exchange, [exchange])]
