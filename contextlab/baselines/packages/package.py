"""What the policies that wrap a package share."""

from abc import abstractmethod
from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, shorten
from contextlab.baselines.steps.exchange import History


@dataclass
class Package(Baseline):
    """No package promises a budget, so the cuts of `truncation-size` follow each one."""

    smallest: int = 64
    """Where the package leaves too much, long parts are cut down to this size, then the oldest turns go."""

    def reduce(self, history: History, budget: int) -> History:
        history = self.apply(history, budget) or history
        return shorten(history, budget, self.smallest) or newest(history, budget)

    @abstractmethod
    def apply(self, history: History, budget: int) -> History:
        """What the package makes of the history. It may be over the budget, or empty."""
