"""Truncation by a blind rule: age, position or size."""

from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, shorten
from contextlab.baselines.steps.exchange import History, in_flight, size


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
        return shorten(history, budget, self.smallest) or newest(history, budget)
