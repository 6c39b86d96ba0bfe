"""Whether a provider would accept a list of messages."""

from collections.abc import Sequence
from itertools import groupby

from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Kind, Message, parts_of


def request_faults(messages: Sequence[Message]) -> list[str]:
    """What is wrong with the messages. Calls in the last turn may still be waiting for their results."""
    try:
        parts = parts_of(messages)
    except ContextLabError as error:
        return [str(error).rstrip(".")]
    by_message = {index: list(group) for index, group in groupby(parts, lambda part: part.message)}
    faults: list[str] = []
    waiting: list[str] = []
    for index, message in enumerate(messages):
        own = by_message.get(index, [])
        if not own or any(part.kind is Kind.TEXT and not part.text for part in own):
            faults.append(f"message {index} has empty content")
        in_blocks = message["role"] != "tool"
        answers = {part.place[:2] if in_blocks else (): part.call_id for part in own if part.role == "tool"}
        for call_id in answers.values():
            if call_id in waiting:
                waiting.remove(call_id)
            else:
                faults.append(f"message {index} answers {call_id!r}, which is not an open call")
        if in_blocks:
            faults += [f"call {call_id!r} has no result before message {index}" for call_id in waiting]
            waiting = [part.call_id for part in own if part.kind is Kind.CALL]
    return faults
