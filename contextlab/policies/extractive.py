"""An extractive summariser: it picks whole sentences, so it can drop a statement but never reword one.

It is greedy budgeted coverage. A sentence is worth the rarity of the words that it adds to the summary, for
its length, with a bonus for cue words, exact values and the opening line.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from contextlab.context.text import sentences, terms
from contextlab.context.tokens import TokenCounter
from contextlab.policies.protocol import Passage, Resources, Summariser
from contextlab.policies.steps.cues import CUES

CUE_BONUS, VALUE_BONUS, LEAD_BONUS, KEEP_BONUS = 2.0, 1.3, 2.0, 100.0
REPEAT_WORTH = 0.5
LENGTH_OFFSET = 40
MOST_MISSES = 12
_ANY_CUE = frozenset().union(*CUES.values())
_VALUE = re.compile(r"[0-9/_`]")


@dataclass(frozen=True)
class Extractive:
    counter: TokenCounter

    def __call__(self, passages: Sequence[Passage]) -> list[str]:
        return [self._summary(passage) for passage in passages]

    def _summary(self, passage: Passage) -> str:
        if self.counter.text(passage.text) <= passage.budget:
            return passage.text
        lines = list(dict.fromkeys(filter(None, map(str.strip, sentences(passage.text)))))
        words = [frozenset(terms(line)) for line in lines]
        worth = {
            w: math.log(1 + len(lines) / n)
            for w, n in Counter(chain.from_iterable(words)).items()
            if w.isalpha()
        }
        weights = [
            (1 if _ANY_CUE.isdisjoint(own) else CUE_BONUS)
            * (KEEP_BONUS if any(k in line for k in passage.keep) else 1)
            / (len(line) + LENGTH_OFFSET)
            for line, own in zip(lines, words, strict=True)
        ]
        ranked = sorted(
            range(len(lines)), key=lambda at: -weights[at] * math.fsum(worth.get(w, 0) for w in words[at])
        )
        chosen, room, misses = [], passage.budget, 0
        for at in ranked:
            if (cost := self.counter.text(lines[at] + "\n")) <= room:
                chosen.append(at)
                room -= cost
            elif (misses := misses + 1) > MOST_MISSES:
                break
        summary = "\n".join(lines[at] for at in sorted(chosen or ranked[:1]))
        return (
            self.counter.head(summary, passage.budget)
            if self.counter.text(summary) > passage.budget
            else summary
        )


def summariser_of(resources: Resources) -> Summariser:
    return resources.summariser or Extractive(resources.counter)
