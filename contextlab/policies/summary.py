"""Summarising without regard to what an item is: item by item, or the whole history at once."""

from dataclasses import dataclass

from contextlab.policies.baseline import Baseline
from contextlab.policies.steps.cutting import split_tail
from contextlab.policies.steps.exchange import History, size
from contextlab.policies.steps.summaries import summarise, summarise_each


class Uniform(Baseline):
    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, 0)
        return summarise_each(older, budget - size(tail), self.resources) + tail


@dataclass
class Rolling(Baseline):
    tail: float = 0.1
    """The share of the budget for the newest exchanges, word for word."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        return summarise(older, budget - size(tail), self.resources) + tail
