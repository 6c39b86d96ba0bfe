"""The session files of pi, and of the agents built on it."""

from functools import partial

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import as_blocks, readable
from contextlab.transcripts.source import Source
from contextlab.transcripts.thread import Record, Thread
from contextlab.transcripts.turns import take_reply

NAME = "pi"
NOTICES = ("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>", "[OpenClaw heartbeat poll]")


def recognises(record: Record) -> bool:
    return record.get("type") == "message" and isinstance(record.get("message"), dict)


def read(source: Source, thread: Thread) -> None:
    thread.feed(source.records, partial(_take, thread, {}))


def _take(thread: Thread, lines: dict[object, int], entry: Record) -> None:
    lines.setdefault(entry.get("id"), thread.line)
    message = entry.get("message") or entry
    kind, content = message.get("role") or entry["type"], message.get("content")
    if kind == "user" and readable(content).startswith(NOTICES):
        thread.add(HARNESS, readable(content))
    elif kind == "user":
        thread.user(map(readable, as_blocks(content)))
    elif kind == "assistant":
        thread.reply()
        take_reply(content, thread)
        usage = message.get("usage") or {}
        thread.usage(sum(usage.get(key) or 0 for key in ("input", "cacheRead", "cacheWrite")))
    elif kind == "toolResult":
        thread.result(message.get("toolCallId"), content)
    elif kind == "compaction":
        thread.compact(before=entry.get("tokensBefore"))
        thread.keep(lines.get(entry.get("firstKeptEntryId") or "", thread.line), thread.line)
        thread.summary(readable(entry.get("summary")))
    elif kind in ("custom_message", "branch_summary"):
        thread.add(HARNESS, readable(content or entry.get("summary")))
    elif kind == "bashExecution" and not message.get("excludeFromContext"):  # the user ran it
        thread.add(HARNESS, readable([message["command"], message.get("output")]))
    else:
        thread.skip(kind)
