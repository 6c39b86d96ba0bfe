"""Observation masking: every action and thought stays, and old tool results give way to a placeholder."""

from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, shorten
from contextlab.baselines.steps.exchange import History
from contextlab.baselines.steps.pruning import mask_oldest, masked


@dataclass
class Masking(Baseline):
    """The boundary moves only at a compaction, so a trigger sets the size of its steps."""

    keep: int = 0
    """If set, mask the results of all but this many tool turns, even where the budget has room for more."""
    smallest: int = 1000
    """Where masking is not enough, long parts are cut down to this size, and then the oldest turns go."""

    def reduce(self, history: History, budget: int) -> History:
        if self.keep:
            old = set([exchange for exchange in history if exchange.has_results][: -self.keep])
            history = [masked(exchange) if exchange in old else exchange for exchange in history]
        history = mask_oldest(history, budget)
        return shorten(history, budget, self.smallest) or newest(history, budget)
