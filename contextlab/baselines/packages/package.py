"""What the policies that wrap a package share."""

from abc import abstractmethod
from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, shorten
from contextlab.baselines.steps.exchange import Exchange, History


@dataclass
class Package(Baseline):
    """No package promises a budget, so the cuts of `truncation-size` follow each one."""

    smallest: int = 64
    """Where the package leaves too much, long parts are cut down to this size, then the oldest turns go."""

    def reduce(self, history: History, budget: int) -> History:
        unseen = [exchange for exchange in history if exchange.unseen]
        history = list(self.apply(history, budget) or history)
        # A package's version of what the model has not seen gives way to the original.
        for exchange in reversed(unseen):
            if history and _shape(history[-1]) == _shape(exchange):
                history.pop()
        history += unseen
        return shorten(history, budget, self.smallest) or newest(history, budget)

    @abstractmethod
    def apply(self, history: History, budget: int) -> History:
        """What the package makes of the history. It may be over the budget, or empty."""


def _shape(exchange: Exchange) -> tuple[str, set[str]]:
    return exchange.role, {part.call_id for part in exchange.parts}
