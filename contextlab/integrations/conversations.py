"""What the framework adapters share: a compactor for each conversation, and the way back to their objects."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, Generic, TypeVar

from contextlab.compactor.loop import Compactor, opens_reply, shared_length
from contextlab.compactor.recall_tool import answer_recall, recall_tool
from contextlab.compactor.usage import CLAUDE_RATE
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message, is_reply
from contextlab.context.store import Store

T = TypeVar("T")
RECALL = recall_tool("responses")
ORIGIN = "origin"  # on a message: the index of the framework's object that it came from
PIECE = "piece"  # on a block: its index in that object
MAX_CONVERSATIONS = 64
NAME_TAKEN = "the agent already has a tool named recall. Rename it, since compaction adds its own."


@dataclass(frozen=True)
class Codec(Generic[T]):
    """Between a framework's messages and ours."""

    encode: Callable[[T], list[Message]]
    decode: Callable[[list[Message], T], T]
    """The object again, from what a policy left of its messages."""
    note: Callable[[Message], T]
    usage: Callable[[T], int | None]
    """The size of the request that the object answered."""


class TrackedConversation(Generic[T]):
    def __init__(self, codec: Codec[T], window: int, options: Mapping[str, Any]) -> None:
        self.store: Store = options["store"] or Store()
        self.compactor = Compactor(window, **options)
        self.history: list[T] = []
        self.billed: dict[int, int] = {}
        """By the length of a request's history, where the framework's messages carry no usage."""
        self.last_reply = 0
        """The length of the history up to its last reply, or all of it if it has none."""
        self.key: object = None
        """What the framework's tool calls know the conversation by."""
        self._codec, self._trigger = codec, self.compactor.trigger
        self._messages: list[Message] = []
        self._starts = [0]  # where each object's messages start, and one more

    def shared_with(self, history: list[T], encoded: Callable[[int], list[Message]]) -> int:
        """An object that was saved and loaded may differ in what no model sees, so its messages decide."""
        at = shared_length(history, self.history)
        while at < min(len(history), len(self.history)) and encoded(at) == self._messages_of(at):
            at += 1
        return at

    def view(
        self, history: list[T], encoded: Callable[[int], list[Message]], shared: int, overhead: int
    ) -> list[T]:
        messages, starts, compactor = self._messages, self._starts, self.compactor
        new = list(map(encoded, range(shared, len(history))))
        del messages[starts[shared] :], starts[shared + 1 :]
        self.history, first = history, min(len(messages), len(compactor.record))
        for own in new:
            messages += own
            starts.append(len(messages))
        replies = (message[ORIGIN] + 1 for message in reversed(messages) if is_reply(message))
        self.last_reply = next(replies, len(history))
        opening = (
            at for at in range(max(first, 1), len(messages)) if opens_reply(*messages[at - 1 : at + 1])
        )
        origins = [messages[at][ORIGIN] for at in opening]
        usage = [self._codec.usage(history[at]) or self.billed.get(at) for at in origins]
        compactor.trigger = replace(self._trigger, reserve_tools=max(self._trigger.reserve_tools, overhead))
        compacted = compactor.view(messages, usage).messages
        messages[:] = compactor.record  # its own copies, which it will know again at a glance

        view: list[T] = []
        for origin, group in groupby(compacted, lambda message: message.get(ORIGIN)):
            own = list(group)
            if origin is None:
                view += map(self._codec.note, own)
            elif own == self._messages_of(origin):
                view.append(history[origin])
            else:
                view.append(self._codec.decode(own, history[origin]))
        return view

    def _messages_of(self, at: int) -> list[Message]:
        return self._messages[self._starts[at] : self._starts[at + 1]]


class Conversations(Generic[T]):
    """The latest conversations, told apart by their histories. One that was forgotten is worked out again."""

    def __init__(self, codec: Codec[T], window: int, max_conversations: int, options: dict[str, Any]) -> None:
        if not isinstance(options.get("policy", ""), str):
            raise ContextLabError("give the policy by its name, since each conversation needs its own.")
        if not (isinstance(max_conversations, int) and max_conversations >= 1):
            raise ContextLabError(f"max_conversations must be 1 or more, not {max_conversations!r}.")
        Compactor(window, **options)  # refuses bad arguments now, and not in the middle of a run
        self._codec, self._window, self._limit, self._options = codec, window, max_conversations, options
        self._idle: list[TrackedConversation[T]] = []
        self._lock = threading.Lock()

    def view(
        self, history: Sequence[T], model: str, overhead: int, can_recall: bool = True
    ) -> tuple[list[T], TrackedConversation[T]]:
        """`overhead` is our count of the system prompt and the tools, which the history does not hold."""
        history, rate = list(history), CLAUDE_RATE if "claude" in model.lower() else 1
        options = {"token_rate": rate, "store": Store() if can_recall else None} | self._options

        @cache
        def encoded(at: int) -> list[Message]:
            own = self._codec.encode(history[at]) or [{"role": "user", "content": ""}]
            return [message | {ORIGIN: at} for message in own]

        with self._lock:
            matches = [(one.shared_with(history, encoded), one) for one in self._idle]
            continued = [(shared, one) for shared, one in matches if shared >= one.last_reply]
            shared, nearest = max(continued or matches, key=lambda match: match[0], default=(0, None))
            known = nearest.billed.copy() if nearest else {}
            billed = {at: tokens for at, tokens in known.items() if at <= shared}
            if continued and nearest:
                self._idle.remove(conversation := nearest)
            else:
                shared, conversation = 0, TrackedConversation(self._codec, self._window, options)
        conversation.billed = billed
        try:
            return conversation.view(history, encoded, shared, int(overhead * rate)), conversation
        finally:
            with self._lock:
                self._idle = [*self._idle, conversation][-self._limit :]

    def recall(self, key: object, arguments: Mapping[str, Any]) -> str:
        """Keys are a framework's ids, which a server may give to several conversations."""
        pointer = str(arguments.get("pointer")).strip()
        stores = (one.store for one in self._idle if one.key == key and pointer in one.store)
        return answer_recall(next(stores, self._options.get("store") or Store()), arguments)


def reply(blocks: Sequence[dict[str, Any]]) -> Message:
    """A reply from Anthropic's blocks, and from `reasoning` blocks for thinking that is not signed."""
    reasoning = [block for block in blocks if block["type"] == "reasoning"]
    content = [block | {PIECE: at} for at, block in enumerate(blocks) if block["type"] != "reasoning"]
    return {"role": "assistant", "content": content} | ({"reasoning_details": reasoning} if reasoning else {})


def reasoning(text: str, encrypted: str | None, signed: bool) -> dict[str, Any]:
    if signed:
        return {"type": "thinking", "thinking": text}
    return {"type": "reasoning", "data": encrypted} if encrypted else {"type": "reasoning", "text": text}


def result(call_id: str, content: Any, failed: bool) -> Message:
    block = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": failed}
    return {"role": "user", "content": [block]}
