"""OpenAI chat and Anthropic messages, seen as one flat list of parts."""

import json
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from contextlab.context.errors import ContextLabError

Message = dict[str, Any]
Place = tuple[str | int, ...]


class Kind(StrEnum):
    TEXT = "text"
    CALL = "call"
    RESULT = "result"
    THINKING = "thinking"
    IMAGE = "image"
    OPAQUE = "opaque"


class Part(NamedTuple):
    """One piece of a message. A tool result with several blocks has one part for each."""

    message: int
    place: Place
    """The keys that lead from the message to this part's string or block."""
    role: str
    """Whose words these are: system, user, assistant or tool, whatever turn carries them."""
    kind: Kind
    text: str
    """The text; for a call its arguments; for an opaque block its JSON."""
    tool: str = ""
    """The name of the tool called, of the turn's speaker, or of an opaque block's type."""
    call_id: str = ""
    is_error: bool = False


ROLES = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
HARNESS = "harness"  # the speaker's name on text that a harness put into a transcript
IMAGES = frozenset({"image", "image_url", "input_image"})


def parts_of(messages: Sequence[Message]) -> list[Part]:
    if not isinstance(messages, list | tuple):
        raise ContextLabError(f"expected a list of messages, not {type(messages).__name__}.")
    parts: list[Part] = []
    for index, message in enumerate(messages):
        try:
            if not isinstance(message, dict):
                raise TypeError(f"it is a {type(message).__name__}, not a dict")
            content = message.get("content") if len(message) == 2 else None
            if content and type(content) is str and message["role"] in ("user", "assistant"):
                parts.append(Part(index, ("content",), message["role"], Kind.TEXT, content))  # most messages
                continue
            for part in _message_parts(index, message):
                if not (isinstance(part.tool, str) and isinstance(part.call_id, str)):
                    raise TypeError("a name or an id in it is not text")
                parts.append(part)
        except (AttributeError, KeyError, TypeError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise ContextLabError(
                f"message {index} is not an OpenAI or Anthropic message: {cause}."
            ) from None
    return parts


def text_of(messages: Sequence[Message]) -> str:
    """All that a model could read in the messages, one part after another."""
    return "\n".join(part.text for part in parts_of(messages) if part.text and part.kind is not Kind.THINKING)


def calls_of(parts: Sequence[Part]) -> dict[int, int]:
    """For each part of a tool result, the index of its call. Ids get reused, so the nearest call wins."""
    newest: dict[str, int] = {}
    calls = {}
    for index, part in enumerate(parts):
        if part.kind is Kind.CALL:
            newest[part.call_id] = index
        elif part.role == "tool" and part.call_id in newest:
            calls[index] = newest[part.call_id]
    return calls


def exchanges(messages: Sequence[Message]) -> list[list[Message]]:
    """The messages in the smallest groups that can be dropped whole: a turn, with its tools' results."""
    results = {part.message for part in parts_of(messages) if part.role == "tool" and part.call_id}
    groups: list[list[Message]] = []
    for index, message in enumerate(messages):
        if index in results and groups:
            groups[-1].append(message)
        else:
            groups.append([message])
    return groups


def _message_parts(index: int, message: Message) -> Iterator[Part]:
    role = ROLES.get(message["role"])
    if role is None:
        raise TypeError(f"its role is {message['role']!r}")
    if role == "tool":
        blank = Part(index, (), role, Kind.RESULT, "", call_id=message.get("tool_call_id") or "")
    else:
        blank = Part(index, (), role, Kind.TEXT, "", message.get("name") or "")
    yield from _content_parts(blank, message.get("content"), ("content",))
    for number, call in enumerate(message.get("tool_calls") or ()):
        body = call.get("custom") or call["function"]
        arguments = _as_text(body.get("arguments", body.get("input", "")))
        yield Part(index, ("tool_calls", number), role, Kind.CALL, arguments, body["name"], call["id"])


def _content_parts(blank: Part, content: Any, place: Place) -> Iterator[Part]:
    if isinstance(content, str) or not content:
        if content or blank.kind is Kind.RESULT:
            yield Part(blank.message, place, blank.role, blank.kind, content or "", *blank[5:])
        return
    if not isinstance(content, list):
        raise TypeError(f"its content is a {type(content).__name__}, not text or a list of blocks")
    for number, block in enumerate(content):
        part, kind = blank._replace(place=(*place, number)), block["type"]
        if kind == "text":
            yield part._replace(text=_as_text(block["text"]))
        elif kind == "tool_use":
            arguments = _as_text(block.get("input", {}))
            yield part._replace(kind=Kind.CALL, text=arguments, tool=block["name"], call_id=block["id"])
        elif kind == "tool_result":
            failed = bool(block.get("is_error"))
            result = part._replace(
                role="tool", kind=Kind.RESULT, call_id=block["tool_use_id"], is_error=failed
            )
            yield from _content_parts(result, block.get("content"), (*part.place, "content"))
        elif kind in ("thinking", "redacted_thinking"):
            yield part._replace(kind=Kind.THINKING, text=block.get("thinking") or "")
        elif kind in IMAGES:
            yield part._replace(kind=Kind.IMAGE)
        else:
            yield part._replace(kind=Kind.OPAQUE, text=_as_text(block), tool=kind)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
