"""Anthropic's Messages API, where calls, results and thinking are blocks in a message's content."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from contextlab.context.formats import blocks
from contextlab.context.parts import REMOVED, Changes, Kind, Message, Part, Place

THINKING = ("thinking", "redacted_thinking")
TOOL_CHANGES = ("tool_addition", "tool_removal", "tool_reference", "tool_search_tool_result")
_OWN_BLOCKS = (*THINKING, *TOOL_CHANGES, "tool_use", "tool_result", "image", "document", "compaction")


def recognises(message: Message) -> bool:
    return any(
        block["type"].endswith(_OWN_BLOCKS) or "cache_control" in block for block in blocks_of(message)
    )


def tool(name: str, description: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "description": description, "input_schema": schema}


def blocks_of(message: Message) -> list[dict[str, Any]]:
    content = message.get("content")
    return content if isinstance(content, list) else []


def content_parts(blank: Part, content: Any, place: Place) -> Iterator[Part]:
    """The parts of a string or a list of blocks. OpenAI's content is read as a case of this."""
    if isinstance(content, str) or not content:
        if content or blank.kind is Kind.RESULT:
            yield Part(blank.message, place, blank.role, blank.kind, content or "", *blank[5:])
        return
    if not isinstance(content, list):
        raise TypeError(f"its content is a {type(content).__name__}, not text or a list of blocks")
    for number, block in enumerate(content):
        part, kind = Part(blank.message, (*place, number), *blank[2:]), block["type"]
        if kind == "tool_use":
            yield part._replace(
                kind=Kind.CALL,
                text=blocks.as_text(block.get("input", {})),
                tool=block["name"],
                call_id=block["id"],
                link=(block.get("caller") or {}).get("tool_id", ""),
            )
        elif kind == "tool_result":
            failed = bool(block.get("is_error"))
            result = Part(part.message, (), "tool", Kind.RESULT, "", "", block["tool_use_id"], failed)
            yield from content_parts(result, block.get("content"), (*part.place, "content"))
        elif kind in THINKING:
            text, tokens = block.get("thinking") or "", blocks.encrypted_tokens(block.get("data"))
            yield part._replace(
                kind=Kind.THINKING, text=text, encoded_tokens=tokens, signed=True, atomic=True
            )
        elif (part := blocks.block_part(part, block)).kind is Kind.OPAQUE:
            sealed = kind == "compaction" and bool(block.get("signature") or block.get("encrypted_content"))
            yield part._replace(fixed=sealed or kind in TOOL_CHANGES, link=_server_call(block))
        else:
            yield part


def edited_content(content: Any, place: Place, changes: Changes) -> Any:
    if place in changes or not isinstance(content, list):
        return changes.get(place, content)
    # Citations point into a server tool's result.
    cited = not any((*place, at) in changes and _server_call(block) for at, block in enumerate(content))
    kept = []
    for number, block in enumerate(content):
        here = (*place, number)
        if here in changes:
            if (text := changes[here]) and block["type"] == "tool_use":
                kept.append(block | {"input": json.loads(text)})
            elif text:
                kept.append(blocks.edited_block(block, text))
        elif block["type"] == "tool_result":
            inner = edited_content(block.get("content"), (*here, "content"), changes)
            kept.append(block if inner == block.get("content") else block | {"content": inner or REMOVED})
        else:
            kept.append(block if cited else blocks.uncited(block))
    return kept


def misplaced_compaction(messages: Sequence[Message], start: int) -> list[int]:
    """The messages with a signed compaction block that is not the first block after the system prompt."""
    return [
        index
        for index, message in enumerate(messages)
        for number, block in enumerate(blocks_of(message))
        if block["type"] == "compaction" and block.get("signature") and (index, number) != (start, 0)
    ]


def allows_system(before: Message | None, after: Message | None) -> bool:
    """A later system message follows a user's turn or a server tool's result, and precedes a reply."""
    if before is None or (after is not None and after["role"] != "assistant"):
        return False
    last = blocks_of(before)[-1:]
    return before["role"] != "assistant" or any(block["type"].endswith("_tool_result") for block in last)


def _server_call(block: dict[str, Any]) -> str:
    if block["type"].endswith("_tool_use"):
        return str(block.get("id"))
    return str(block.get("tool_use_id")) if block["type"].endswith("_tool_result") else ""
