"""Lists of OpenAI chat messages, Responses items or Anthropic messages, as sent or as logged."""

from collections.abc import Sequence
from functools import partial

from contextlab.context.messages import HARNESS, ROLES, from_harness
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Source
from contextlab.transcripts.thread import Record, Thread
from contextlab.transcripts.turns import take_item, take_labelled, take_reply, take_results

NAME = "OpenAI or Anthropic messages"
ITEM_TYPES = (
    "_call", "_output", "_list_tools", "_approval_request", "_approval_response", "reasoning", "compaction",
    "item_reference",
)  # fmt: skip
"""How the types of Responses items end."""


def recognises(record: Record) -> bool:
    is_message = isinstance(record.get("role"), str) and ("content" in record or "tool_calls" in record)
    return is_message or (_is_item(record) and "call_id" in record)


def is_request(records: Sequence[Record]) -> bool:
    """Whether the records are in a provider's own format, and not a log's variant of it."""
    return all(
        isinstance(record, dict)
        and (str(record.get("role")) in ROLES or _is_item(record))
        and "tool_call_ids" not in record
        for record in records
    )


def read(source: Source, thread: Thread) -> None:
    thread.add("system", readable([source.wrapper.get(key) for key in ("system", "instructions")]))
    thread.feed(source.records, partial(_take, thread))
    response = source.wrapper.get("response")
    if isinstance(response, dict) and "choices" in response:  # a logged call keeps its reply apart
        thread.feed(
            [(thread.line + 1, response)], lambda reply: _take(thread, reply["choices"][0]["message"])
        )


def _is_item(record: Record) -> bool:
    return "role" not in record and str(record.get("type")).endswith(ITEM_TYPES)


def _take(thread: Thread, message: Record) -> None:
    role, content = ROLES.get(str(message.get("role")).lower()), message.get("content")
    if message.get("is_demo") or message == from_harness(content):
        thread.add(HARNESS, readable(content))
    elif role == "assistant":
        _take_reply(thread, message)
    elif role == "user":
        thread.user_or_output(take_labelled(take_results(content, thread), thread))
    elif role == "tool":
        thread.result(message.get("tool_call_id") or (message.get("tool_call_ids") or [""])[0], content)
    elif role == "system":
        blocks = content if isinstance(content, list) else [content or ""]
        thread.add(
            "system", readable([block for block in blocks if isinstance(block, str) or "text" in block])
        )
    elif message.get("type") == "compaction":
        thread.starts_late |= not any(turn.role == "assistant" for turn in thread.turns)
        thread.compact()
    elif _is_item(message):
        take_item(message, thread)
    else:
        thread.skip(message.get("role") or message.get("type"))


def _take_reply(thread: Thread, message: Record) -> None:
    thread.reply()
    take_reply(message.get("content") or message.get("refusal"), thread)
    calls = message.get("tool_calls") or ()
    if message.get("function_call"):
        calls = [message["function_call"]]
    for call in calls:
        body = call.get("function") or call.get("custom") or call
        thread.call(call.get("id"), body.get("name"), body.get("arguments", body.get("input")))
    thread.in_command_loop |= "action" in message and not calls  # SWE-agent's copy of the command in the text
