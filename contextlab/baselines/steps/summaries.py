"""Putting summaries in the place of exchanges. If the summariser fails, these raise: nothing is replaced."""

import re
from collections.abc import Sequence

from contextlab.baselines.extractive import summariser_of
from contextlab.baselines.steps.cutting import excerpt, fair_cap
from contextlab.baselines.steps.exchange import NOTE_OVERHEAD, Exchange, History, note, size
from contextlab.compactor.protocol import Passage, Resources

SUMMARY = "[Summary of earlier work]\n"
MIN_SUMMARY_TOKENS = 12
_HEADING = re.compile(r"\[Summary[^\]\n]{0,40}\]\n")


def is_summary(exchange: Exchange) -> bool:
    return exchange.role == "assistant" and len(exchange.parts) == 1 and bool(_HEADING.match(exchange.text))


def transcript(history: History) -> str:
    """The history as a summariser is shown it. Earlier summaries lose their headings."""
    return "\n".join(e.text.partition("\n")[2] if is_summary(e) else f"{e.role}:\n{e.text}" for e in history)


def summarise_stretches(stretches: Sequence[tuple[str, History, int]], resources: Resources) -> list[History]:
    """For each heading, history and budget, a summary within the budget, or none if that is too small."""
    counter = resources.counter
    passages = {
        at: Passage(transcript(history), room)
        for at, (heading, history, budget) in enumerate(stretches)
        if history and (room := budget - NOTE_OVERHEAD - counter.text(heading)) >= MIN_SUMMARY_TOKENS
    }
    texts = dict(zip(passages, summariser_of(resources)(list(passages.values())), strict=True))
    return [
        note(excerpt(heading + texts[at], budget - NOTE_OVERHEAD, counter), counter) if texts.get(at) else []
        for at, (heading, _, budget) in enumerate(stretches)
    ]


def summarise(history: History, budget: int, resources: Resources) -> History:
    return summarise_stretches([(SUMMARY, history, budget)], resources)[0]


def summarise_each(history: History, budget: int, resources: Resources) -> History:
    """Every exchange over one common size gives way to its own summary, in its own role."""
    history = history[max(len(history) - budget // (MIN_SUMMARY_TOKENS + NOTE_OVERHEAD), 0) :]
    cap = fair_cap([exchange.tokens for exchange in history], budget)
    long = [exchange for exchange in history if exchange.tokens > cap]
    room = cap - NOTE_OVERHEAD
    summaries = summariser_of(resources)([Passage(exchange.text, room) for exchange in long])
    notes = {
        exchange: note(excerpt(summary, room, resources.counter), resources.counter, exchange.role)
        for exchange, summary in zip(long, summaries, strict=True)
    }
    # Summaries end short of their budgets, and what they leave lets the shortest originals back in.
    spare = budget - size(history) + sum(exchange.tokens - size(notes[exchange]) for exchange in long)
    for exchange in sorted(long, key=lambda exchange: exchange.tokens):
        if (extra := exchange.tokens - size(notes[exchange])) <= spare:
            spare -= extra
            del notes[exchange]
    return [kept for exchange in history for kept in notes.get(exchange, [exchange])]
