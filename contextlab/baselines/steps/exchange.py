"""The unit that steps work on: a turn with its tools' results, so that no pair is ever broken."""

from collections.abc import Iterable, Sequence
from itertools import chain

from contextlab.context.editing import Edits, rewrite
from contextlab.context.messages import Kind, Message, Part, exchanges, parts_of
from contextlab.context.messages import note as message_note
from contextlab.context.tokens import MESSAGE_OVERHEAD, PART_OVERHEAD, TokenCounter
from contextlab.retention.calls import arguments_of

NOTE_OVERHEAD = MESSAGE_OVERHEAD + PART_OVERHEAD


class Exchange:
    def __init__(
        self,
        messages: list[Message],
        counter: TokenCounter,
        position: int | None = None,
        unseen: bool = False,
    ) -> None:
        self.messages, self.counter = messages, counter
        self.position = position
        """Its place in the history that the policy was given. A note has none."""
        self.unseen = unseen
        """The model has yet to see it and there is room for it, so no step edits it."""
        self.parts = parts_of(messages)
        self.tokens = sum(map(counter.part, self.parts)) + MESSAGE_OVERHEAD * len(messages)

    @property
    def role(self) -> str:
        return self.parts[0].role if self.parts else "assistant"

    @property
    def has_results(self) -> bool:
        return any(part.role == "tool" for part in self.parts)

    @property
    def text(self) -> str:
        """The exchange as a summariser is shown it."""
        readable = (part for part in self.parts if part.text and part.kind is not Kind.THINKING)
        return "\n".join(_call_line(part) if part.kind is Kind.CALL else part.text for part in readable)

    @property
    def said(self) -> str:
        """The turn's own words, without calls and results."""
        return "\n".join(part.text for part in self.parts if part.kind is Kind.TEXT)

    def edited(self, edits: Edits) -> "Exchange":
        if self.unseen or not edits:
            return self
        return Exchange(rewrite(self.messages, self.parts, edits), self.counter, self.position)


History = list[Exchange]


def history_of(messages: Sequence[Message], counter: TokenCounter) -> History:
    return [Exchange(group, counter) for group in exchanges(messages)]


def messages_of(history: Iterable[Exchange]) -> list[Message]:
    return list(chain.from_iterable(exchange.messages for exchange in history))


def size(history: Iterable[Exchange]) -> int:
    return sum(exchange.tokens for exchange in history)


def in_flight(history: History) -> History:
    """The exchanges that the model has yet to see, or else the newest one."""
    return [exchange for exchange in history if exchange.unseen] or history[-1:]


def note(text: str, counter: TokenCounter, role: str = "assistant") -> History:
    """A message that a policy writes. It may quote a tool, so by default it has no user's authority."""
    return [Exchange([message_note(role, text)], counter)] if text.strip() else []


def _call_line(call: Part) -> str:
    return " ".join([call.tool, *map(str, arguments_of(call.text).values())])
