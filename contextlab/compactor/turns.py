"""Ending a tool turn whose thinking a compaction has dropped."""

from collections.abc import Sequence

from contextlab.context.messages import Kind, Message, Part, is_reply, note, parts_of, unseen_from

TURN_BREAK = (("assistant", "[The conversation was compacted here.]"), ("user", "[Continue.]"))


def thinking_after(message: Message, parts: Sequence[Part]) -> bool | None:
    """Whether the open turn has signed thinking after this message. None if it is as before."""
    if any(part.signed for part in parts):
        return True
    return False if not is_reply(message) and {part.role for part in parts} == {"user"} else None


def turn_thinks(messages: Sequence[Message]) -> bool:
    signs = (thinking_after(message, parts_of([message])) for message in reversed(messages))
    return next((sign for sign in signs if sign is not None), False)


def turn_break(messages: Sequence[Message]) -> list[Message]:
    """What must follow a compacted view of messages whose open turn has thinking, if anything.

    With `thinking: enabled`, Anthropic refuses a tool turn that does not open with its thinking, and its
    newer models refuse thinking after an edited prefix. A request that starts a new turn satisfies both.
    """
    last = parts_of(messages[max(unseen_from(messages) - 1, 0) :])
    calls = {part.call_id for part in last if part.kind is Kind.CALL}
    # A call that is still open, ours or a server's, allows nothing after it but its result.
    is_open = calls - {part.call_id for part in last if part.role == "tool"}
    if not calls or is_open or any(part.kind is Kind.OPAQUE or part.link for part in last):
        return []
    return [note(role, text, messages) for role, text in TURN_BREAK]
