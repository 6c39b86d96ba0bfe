"""In the style of Dynamic Context Pruning: drop repeats and failed inputs, then summarise the oldest."""

from dataclasses import dataclass

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, split_tail
from contextlab.baselines.steps.exchange import Exchange, History, arguments_of, size
from contextlab.baselines.steps.pruning import without_failed_inputs, without_repeats
from contextlab.baselines.steps.summaries import summarise
from contextlab.context.messages import Kind
from contextlab.retention.hints import names_tool


@dataclass
class Dcp(Baseline):
    tail: float = 0.05
    """The share of the budget for the newest exchanges."""
    error_turns: int = 4
    """A failed call's input goes after this many turns."""
    protected_tools: tuple[str, ...] = ("task", "skill", "todo*", "update_plan", "*agent", "delegate*")
    protected_files: tuple[str, ...] = ("*agents.md", "*claude.md", "*contributing.md")
    protected: float = 0.3
    """The most of the remainder that protected tools and files may take. They follow the summary."""

    def reduce(self, history: History, budget: int) -> History:
        old = len(history) - self.error_turns
        history = [
            without_failed_inputs(e) if at < old else e for at, e in enumerate(without_repeats(history))
        ]
        if size(history) <= budget:
            return history
        older, tail = split_tail(history, budget, self.tail)
        room = budget - size(tail)
        protected = newest(list(filter(self._is_protected, older)), int(room * self.protected))
        kept = set(protected)
        rest = [exchange for exchange in older if exchange not in kept]
        return summarise(rest, room - size(protected), self.resources) + protected + tail

    def _is_protected(self, exchange: Exchange) -> bool:
        return any(
            names_tool(self.protected_tools, call.tool)
            or any(names_tool(self.protected_files, str(value)) for value in arguments_of(call).values())
            for call in exchange.parts
            if call.kind is Kind.CALL
        )
