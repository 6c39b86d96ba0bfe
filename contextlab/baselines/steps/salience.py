"""Which sentences to keep: those that add the most for their length, weighted by cues and exact values."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from contextlab.baselines.steps.words import CUES, KINDS, LISTS, word_sets
from contextlab.context.coverage import varied_first
from contextlab.context.tokens import TokenCounter

LINE_OVERHEAD_CHARACTERS = 15
MAX_MISSES = 8
_VALUE = re.compile(r"[0-9/_`](?:[A-Za-z]|(?<=[0-9])[0-9.]{2}|(?<=[-A-Za-z][0-9]))")


class Weights(NamedTuple):
    """What multiplies a sentence's worth: a cue word of each kind, an exact value, and being prose."""

    constraints: float = 1.5
    decisions: float = 1.5
    facts: float = 1.5
    failures: float = 2.5
    value: float = 5.0
    prose: float = 1.3


def best_first(lines: Sequence[str], bonuses: Sequence[float], factors: Weights) -> Iterator[int]:
    """The lines' indexes. Of equals, the later comes first."""
    bags = word_sets(lines)
    cue_weights, function_words = _cue_weights(factors), LISTS["function"]
    weights = [
        bonus
        * (factors.value if _VALUE.search(line) else 1)
        * (factors.prose if len(bag & function_words) > 1 else 1)
        * (1 if bag.isdisjoint(CUES) else max(map(cue_weights.__getitem__, bag & CUES)))
        / (len(line) + LINE_OVERHEAD_CHARACTERS)
        for line, bag, bonus in zip(lines, bags, bonuses, strict=True)
    ]
    return varied_first(bags, weights)


@cache
def _cue_weights(factors: Weights) -> dict[str, float]:
    return {word: getattr(factors, kind) for kind in KINDS for word in LISTS[kind]}


class Choice(NamedTuple):
    chosen: list[int]
    """In the lines' own order."""
    missed: list[int]
    """Those that were too long, best first."""
    room: int


def choose(lines: Sequence[str], order: Iterator[int], budget: int, counter: TokenCounter) -> Choice:
    """The best lines that fit, one to a row."""
    chosen, missed, room = [], [], budget
    for at in order:
        if (cost := counter.text(lines[at] + "\n")) <= room:
            chosen.append(at)
            room -= cost
        else:
            missed.append(at)
            if len(missed) > MAX_MISSES and room < budget / 4:
                break
    return Choice(sorted(chosen), missed, room)
