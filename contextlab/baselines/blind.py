"""Policies that never look at the content: the controls, and truncation by age, position or size."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import cut_by_size, newest, shorten, split_tail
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


class ByAge(Baseline):
    def reduce(self, history: History, budget: int) -> History:
        return newest(history, budget)


@dataclass
class Middle(Baseline):
    head: float = 0.5
    """The share of the budget for the start of the conversation."""

    def reduce(self, history: History, budget: int) -> History:
        last = in_flight(history)
        backwards = history[: -len(last)][::-1]
        start = newest(backwards, min(int(budget * self.head), budget - size(last) * last[0].unseen))
        end = newest(history[len(start) :], budget - size(start))
        return newest(backwards[max(len(end) - len(last), 0) :], budget - size(end))[::-1] + end


@dataclass
class BySize(Baseline):
    smallest: int = 64
    """No part is cut to fewer tokens than this; the oldest exchanges go instead."""

    def reduce(self, history: History, budget: int) -> History:
        return cut_by_size(history, budget, self.smallest)
