"""Whether a provider would accept a list of messages."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from contextlab.context.errors import ContextLabError
from contextlab.context.formats import anthropic, responses
from contextlab.context.messages import parts_of, prompt_length, role_of, wire_format
from contextlab.context.parts import Kind, Message, Part


def request_faults(messages: Sequence[Message]) -> list[str]:
    """What is wrong with the messages. Calls in the last turn may still be waiting for their results."""
    try:
        parts = parts_of(messages)
    except ContextLabError as error:
        return [str(error).rstrip(".")]
    return format_faults(messages, parts, wire_format(messages), prompt_length(messages))


def format_faults(messages: Sequence[Message], parts: Sequence[Part], wire: str, start: int) -> list[str]:
    """By the rules of one format. `start` is where the system prompt ends."""
    faults = list(_turn_faults(messages, parts, wire == "responses"))
    faults += [
        f"the signed compaction block in message {index} is not first"
        for index in anthropic.misplaced_compaction(messages, start)
    ]
    faults += [
        f"the reasoning in message {reasoning[-1]} lacks the item that followed it"
        for reasoning, written in responses.reasoning_spans(messages)
        if not written
    ]
    if wire == "anthropic":
        faults += [
            f"system message {index} is not between a user's turn and a reply"
            for index in misplaced_system(messages, start)
        ]
    return faults


def ends_on_reply(messages: Sequence[Message]) -> bool:
    """A provider takes a last message from the assistant as the start of its answer, or refuses it."""
    return next((role == "assistant" for role in map(role_of, reversed(messages)) if role != "system"), False)


def misplaced_system(messages: Sequence[Message], start: int) -> list[int]:
    """The first of each run of system messages, from `start` on, that Anthropic does not allow there."""
    misplaced = []
    for is_system, run in groupby(range(start, len(messages)), lambda at: role_of(messages[at]) == "system"):
        first, *rest = run
        end = first + len(rest) + 1
        before = messages[first - 1] if first > start else None
        after = messages[end] if end < len(messages) else None
        if is_system and not anthropic.allows_system(before, after):
            misplaced.append(first)
    return misplaced


def _turn_faults(messages: Sequence[Message], parts: Sequence[Part], in_items: bool) -> Iterator[str]:
    by_message = {index: list(group) for index, group in groupby(parts, lambda part: part.message)}
    waiting: list[str] = []
    for index, message in enumerate(messages):
        own, role = by_message.get(index, []), role_of(message)
        if not own or any(part.kind is Kind.TEXT and not part.text for part in own):
            yield f"message {index} has empty content"
        in_blocks = message.get("role") == "user"
        answers = {part.place[:2] if in_blocks else (): part.call_id for part in own if part.role == "tool"}
        for call_id in answers.values():
            if call_id in waiting:
                waiting.remove(call_id)
            else:
                yield f"message {index} answers {call_id!r}, which is not an open call"
        if role == "user" if in_items else (in_blocks or role != "tool"):
            yield from (f"call {call_id!r} has no result before message {index}" for call_id in waiting)
            waiting = []
        waiting += [part.call_id for part in own if part.kind is Kind.CALL]
