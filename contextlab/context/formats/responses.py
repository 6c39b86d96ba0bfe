"""OpenAI's Responses API, where each call, result and piece of reasoning is an item of its own."""

import json
from collections.abc import Container, Iterator, Sequence
from typing import Any

from contextlab.context.formats import blocks
from contextlab.context.formats.anthropic import blocks_of, content_parts, edited_content
from contextlab.context.parts import REMOVED, Changes, Kind, Message, Part

_SETTINGS = ("additional_tools", "configuration_update", "compaction_trigger")
_FIXED = (*_SETTINGS, "compaction", "tool_search_output", "item_reference")
_SYSTEM = (*_SETTINGS, "reasoning_deadline", "current_time_reminder")
_ARGUMENT_KEYS = ("arguments", "input", "action", "actions", "operation", "code")
_LONG_ARGUMENTS = ("diff", "commands", "command", "text")  # the rest of a built-in tool's call is required
_ID_IS_OPTIONAL = ("message", "function_call", "custom_tool_call", "shell_call", "apply_patch_call")
_OWN_BLOCKS = ("input_text", "output_text", "input_image", "input_file")


def is_item(message: Message) -> bool:
    """Whether it is an item other than a message."""
    return ("type" in message and "role" not in message) or message.get("type") == "additional_tools"


def recognises(message: Message) -> bool:
    typed = "type" in message and "usage" not in message  # a whole Anthropic reply has a type too
    return typed or any(block["type"] in _OWN_BLOCKS for block in blocks_of(message))


def tool(name: str, description: str, schema: dict[str, Any]) -> dict[str, Any]:
    # A strict tool, which is the default here, can have no optional argument.
    return {
        "type": "function",
        "name": name,
        "description": description,
        "parameters": schema,
        "strict": False,
    }


def role_of(item: Message) -> str:
    kind = item["type"]
    if kind.endswith("_output") or kind == "mcp_approval_response":
        return "tool"
    return "system" if kind in _SYSTEM else "assistant"


def parts(index: int, item: Message) -> Iterator[Part]:
    kind, role = item["type"], role_of(item)
    call_id = item.get("call_id") or item.get("approval_request_id") or ""
    link = (item.get("caller") or {}).get("caller_id") or (call_id if kind in ("program", "mcp_call") else "")
    if kind == "mcp_approval_request":
        call_id = link = item["id"]
    elif kind.startswith("tool_search"):  # a search that the server ran has no call id
        call_id = call_id or "tool_search"
    blank = Part(index, (), role, Kind.RESULT, "", link=link, fixed=kind in _FIXED)
    if role == "tool":
        failed = item.get("status") == "failed"
        yield from _result_parts(blank._replace(call_id=call_id or item["id"], is_error=failed), item)
    elif kind == "reasoning":
        text = "\n".join(block["text"] for block in item.get("content") or item.get("summary") or ())
        tokens = blocks.encrypted_tokens(item.get("encrypted_content"))
        text = "" if tokens else text  # the model reads the ciphertext, not the summary
        yield blank._replace(kind=Kind.THINKING, text=text, encoded_tokens=tokens, atomic=True)
    elif call_id and kind != "mcp_call":
        key = _argument_key(item)
        editable = kind in ("function_call", "custom_tool_call") or key in ("action", "operation")
        name = item["name"] if kind == "function_call" else item.get("name") or kind.removesuffix("_call")
        text = blocks.as_text(item.get(key, {}))
        yield blank._replace(kind=Kind.CALL, text=text, tool=name, call_id=call_id, atomic=not editable)
    elif kind in _FIXED or ("content" not in item and ("id" in item or kind.endswith("_call"))):
        yield blocks.opaque_part(blank, item)._replace(atomic=True)
    else:
        raise TypeError(f"it has no role, and its type {kind!r} is not a Responses item")


def edited(item: Message, changes: Changes) -> Message:
    if role_of(item) == "assistant":
        key, text = _argument_key(item), changes[()] or ""
        old = item[key]
        if isinstance(old, dict):
            new = json.loads(text)
            cut = {name: new.get(name) for name in _LONG_ARGUMENTS if name in old}
            cut = {name: v if type(v) is type(old[name]) else old[name][:0] for name, v in cut.items()}
            return item | {key: old | cut}
        return item | {key: blocks.custom_input(old, text) if key == "input" else text}
    if item["type"] == "shell_call_output":
        output = [dict(command) for command in item["output"]]
        for (_, number, stream), new in changes.items():
            output[int(number)][stream] = REMOVED if new is None else new
        return item | {"output": output}
    key = _output_key(item)
    return item | {key: edited_content(item.get(key), (key,), changes) or REMOVED}


def continues_reply(previous: Message, item: Message) -> bool:
    """Whether two items in a row from the assistant came in one reply."""
    return is_item(previous) or ("type" in previous and is_item(item))


def reasoning_spans(items: Sequence[Message]) -> Iterator[tuple[range, range]]:
    """Each run of reasoning items, with the items that the model wrote after it."""
    end = 0
    for start in [at for at, item in enumerate(items) if item.get("type") == "reasoning"]:
        if start < end:
            continue
        middle = start
        while middle < len(items) and items[middle].get("type") == "reasoning":
            middle += 1
        end = middle
        while end < len(items) and _follows_reasoning(items[end]):
            end += 1
        yield range(start, middle), range(middle, end)


def stranded(items: Sequence[Message], gone: Container[int]) -> tuple[set[int], set[int]]:
    """The items that leave with those that are `gone`, and the items that lose their ids.

    The API rejects reasoning without the item that followed it, and an item's id without its reasoning.
    """
    leaving: set[int] = set()
    unlinked: set[int] = set()
    for reasoning, written in reasoning_spans(items):
        if any(at in gone for at in (*reasoning, *written[:1])):
            unlinked.update(at for at in written if items[at].get("type", "message") in _ID_IS_OPTIONAL)
            leaving.update(reasoning, (at for at in written if at not in unlinked))
    return leaving, unlinked


def _follows_reasoning(item: Message) -> bool:
    role = role_of(item) if is_item(item) else item["role"]
    return role == "assistant" and item.get("type") not in ("reasoning", "compaction")


def _result_parts(blank: Part, item: Message) -> Iterator[Part]:
    key = _output_key(item)
    if item["type"] == "shell_call_output":
        for number, command in enumerate(item[key]):
            failed = command.get("outcome", {}).get("exit_code") != 0
            for stream in ("stdout", "stderr") if command.get("stderr") else ("stdout",):
                text = blocks.as_text(command.get(stream, ""))
                yield blank._replace(place=(key, number, stream), text=text, is_error=failed)
        if not item[key]:
            yield blank._replace(atomic=True)
    elif isinstance(item.get(key), dict):
        yield blocks.block_part(blank._replace(place=(key,), atomic=True), item[key])
    elif item["type"] in ("tool_search_output", "mcp_approval_response"):
        yield blocks.opaque_part(blank, item)._replace(atomic=True)
    else:
        yield from content_parts(blank, item.get(key), (key,))


def _argument_key(item: Message) -> str:
    return next((key for key in _ARGUMENT_KEYS if item.get(key) is not None), "arguments")


def _output_key(item: Message) -> str:
    return "result" if item["type"] == "program_output" else "output"
