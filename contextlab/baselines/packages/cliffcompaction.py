"""CliffCompaction's mechanical summary. Its proxy is never imported, and nothing here uses the network."""

from bisect import bisect
from dataclasses import dataclass
from typing import Any

from contextlab.baselines.baseline import Package
from contextlab.baselines.steps.exchange import Exchange, History, note, size
from contextlab.context.errors import missing_extra
from contextlab.context.messages import Kind, Message

try:
    from cliffcompaction.cliff import compact
    from cliffcompaction.config import Config
    from cliffcompaction.dialects.openai_chat import DIALECT
except ImportError:
    raise missing_extra("the cliffcompaction condition", "cliffcompaction") from None

LEAN_THOUGHT_CHARACTERS = 300  # what its proxy falls back on


@dataclass
class Cliff(Package):
    """It decides on copies, and its cut is applied to the messages in their own format."""

    keep_recent: int = 3
    """The most turns that stay word for word. Fewer stay where that is what makes the view fit."""
    result_max_chars: int = 500
    """A longer tool result is left out of the summary."""
    cmd_max_chars: int = 150
    """A call's arguments are cut to this length in the summary."""

    def apply(self, history: History, budget: int) -> History:
        copies = [copy | {"at": at} for at, exchange in enumerate(history) for copy in _copies(exchange)]

        def compacted(turns: int, **more: Any) -> History:
            sizes = {"result_max_chars": self.result_max_chars, "cmd_max_chars": self.cmd_max_chars}
            if not (result := compact(copies, DIALECT, Config(keep_recent=turns, **sizes, **more))):
                return history
            head, tail = (copies[place]["at"] for place in (result.head_len, result.cut))
            return history[:head] + note(result.summary["content"], self.counter, "user") + history[tail:]

        turns = bisect(range(1, self.keep_recent + 1), budget, key=lambda turns: size(compacted(turns)))
        if turns:
            return compacted(turns)
        return compacted(1, thought_max_chars=LEAN_THOUGHT_CHARACTERS)


def _copies(exchange: Exchange) -> list[Message]:
    parts = exchange.parts
    calls = [{"function": {"name": p.tool, "arguments": p.text}} for p in parts if p.kind is Kind.CALL]
    results = [{"role": "tool", "content": part.text} for part in parts if part.kind is Kind.RESULT]
    return [{"role": exchange.role, "content": exchange.said, "tool_calls": calls}, *results]
