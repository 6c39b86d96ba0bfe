"""Which sentences to keep: those that add the most for their length, weighted by cues and exact values.

The rivals have their own word splitting, cue lists (words.txt) and pattern for values, so that tuning the
typed policy cannot change what it is measured against.
"""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from contextlab.context.text import terms
from contextlab.context.tokens import TokenCounter

_SECTIONS = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split("\n# ")[1:]
LISTS = {name: frozenset(words) for name, *words in map(str.split, _SECTIONS)}
KINDS = ("constraints", "decisions", "facts", "failures")
CUES = frozenset().union(*(LISTS[kind] for kind in KINDS))
_LETTERS_ONLY = {code: chr(code).lower() if chr(code).isalpha() else " " for code in range(128)} | {10: "\n"}
LINE_OVERHEAD_CHARACTERS = 15
MAX_MISSES = 8
REPEAT_WORTH = 0.6
MAX_DEMOTIONS = 3  # without a limit, texts that are alike are ranked again after every choice
_VALUE = re.compile(r"[0-9/_`](?:[A-Za-z]|(?<=[0-9])[0-9.]{2}|(?<=[-A-Za-z][0-9]))")


def words(text: str) -> list[str]:
    """Lower-case words without numbers, so that lines which differ only in their figures look alike."""
    if text.isascii():  # several times quicker than a pattern
        return text.translate(_LETTERS_ONLY).split()
    return [term for term in terms(text) if term.isalpha()]


def word_sets(lines: Sequence[str]) -> list[frozenset[str]]:
    """The words of each line. No line has a line break."""
    plain = "\n".join(line if line.isascii() else "" for line in lines).translate(_LETTERS_ONLY).split("\n")
    return [frozenset(row.split() if row else words(line)) for line, row in zip(lines, plain, strict=False)]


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
    return _varied_first(bags, weights)


def _varied_first(bags: Sequence[frozenset[str]], weights: Sequence[float]) -> Iterator[int]:
    """Greedy coverage: a bag of words is worth the rarity of those that it adds to the bags before it."""
    counts = Counter(chain.from_iterable(bags))
    worth = {word: math.log(1 + len(bags) / count) for word, count in counts.items()}

    def rank(at: int) -> tuple[float, int]:
        # fsum does not depend on a set's order, which differs from process to process.
        return -weights[at] * math.fsum(map(worth.__getitem__, bags[at])), -at

    queue = list(map(rank, range(len(bags))))
    heapq.heapify(queue)
    demotions = [0] * len(bags)
    while queue:
        at = -heapq.heappop(queue)[1]
        if queue and demotions[at] < MAX_DEMOTIONS and (fresh := rank(at)) > queue[0]:
            demotions[at] += 1
            heapq.heappush(queue, fresh)
            continue
        yield at
        for word in bags[at]:
            worth[word] *= REPEAT_WORTH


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
