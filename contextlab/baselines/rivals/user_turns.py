"""In the style of Codex: the newest of the user's own turns, and one summary of everything else."""

from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import split_tail, whole_tail
from contextlab.baselines.steps.exchange import History, size
from contextlab.baselines.steps.summaries import summarise


@dataclass
class KeepUserTurns(Baseline):
    turns: float = 0.2
    """The share of the budget for the user's turns."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, 0)
        room = budget - size(tail)
        said = [exchange for exchange in older if exchange.role in ("user", "system")]
        said = said[whole_tail(said, int(room * self.turns)) :]
        kept = set(said)
        rest = [exchange for exchange in older if exchange not in kept]
        return summarise(rest, room - size(said), self.resources) + said + tail
