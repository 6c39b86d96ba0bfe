"""OpenAI's Chat Completions, where calls and reasoning are fields beside a message's content.

A message with a role looks the same in all three formats, so all of those are read here.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from contextlab.context.formats import blocks
from contextlab.context.formats.anthropic import content_parts, edited_content
from contextlab.context.parts import REMOVED, Changes, Kind, Message, Part

ROLES = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
REASONING_FIELDS = ("reasoning_content", "reasoning")
NO_REASONING = " "  # DeepSeek and Moonshot want the field on every reply, and Moonshot wants it not empty
_SPOKEN = ("content", "tool_calls", "function_call", "refusal", "audio", "output_config")
_PLAIN = frozenset({"role", "content", "name", "tool_calls", "tool_call_id"})


def recognises(message: Message) -> bool:
    return bool(message.get("tool_calls")) or ROLES.get(message.get("role", "")) == "tool"


def tool(name: str, description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": schema}}


def tool_call(id: str, name: str, arguments: str) -> dict[str, Any]:
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def tool_result(id: str, text: str) -> Message:
    return {"role": "tool", "tool_call_id": id, "content": text}


def parts(index: int, message: Message) -> Iterator[Part]:
    role, name = ROLES.get(message["role"]), message.get("name") or ""
    if role is None:
        raise TypeError(f"its role is {message['role']!r}")
    if role == "tool":  # the older `function` role has no id, and is paired by name
        blank = Part(index, (), role, Kind.RESULT, "", "", message.get("tool_call_id") or name)
    else:
        blank = Part(index, (), role, Kind.TEXT, "", name)
    yield from content_parts(blank, message.get("content"), ("content",))
    if not _PLAIN.issuperset(message):
        yield from _field_parts(blank, message)
    for number, call in enumerate(message.get("tool_calls") or ()):
        body = call.get("custom") or call["function"]
        arguments = blocks.as_text(body.get("arguments", body.get("input", "")))
        yield Part(index, ("tool_calls", number), role, Kind.CALL, arguments, body["name"], call["id"])


def edited(message: Message, changes: Changes) -> Message | None:
    new = dict(message)
    if "content" in message:
        new["content"] = edited_content(message["content"], ("content",), changes) or None
    for (field, *rest), text in changes.items():
        if field == "tool_calls":
            continue
        if field in REASONING_FIELDS:
            new[field] = text or NO_REASONING
        elif field == "thinking_blocks" or (field != "content" and not rest and not text):
            new.pop(str(field), None)
        elif field == "refusal":
            new[field] = text
        elif field == "function_call":
            new[field] = message[field] | {"arguments": text}
    calls = [
        _edited_call(call, changes.get(("tool_calls", number)))
        for number, call in enumerate(new.pop("tool_calls", None) or ())
        if changes.get(("tool_calls", number), "") is not None
    ]
    if calls:
        return new | {"tool_calls": calls}
    if ROLES[message["role"]] == "tool":
        return new | {"content": new.get("content") or REMOVED}
    return new if any(map(new.get, _SPOKEN)) else None


def reasoning_fields(messages: Sequence[Message]) -> dict[str, str]:
    """What a reply that we write must carry, going by the newest reply that carries it."""
    for message in reversed(messages):
        if fields := [field for field in REASONING_FIELDS if isinstance(message.get(field), str)]:
            return dict.fromkeys(fields, NO_REASONING)
    return {}


def _field_parts(blank: Part, message: Message) -> Iterator[Part]:
    thinking = blank._replace(kind=Kind.THINKING)
    for field in REASONING_FIELDS:
        if (text := blocks.as_text(message.get(field) or "")).strip():
            yield thinking._replace(place=(field,), text=text)
    yield from content_parts(blank, message.get("thinking_blocks"), ("thinking_blocks",))  # LiteLLM's
    if details := message.get("reasoning_details"):  # OpenRouter's
        text = "\n".join(detail.get("text") or detail.get("summary") or "" for detail in details)
        tokens = sum(blocks.encrypted_tokens(detail.get("data")) for detail in details)
        yield thinking._replace(place=("reasoning_details",), text=text, encoded_tokens=tokens, atomic=True)
    if refusal := message.get("refusal"):
        yield blank._replace(place=("refusal",), text=blocks.as_text(refusal))
    if message.get("audio"):
        tokens = blocks.IMAGE_TOKENS  # a spoken reply is sent back by its id, so its length is unknown
        yield blank._replace(place=("audio",), kind=Kind.MEDIA, encoded_tokens=tokens, atomic=True)
    if call := message.get("function_call"):
        arguments, name = blocks.as_text(call["arguments"]), call["name"]
        yield Part(blank.message, ("function_call",), blank.role, Kind.CALL, arguments, name, name)
    if message.get("output_config"):  # Anthropic's, on a system message that may have nothing else
        yield blank._replace(place=("output_config",), kind=Kind.OPAQUE, tool="output_config", fixed=True)


def _edited_call(call: dict[str, Any], text: str | None) -> dict[str, Any]:
    if text is None:
        return call
    if custom := call.get("custom"):
        return call | {"custom": custom | {"input": blocks.custom_input(custom["input"], text)}}
    return call | {"function": call["function"] | {"arguments": text}}
