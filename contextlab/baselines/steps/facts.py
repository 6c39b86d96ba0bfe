"""Spotting constraints, decisions and facts in what was said, by cue words, exact values and novelty."""

from collections.abc import Iterator
from itertools import filterfalse, islice

from contextlab.baselines.steps.cutting import shorten
from contextlab.baselines.steps.exchange import NOTE_OVERHEAD, Exchange, History, note
from contextlab.baselines.steps.salience import LISTS, Weights, best_first, choose, words
from contextlab.baselines.steps.summaries import is_summary
from contextlab.context.messages import Kind
from contextlab.context.text import sentences

PINNED = "[Pinned facts]\n"
TASK_TYPES = {
    "analysis": Weights(constraints=3, decisions=2.5, facts=2, failures=2, value=5, prose=1),
    "retrieval": Weights(constraints=3, decisions=1.5, facts=2, failures=1, value=8, prose=1),
    "creative": Weights(constraints=3, decisions=1, facts=1, failures=1, value=1, prose=1),
}
TASK_BONUS = 3.0
USER_BONUS = 1.2
MAX_FACT_CHARACTERS = 1000


def task_type(history: History) -> str:
    said = words(" ".join(exchange.text for exchange in history if exchange.role == "user"))
    return max(TASK_TYPES, key=lambda name: sum(map(LISTS[name].__contains__, said)))


def top_facts(history: History, count: int) -> list[str]:
    """The chief facts, from tools too."""
    lines = list(dict(_statements(history, (Kind.TEXT, Kind.RESULT))))
    return [lines[at] for at in islice(best_first(lines, [1] * len(lines), Weights()), count)]


def pin(history: History, budget: int, task: str = "analysis") -> tuple[History, History]:
    """The best facts word for word, in one note for each speaker; and the history without them."""
    roles = dict(_statements(history, (Kind.TEXT,)))
    if not roles:
        return [], history
    counter, lines = history[0].counter, list(roles)
    bonuses = [USER_BONUS if role == "user" else 1 for role in roles.values()]
    bonuses[0] *= TASK_BONUS
    room = budget - len(set(roles.values())) * (NOTE_OVERHEAD + counter.text(PINNED))
    choice = choose(lines, best_first(lines, bonuses, TASK_TYPES[task]), room, counter)
    chosen = [lines[at] for at in choice.chosen]
    pinned: History = []
    for role in ("user", "assistant"):
        if said := [line for line in chosen if roles[line] == role]:
            pinned += note(PINNED + "\n".join(said), counter, role)
    taken = {PINNED.strip(), *chosen}
    rest = (_without(exchange, taken) for exchange in history)
    return shorten(pinned, budget), [exchange for exchange in rest if exchange.messages]


def _statements(history: History, kinds: tuple[Kind, ...]) -> Iterator[tuple[str, str]]:
    for exchange in filterfalse(is_summary, history):
        for part in exchange.parts:
            if part.kind in kinds:
                role = "user" if part.role == "system" else part.role
                lines = map(str.strip, sentences(part.text.removeprefix(PINNED)))
                yield from ((line, role) for line in lines if 0 < len(line) <= MAX_FACT_CHARACTERS)


def _without(exchange: Exchange, taken: set[str]) -> Exchange:
    edits = {}
    for at, part in enumerate(exchange.parts):
        if part.kind is Kind.TEXT:
            left = "".join(sentence for sentence in sentences(part.text) if sentence.strip() not in taken)
            if left != part.text:
                edits[at] = left.strip() or None
    return exchange.edited(edits)
