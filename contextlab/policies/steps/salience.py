"""Greedy coverage: a sentence is worth the rarity of the words that it adds, for its length."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from contextlab.context.tokens import TokenCounter
from contextlab.policies.steps.words import CUES, KINDS, LISTS, word_sets

REPEAT_WORTH, LENGTH_OFFSET, MOST_MISSES = 0.6, 15, 8
MOST_DEMOTIONS = 3  # without a limit, lines that are alike are ranked again after every choice
_VALUE = re.compile(r"[0-9/_`](?:[A-Za-z]|(?<=[0-9])[0-9.]{2}|(?<=[-A-Za-z][0-9]))")


class Taste(NamedTuple):
    """What multiplies a sentence's worth: a cue word of each kind, an exact value, and being prose."""

    constraints: float = 1.5
    decisions: float = 1.5
    facts: float = 1.5
    failures: float = 2.5
    value: float = 5.0
    prose: float = 1.3


def best_first(lines: Sequence[str], bonuses: Sequence[float], taste: Taste) -> Iterator[int]:
    """The lines' indexes. Of equals, the later comes first."""
    bags = word_sets(lines)
    worth = {word: math.log(1 + len(bags) / n) for word, n in Counter(chain.from_iterable(bags)).items()}
    cue_weights, function_words = _cue_weights(taste), LISTS["function"]
    weights = [
        bonus
        * (taste.value if _VALUE.search(line) else 1)
        * (taste.prose if len(bag & function_words) > 1 else 1)
        * (1 if bag.isdisjoint(CUES) else max(map(cue_weights.__getitem__, bag & CUES)))
        / (len(line) + LENGTH_OFFSET)
        for line, bag, bonus in zip(lines, bags, bonuses, strict=True)
    ]

    def rank(at: int) -> tuple[float, int]:
        # fsum does not depend on a set's order, which differs from process to process.
        return -weights[at] * math.fsum(map(worth.__getitem__, bags[at])), -at

    queue = list(map(rank, range(len(lines))))
    heapq.heapify(queue)
    demotions = [0] * len(lines)
    while queue:
        at = -heapq.heappop(queue)[1]
        if queue and demotions[at] < MOST_DEMOTIONS and (fresh := rank(at)) > queue[0]:
            demotions[at] += 1
            heapq.heappush(queue, fresh)
            continue
        yield at
        for word in bags[at]:
            worth[word] *= REPEAT_WORTH


@cache
def _cue_weights(taste: Taste) -> dict[str, float]:
    return {word: getattr(taste, kind) for kind in KINDS for word in LISTS[kind]}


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
            if len(missed) > MOST_MISSES and room < budget / 4:
                break
    return Choice(sorted(chosen), missed, room)
