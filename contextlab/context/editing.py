"""Changing parts of messages so that the result is still a request that a provider accepts."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from contextlab.context.messages import Kind, Message, Part, Place, calls_of, parts_of

REMOVED = "[…]"
Edits = Mapping[int, str | None]


def rewrite(
    messages: Sequence[Message], parts: Sequence[Part], edits: Edits, moved: bool = False
) -> list[Message]:
    """New messages in which each edited part has its new text, or is gone where the edit is None.

    A call takes its results with it; a result that goes without its call leaves `REMOVED`. A call's new text
    is a JSON object. An image or opaque block given text becomes a text block. Emptied messages are dropped.
    Thinking is signed over all that precedes it, so it goes after the first edit, or everywhere if the
    caller has `moved` the start. Messages without an edit are the same objects; none is mutated.
    """
    changes = {index: text for index, text in edits.items() if text != parts[index].text}
    first = -1 if moved else min(changes, default=len(parts))
    changes |= {i: None for i, part in enumerate(parts) if part.kind is Kind.THINKING and i > first}
    by_message: dict[int, dict[Place, str | None]] = defaultdict(dict)
    for index, text in changes.items():
        by_message[parts[index].message][parts[index].place] = text
    for result, call in calls_of(parts).items():
        if changes.get(call, "") is None:
            place = parts[result].place
            in_block = messages[parts[result].message]["role"] != "tool"
            by_message[parts[result].message][place[:2] if in_block else ()] = None
    edited = (
        _edit_message(message, by_message[index]) if index in by_message else message
        for index, message in enumerate(messages)
    )
    return [message for message in edited if message]


def without_thinking(messages: Sequence[Message]) -> list[Message]:
    """Thinking is signed over all that precedes it, so none can follow a compaction."""
    return rewrite(messages, parts_of(messages), {}, moved=True)


def _edit_message(message: Message, changes: Mapping[Place, str | None]) -> Message | None:
    if () in changes:
        return None
    new = dict(message)
    if "content" in message:
        new["content"] = _edit_content(message["content"], ("content",), changes) or None
    calls = [
        _edit_call(call, changes.get(("tool_calls", number)))
        for number, call in enumerate(message.get("tool_calls") or ())
        if changes.get(("tool_calls", number), "") is not None
    ]
    new.pop("tool_calls", None)
    if calls:
        return new | {"tool_calls": calls}
    if message["role"] == "tool":
        return new | {"content": new.get("content") or REMOVED}
    return new if new.get("content") else None


def _edit_call(call: dict[str, Any], arguments: str | None) -> dict[str, Any]:
    if arguments is None:
        return call
    body, key = ("custom", "input") if "custom" in call else ("function", "arguments")
    return call | {body: call[body] | {key: arguments}}


def _edit_content(content: Any, place: Place, changes: Mapping[Place, str | None]) -> Any:
    if place in changes or not isinstance(content, list):
        return changes.get(place, content)
    # A server tool's call and result share one message, and citations point into the result.
    broken = {_server_id(block) for number, block in enumerate(content) if (*place, number) in changes} - {
        None
    }
    blocks = []
    for number, block in enumerate(content):
        here = (*place, number)
        if here in changes:
            if text := changes[here]:
                blocks.append(_edit_block(block, text))
        elif block["type"] == "tool_result":
            inner = _edit_content(block.get("content"), (*here, "content"), changes)
            blocks.append(block if inner == block.get("content") else block | {"content": inner or REMOVED})
        elif _server_id(block) not in broken:
            blocks.append(_uncited(block) if broken else block)
    return blocks


def _edit_block(block: dict[str, Any], text: str) -> dict[str, Any]:
    if block["type"] == "tool_use":
        return block | {"input": json.loads(text)}
    return (_uncited(block) if block["type"] == "text" else {"type": "text"}) | {"text": text}


def _server_id(block: dict[str, Any]) -> str | None:
    if block["type"].endswith("_tool_use"):
        return block.get("id")
    return block.get("tool_use_id") if block["type"].endswith("_tool_result") else None


def _uncited(block: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in block.items() if key != "citations"}
