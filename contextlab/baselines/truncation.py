"""Truncation by a blind rule: age, position or size."""

from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, shorten
from contextlab.baselines.steps.exchange import History, size


class ByAge(Baseline):
    def reduce(self, history: History, budget: int) -> History:
        return newest(history, budget)


@dataclass
class Middle(Baseline):
    head: float = 0.5
    """The share of the budget for the start of the conversation."""

    def reduce(self, history: History, budget: int) -> History:
        backwards = history[:-1][::-1]
        start = newest(backwards, int(budget * self.head))
        end = newest(history[len(start) :], budget - size(start))
        return newest(backwards[max(len(end) - 1, 0) :], budget - size(end))[::-1] + end


@dataclass
class BySize(Baseline):
    smallest: int = 64
    """No part is cut to fewer tokens than this; the oldest exchanges go instead."""

    def reduce(self, history: History, budget: int) -> History:
        return shorten(history, budget, self.smallest) or newest(history, budget)
