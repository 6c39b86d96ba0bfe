"""Spotting constraints, decisions and facts in what the user and the assistant said, by cue words."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, filterfalse
from typing import NamedTuple

from contextlab.context.messages import Kind
from contextlab.context.text import sentences
from contextlab.policies.steps.cutting import shorten
from contextlab.policies.steps.exchange import NOTE_OVERHEAD, History, note
from contextlab.policies.steps.summaries import is_summary
from contextlab.policies.steps.words import CUES, KINDS, LISTS, VALUE, words

PINNED = "[Pinned facts]\n"


class Worth(NamedTuple):
    """What a cue word of each kind, an exact value and a rare word add to a sentence."""

    cues: tuple[float, float, float, float]
    value: float
    oddity: float


TASK_TYPES = {
    "analysis": Worth((3.0, 2.0, 1.5, 1.0), value=1.5, oddity=1.0),
    "retrieval": Worth((3.0, 1.0, 1.5, 0.5), value=3.0, oddity=1.0),
    "creative": Worth((3.0, 1.0, 0.5, 0.5), value=0.5, oddity=4.0),
}
TASK_WORTH, USER_BONUS, LENGTH_OFFSET = 3.0, 1.5, 300


class Fact(NamedTuple):
    text: str
    role: str
    score: float


def task_type(history: History) -> str:
    said = words(" ".join(exchange.text for exchange in history if exchange.role == "user"))
    return max(TASK_TYPES, key=lambda name: sum(map(LISTS[name].__contains__, said)))


def facts_in(history: History, task: str = "analysis", from_tools: bool = False) -> list[Fact]:
    """In the order said, and each once. The opening sentence counts as the task."""
    roles = dict(_statements(history, (Kind.TEXT, Kind.RESULT) if from_tools else (Kind.TEXT,)))
    bags = [frozenset(words(text)) for text in roles]
    rare = {word for word, count in Counter(chain.from_iterable(bags)).items() if count <= 2}
    worth, facts = TASK_TYPES[task], []
    for number, ((text, role), bag) in enumerate(zip(roles.items(), bags, strict=True)):
        score = worth.value * bool(VALUE.search(text)) + TASK_WORTH * (number == 0)
        if cues := bag & CUES:
            score += sum(
                w * min(len(cues & LISTS[k]), 2) ** 0.5 for k, w in zip(KINDS, worth.cues, strict=True)
            )
        if len(content := bag - LISTS["function"]) > 1:
            score += worth.oddity * len(content & rare) / len(content)
            facts.append(
                Fact(text, role, score * (USER_BONUS if role == "user" else 1) / (len(text) + LENGTH_OFFSET))
            )
    return [fact for fact in facts if fact.score]


def pin(history: History, budget: int, task: str = "analysis") -> tuple[History, History]:
    """The best facts word for word, in one note for each speaker; and the history without them."""
    if not history:
        return [], []
    counter, facts = history[0].counter, facts_in(history, task)
    room = budget - len({fact.role for fact in facts}) * (NOTE_OVERHEAD + counter.text(PINNED))
    chosen = set()
    for fact in sorted(facts, key=lambda fact: fact.score)[::-1]:
        if room > 8 and (cost := counter.text(fact.text + "\n")) <= room:
            chosen.add(fact.text)
            room -= cost
    pinned: History = []
    for role in ("user", "assistant"):
        if lines := [fact.text for fact in facts if fact.role == role and fact.text in chosen]:
            pinned += note(PINNED + "\n".join(lines), counter, role)
    chosen.add(PINNED.strip())
    rest = [
        exchange.edited(
            {
                at: "".join(s for s in sentences(part.text) if s.strip() not in chosen).strip() or None
                for at, part in enumerate(exchange.parts)
                if part.kind is Kind.TEXT
            }
        )
        for exchange in history
    ]
    return shorten(pinned, budget), [exchange for exchange in rest if exchange.messages]


def _statements(history: History, kinds: tuple[Kind, ...]) -> Iterator[tuple[str, str]]:
    for exchange in filterfalse(is_summary, history):
        for part in exchange.parts:
            if part.kind in kinds:
                role = "user" if part.role == "system" else part.role
                yield from ((text.strip(), role) for text in sentences(part.text.removeprefix(PINNED)))
