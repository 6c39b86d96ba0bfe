"""A pinned region, a word-for-word tail, and summaries of the rest that are never summarised again."""

from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, split_tail
from contextlab.baselines.steps.exchange import History, size
from contextlab.baselines.steps.facts import pin
from contextlab.baselines.steps.summaries import is_summary, summarise


@dataclass
class PinnedFacts(Baseline):
    tail: float = 0.05
    """The share of the budget for the newest exchanges."""
    pinned: float = 0.5
    """The most of the remainder that pinned facts may take."""
    earlier: float = 0.8
    """The most of what is then left that earlier summaries may take. The oldest go first."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        room = budget - size(tail)
        pinned, rest = pin(older, int(room * self.pinned))
        room -= size(pinned)
        fresh = [exchange for exchange in rest if not is_summary(exchange)]
        earlier = newest(list(filter(is_summary, rest)), max(int(room * self.earlier), room - size(fresh)))
        return pinned + earlier + summarise(fresh, room - size(earlier), self.resources) + tail
