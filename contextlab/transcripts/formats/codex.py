"""Codex CLI's rollout files."""

import json
import re
from functools import partial
from typing import Any

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Conversation
from contextlab.transcripts.thread import Record, Thread

NAME = "Codex"
EDITOR_CONTEXT = ("# Context from my IDE setup:", "# Files mentioned by the user:")
REQUEST = "## My request for Codex:\n"
_IMAGE_LABEL = re.compile(r"</?image(?: name=[^>]*)?>")


def recognises(record: Record) -> bool:
    return "payload" in record and record.get("type") in ("session_meta", "response_item", "compacted")


def read(conversation: Conversation, thread: Thread) -> None:
    thread.feed(conversation.records, partial(_take, thread))


def _take(thread: Thread, record: Record) -> None:
    kind, payload = record.get("type"), record.get("payload") or {}
    if kind == "response_item":
        _take_item(thread, payload)
    elif kind == "event_msg" and payload.get("type") == "token_count":
        usage = (payload.get("info") or {}).get("last_token_usage") or {}
        thread.usage(usage.get("input_tokens") or 0)
    elif kind == "session_meta" and not thread.turns:  # a fork repeats it
        thread.add("system", readable(payload.get("base_instructions")))
    elif kind == "compacted":
        _take_compaction(thread, payload)
    else:
        thread.skip(kind)


def _take_item(thread: Thread, item: Record) -> None:
    kind = item["type"]
    if kind == "message":
        _take_message(thread, item["role"], item["content"])
    elif kind.endswith("_call"):
        arguments = item.get("arguments") or item.get("input") or item.get("action")
        thread.call(item.get("call_id"), item.get("name") or kind.removesuffix("_call"), arguments)
        if "call_id" not in item:  # the provider ran it, and keeps the result to itself
            thread.reply()
    elif kind.endswith("_output"):
        thread.result(item["call_id"], _unwrapped(item.get("output", item.get("tools"))))
        thread.reply()
    elif kind == "agent_message":  # from another agent
        thread.add(HARNESS, readable(item.get("content")))
    else:
        thread.skip(kind)


def _take_message(thread: Thread, role: str, content: Any) -> None:
    thread.reply()
    if role == "assistant":
        thread.say(readable(content))
    elif role == "user":
        texts = map(readable, content if isinstance(content, list) else [content])
        thread.user(_without_editor(thread, text) for text in texts if not _IMAGE_LABEL.fullmatch(text))
    else:
        thread.add("system", readable(content))


def _without_editor(thread: Thread, text: str) -> str:
    """The editor's extension puts its open files and selection before the request."""
    if not text.lstrip().startswith(EDITOR_CONTEXT) or REQUEST not in text:
        return text
    context, _, request = text.rpartition(REQUEST)
    thread.add(HARNESS, context)
    return request


def _take_compaction(thread: Thread, payload: Record) -> None:
    items = payload.get("replacement_history") or ()
    is_encrypted = any(item.get("type", "").startswith("compaction") for item in items)
    summary = "" if is_encrypted else readable(payload.get("message"))
    history = Thread()
    for item in items:
        if item.get("type") == "message" and not (summary and readable(item["content"]).endswith(summary)):
            _take_item(history, item)
    thread.compact()
    thread.amend(kept=history.finish(NAME, "record").messages)
    thread.summary(summary)


def _unwrapped(output: Any) -> Any:
    """A command's output without the JSON that some tools put around it."""
    if not (isinstance(output, str) and output.startswith('{"output":')):
        return output
    try:
        wrapper = json.loads(output)
        code = wrapper["metadata"]["exit_code"]
    except (ValueError, KeyError, TypeError):
        return output
    return [f"Exit code: {code}" if code else "", wrapper["output"]]
