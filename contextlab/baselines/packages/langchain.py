"""LangChain's three ways to shorten a history, each with an exact token counter."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from contextlab.baselines.baseline import Package
from contextlab.baselines.extractive import summariser_of
from contextlab.baselines.steps.cutting import shorten
from contextlab.baselines.steps.exchange import History, note, size
from contextlab.compactor.protocol import Passage
from contextlab.context.errors import missing_extra
from contextlab.context.messages import Kind
from contextlab.retention.calls import arguments_of

try:
    from langchain.agents.middleware import ClearToolUsesEdit, SummarizationMiddleware
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, get_buffer_string, trim_messages
    from langchain_core.runnables import RunnableLambda
except ImportError:
    raise missing_extra("a LangChain condition", "langchain") from None

SUMMARY_FRAME_TOKENS = 16  # the message, and the line that LangChain puts before a summary


class _LangChain(Package):
    """LangChain decides on copies, and its decisions are applied to the messages in their own format."""

    def copies(self, history: History) -> list[Any]:
        copies: list[Any] = []
        for at, exchange in enumerate(history):
            parts, said = exchange.parts, exchange.said
            calls = [
                {"name": part.tool, "args": arguments_of(part.text), "id": part.call_id}
                for part in parts
                if part.kind is Kind.CALL
            ]
            turn = AIMessage(said, tool_calls=calls) if exchange.role == "assistant" else HumanMessage(said)
            results = [
                ToolMessage(part.text, tool_call_id=part.call_id, response_metadata={"at": at, "part": n})
                for n, part in enumerate(parts)
                if part.kind is Kind.RESULT
            ]
            turn.response_metadata = {"at": at, "overhead": exchange.tokens - self.count([turn, *results])}
            copies += [turn, *results]
        return copies

    def count(self, copies: Iterable[Any]) -> int:
        """`overhead` is what an exchange costs beyond its text: calls, images and overhead."""
        return sum(
            self.counter.text(one.content) + one.response_metadata.get("overhead", 0) for one in copies
        )


class Trim(_LangChain):
    def apply(self, history: History, budget: int) -> History:
        kept = trim_messages(
            self.copies(history), max_tokens=budget, token_counter=self.count, start_on=("human", "ai")
        )
        return history[kept[0].response_metadata["at"] :] if kept else []


@dataclass
class ClearTools(_LangChain):
    smallest: int = 1000
    keep: int = 0
    """The newest results that are never cleared."""

    def apply(self, history: History, budget: int) -> History:
        copies = self.copies(history)
        # Without `clear_at_least` it clears every old result, however little room is needed.
        edit = ClearToolUsesEdit(trigger=budget, clear_at_least=size(history) - budget, keep=self.keep)
        edit.apply(copies, count_tokens=self.count)
        edits: list[dict[int, str]] = [{} for _ in history]
        for copy in copies:
            if "context_editing" in (place := copy.response_metadata):
                edits[place["at"]][place["part"]] = copy.content
        return [exchange.edited(own) for exchange, own in zip(history, edits, strict=True)]


@dataclass
class Summarise(_LangChain):
    tail: float = 0.05
    """The share of the budget for the newest messages, word for word."""

    def apply(self, history: History, budget: int) -> History:
        def write(older: list[Any]) -> str:
            room = max(budget - size(history) + self.count(older), budget // 2) - SUMMARY_FRAME_TOKENS
            return summariser_of(self.resources)([Passage(get_buffer_string(older), max(room, 0))])[0]

        writer = RunnableLambda(write)
        middleware = SummarizationMiddleware(
            writer,
            summarizer=writer,
            trigger=("tokens", max(budget, 1)),
            keep=("tokens", max(int(budget * self.tail), size(e for e in history if e.unseen), 1)),
            token_counter=self.count,
            trim_tokens_to_summarize=None,  # by default only the last 4,000 tokens are summarised
        )
        update = middleware.before_model({"messages": self.copies(history)}, None)
        if not update:
            return history
        _, written, first_kept, *_ = update["messages"]
        summary = note(written.content, self.counter, "user")
        tail = history[first_kept.response_metadata["at"] :]
        return summary + (shorten(tail, budget - size(summary)) or tail)
