"""Codex CLI's rollout files."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import as_blocks, readable
from contextlab.transcripts.source import Source, source_in
from contextlab.transcripts.thread import Record, Thread
from contextlab.transcripts.turns import take_item

NAME = "Codex"
EDITOR_CONTEXT = ("# Context from my IDE setup:", "# Files mentioned by the user:")
REQUEST = "## My request for Codex:\n"
_IMAGE_LABEL = re.compile(r"</?image(?: name=[^>]*)?>")
_THREAD_ID = re.compile(r"[\w-]{1,64}")


def recognises(record: Record) -> bool:
    return "payload" in record and record.get("type") in ("session_meta", "response_item", "compacted")


def read(source: Source, thread: Thread) -> None:
    thread.feed(_with_history(source, thread, {source.path.resolve()}), partial(_take, thread))


def _with_history(source: Source, thread: Thread, seen: set[Path]) -> Iterator[tuple[int, Record]]:
    """A fork only points to its parent's records. They come next, under the line of the pointer."""
    for line, record in source.records:
        yield line, record
        match record:
            case {"payload": {"history_base": {"thread_id": str(id), "end_ordinal_exclusive": int(end)}}}:
                parent = _rollout_of(id, source.path)
                if not parent or parent in seen:
                    thread.starts_late = True
                    thread.skip("history in a missing parent session")
                    continue
                with parent.open("rb") as file:
                    earlier = source_in(file, None, thread.skipped)
                    for number, inherited in _with_history(earlier, thread, seen | {parent}):
                        ordinal = inherited.get("ordinal") if isinstance(inherited, dict) else None
                        if (ordinal if isinstance(ordinal, int) else number - 1) < end:
                            yield line, inherited


def _rollout_of(id: str, fork: Path) -> Path | None:
    """The session's file, beside the fork or under another date in the same `sessions` folder."""
    if not _THREAD_ID.fullmatch(id):
        return None
    name, folder = f"rollout-*{id}.jsonl", fork.resolve().parent
    found = list(folder.glob(name))
    if not found and folder.match("[0-9][0-9][0-9][0-9]/[0-9][0-9]/[0-9][0-9]"):
        found = list(folder.parents[2].glob(f"*/*/*/{name}"))
    return min(filter(Path.is_file, found), default=None)


def _take(thread: Thread, record: Record) -> None:
    kind, payload = record.get("type"), record.get("payload") or {}
    if kind == "response_item":
        _take_item(thread, payload)
    elif kind == "event_msg" and payload.get("type") == "token_count":
        usage = (payload.get("info") or {}).get("last_token_usage") or {}
        thread.usage(usage.get("input_tokens") or 0)
    elif kind == "session_meta" and not thread.turns:  # a fork repeats it
        prompt = payload.get("base_instructions")
        thread.add("system", readable(prompt.get("text") if isinstance(prompt, dict) else prompt))
    elif kind == "compacted":
        _take_compaction(thread, payload)
    else:
        thread.skip(kind)


def _take_item(thread: Thread, item: Record) -> None:
    if item["type"] == "message":
        _take_message(thread, item["role"], item["content"])
    else:
        take_item(item, thread)


def _take_message(thread: Thread, role: str, content: Any) -> None:
    thread.reply()
    if role == "assistant":
        thread.say(readable(content))
    elif role == "user":
        texts = map(readable, as_blocks(content))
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
    last = thread.turns[-1] if thread.turns else None
    if last and last.role == "assistant" and not last.calls and summary.endswith("\n".join(last.texts)):
        last.texts.clear()  # the reply in which the model wrote the summary
    history = Thread()
    for item in items:
        if item.get("type") == "message" and not (summary and readable(item["content"]).endswith(summary)):
            _take_item(history, item)
    thread.compact()
    thread.amend(kept=history.finish(NAME, "record").messages)
    thread.summary(summary)
