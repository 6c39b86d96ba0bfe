"""The bounds that frame the other policies: everything, nothing, and a blind draw."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import shorten, split_tail
from contextlab.baselines.steps.exchange import History, in_flight, size
from contextlab.compactor.protocol import Resources, View
from contextlab.context.messages import Message


@dataclass
class Raw:
    resources: Resources

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        return View(list(messages), self.resources.counter.messages(messages))


@dataclass
class Empty:
    resources: Resources

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        return View([], 0)


class Random(Baseline):
    """The work in flight, and exchanges drawn by the seed until the budget is full."""

    def reduce(self, history: History, budget: int) -> History:
        _, tail = split_tail(history, budget, 0)
        draw = random.Random(f"{self.resources.seed} {size(history)}")
        room = budget - size(tail)
        chosen: dict[int, History] = {}
        older = len(history) - len(in_flight(history))
        for at in draw.sample(range(older), older):
            chosen[at] = shorten([history[at]], room)
            room -= size(chosen[at])
        return [exchange for at in sorted(chosen) for exchange in chosen[at]] + tail
