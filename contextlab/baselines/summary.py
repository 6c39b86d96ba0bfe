"""Summarising without regard to what an item is: item by item, or the whole history at once."""

import re
from dataclasses import dataclass
from itertools import accumulate, chain, groupby

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import split_tail
from contextlab.baselines.steps.exchange import Exchange, History, size
from contextlab.baselines.steps.summaries import is_summary, summarise, summarise_each, summarise_stretches

POOLED = "[Summary of {} turns]\n"
_POOLED = re.compile(r"\[Summary of ([1-9][0-9]{0,8}) turns\]\n")


@dataclass
class Uniform(Baseline):
    """Every item has the same allowance, whatever its age, role or content."""

    smallest: int = 48
    """An allowance under this holds hardly a sentence, so neighbours then pool theirs."""
    pool: int = 1000
    """The tokens of one pooled summary."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, 0)
        room, turns = budget - size(tail), sum(map(_turns_in, older))
        if room >= self.smallest * turns:
            return summarise_each(older, room, self.resources) + tail
        pools = max(room // max(self.pool, 1), 1)
        starts = dict(zip(older, accumulate(map(_turns_in, older), initial=0), strict=False))
        stretches = []
        for _, group in groupby(older, lambda exchange: starts[exchange] * pools // turns):
            stretch = list(group)
            own = sum(map(_turns_in, stretch))
            stretches.append((POOLED.format(own), stretch, room * own // turns))
        return [*chain.from_iterable(summarise_stretches(stretches, self.resources)), *tail]


@dataclass
class Rolling(Baseline):
    tail: float = 0.05
    """The share of the budget for the newest exchanges, word for word."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        return summarise(older, budget - size(tail), self.resources) + tail


def _turns_in(exchange: Exchange) -> int:
    pooled = is_summary(exchange) and _POOLED.match(exchange.parts[0].text)
    return int(pooled[1]) if pooled else 1
