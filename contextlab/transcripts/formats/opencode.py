"""opencode's session exports."""

from functools import partial

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Source
from contextlab.transcripts.thread import Record, Thread

NAME = "opencode"


def recognises(record: Record) -> bool:
    return "info" in record and "parts" in record


def read(source: Source, thread: Thread) -> None:
    thread.feed(source.records, partial(_take, thread, {}))


def _take(thread: Thread, lines: dict[str, int], message: Record) -> None:
    info, parts = message["info"], message["parts"]
    lines[info.get("id", "")] = thread.line
    if info["role"] == "user":
        _take_user(thread, lines, parts)
    elif info.get("summary") is True:
        if not thread.compactions or thread.compactions[-1].summary:
            thread.compact()
        thread.summary(readable([part["text"] for part in parts if part["type"] == "text"]))
    else:
        _take_reply(thread, parts)
        tokens = info.get("tokens") or {}
        thread.usage(tokens.get("input", 0) + sum(tokens.get("cache", {}).values()))


def _take_user(thread: Thread, lines: dict[str, int], parts: list[Record]) -> None:
    typed = []
    for part in parts:
        kind = part["type"]
        if kind == "text" and part.get("synthetic"):
            thread.add(HARNESS, readable(part["text"]))
        elif kind == "text" and not part.get("ignored"):
            typed.append(readable(part["text"]))
        elif kind == "subtask":
            typed.append(readable(part["prompt"]))
        elif kind == "file":
            typed.append("[file]")
        elif kind == "compaction":
            thread.compact("auto" if part.get("auto") else "manual")
            if part.get("tail_start_id") in lines:
                thread.keep(lines[part["tail_start_id"]], thread.line)
        else:
            thread.skip(kind)
    thread.user(typed)


def _take_reply(thread: Thread, parts: list[Record]) -> None:
    for part in parts:
        kind = part["type"]
        if kind == "text":
            thread.say(readable(part["text"]))
        elif kind == "tool":
            state = part["state"]
            thread.call(part["callID"], part["tool"], state.get("input"))
            if "output" in state or "error" in state:
                thread.result(part["callID"], [state.get("output"), state.get("error")])
        elif kind == "step-finish":
            thread.reply()
        else:
            thread.skip(kind)
    thread.reply()
