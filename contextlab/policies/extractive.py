"""An extractive summariser: it picks whole sentences, so it can drop a statement but never reword one.

It is greedy budgeted coverage. A sentence is worth the rarity of the words that it adds to the summary, for
its length, with a bonus for prose, cue words, exact values and the opening line.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from contextlab.context.text import sentences
from contextlab.context.tokens import TokenCounter
from contextlab.policies.protocol import Passage, Resources, Summariser
from contextlab.policies.steps.cutting import excerpt
from contextlab.policies.steps.words import CUES, LISTS, VALUE, words

CUE_BONUS, PROSE_BONUS, VALUE_BONUS, LEAD_BONUS, KEEP_BONUS = 2.0, 2.0, 1.3, 3.0, 100.0
REPEAT_WORTH = 0.6
NEAR_ENOUGH = 0.9  # to the best rank; insisting on the very best rescores a log's lines over and over
LENGTH_OFFSET = 40
MOST_MISSES = 12


@dataclass(frozen=True)
class Extractive:
    counter: TokenCounter

    def __call__(self, passages: Sequence[Passage]) -> list[str]:
        return [self._summary(passage) for passage in passages]

    def _summary(self, passage: Passage) -> str:
        count = self.counter.text
        if len(passage.text) < 8 * passage.budget and count(passage.text) <= passage.budget:
            return passage.text
        lines = list(dict.fromkeys(filter(None, map(str.strip, sentences(passage.text)))))
        chosen, missed, room = [], [], passage.budget
        for at in _best_first(lines, passage.keep):
            if (cost := count(lines[at] + "\n")) <= room:
                chosen.append(at)
                room -= cost
                continue
            missed.append(at)
            if len(missed) > MOST_MISSES and room < passage.budget / 4:
                break
        summary = "\n".join(lines[at] for at in sorted(chosen or missed[:1]))
        return excerpt(summary, passage.budget, self.counter)


def summariser_of(resources: Resources) -> Summariser:
    return resources.summariser or Extractive(resources.counter)


def _best_first(lines: list[str], keep: Sequence[str]) -> Iterator[int]:
    bags = [frozenset(words(line)) for line in lines]
    worth = {word: math.log(1 + len(bags) / n) for word, n in Counter(chain.from_iterable(bags)).items()}
    weights = [_weight(line, bag, keep) for line, bag in zip(lines, bags, strict=True)]
    if weights:
        weights[0] *= LEAD_BONUS

    def rank(at: int) -> tuple[float, int]:
        # fsum does not depend on a set's order, which differs from process to process.
        return -weights[at] * math.fsum(map(worth.__getitem__, bags[at])), -at

    queue = list(map(rank, range(len(lines))))
    heapq.heapify(queue)
    while queue:
        fresh = rank(-heapq.heappop(queue)[1])
        if queue and fresh[0] > queue[0][0] * NEAR_ENOUGH:
            heapq.heappush(queue, fresh)
            continue
        yield -fresh[1]
        for word in bags[-fresh[1]]:
            worth[word] *= REPEAT_WORTH


def _weight(line: str, bag: frozenset[str], keep: Sequence[str]) -> float:
    weight = 1 / (len(line) + LENGTH_OFFSET)
    if len(bag & LISTS["function"]) > 1:
        weight *= PROSE_BONUS
    if not bag.isdisjoint(CUES):
        weight *= CUE_BONUS
    if VALUE.search(line):
        weight *= VALUE_BONUS
    if keep and any(kept in line for kept in keep):
        weight *= KEEP_BONUS
    return weight
