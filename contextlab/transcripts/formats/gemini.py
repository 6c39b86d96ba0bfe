"""Gemini CLI's session files, as one document or as JSON Lines."""

from typing import Any

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import as_blocks, readable
from contextlab.transcripts.source import Source
from contextlab.transcripts.thread import Record, Thread

NAME = "Gemini CLI"
REFERENCED_FILES = "--- Content from referenced files ---"
SNAPSHOT = "<state_snapshot>"
ACKNOWLEDGEMENT = "Got it. Thanks for the additional context!"


def recognises(record: Record) -> bool:
    return record.get("type") in ("user", "gemini") and "content" in record


def read(source: Source, thread: Thread) -> None:
    history = _History(thread)
    thread.feed(source.records, history.collect)
    thread.feed(history.newest.values(), history.take)


class _History:
    """The file is a log of edits to a list of messages, so it is collected whole before any is taken."""

    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.newest: dict[object, tuple[int, Record]] = {}
        """A message is written again under its id as it grows; the last one wins."""
        self.in_context: dict[object, Record] = {}
        self.copies: set[object] = set()
        self.kept: dict[object, list[Record]] = {}
        """By the id of a snapshot, what stayed in the context beside it."""

    def collect(self, record: Record) -> None:
        rewritten = record.get("$set", {}).get("messages", ())
        removed = record.get("$patch", {}).get("removeIds", ())
        if rewritten:
            self.in_context.clear()
        for message in [record] if "type" in record else rewritten:
            id = message.get("id") or len(self.newest)
            self.in_context[id] = message
            if id not in self.copies:
                self.newest[id] = self.thread.line, message
        for id in removed:
            self.in_context.pop(id, None)
        if rewritten or removed:
            self._close_compaction()
        if "type" not in record:
            self.thread.skip("metadata")

    def take(self, message: Record) -> None:
        if _is_snapshot(message):
            kept = Thread()
            for one in self.kept.get(message.get("id"), ()):
                _take(kept, one, is_copy=one.get("id") in self.copies)
            self.thread.compact()
            self.thread.amend(kept=kept.finish(NAME, "record").messages)
            self.thread.summary(_words(message))
        else:
            _take(self.thread, message)

    def _close_compaction(self) -> None:
        """Between a snapshot and the edit that removes the old turns, those that stay are written again."""
        since: list[object] = []
        for id, (_, message) in reversed(self.newest.items()):
            if message.get("tokens") or id in self.kept:  # a real reply, so no compaction is under way
                return
            if _is_snapshot(message):
                self.kept[id] = [one for one in self.in_context.values() if not _is_snapshot(one)]
                break
            since.append(id)
        else:
            return
        self.copies.update(since)
        for id in since:
            del self.newest[id]


def _take(thread: Thread, message: Record, is_copy: bool = False) -> None:
    text, calls = _words(message), message.get("toolCalls") or ()
    # Calls and results can also be among the parts. `toolCalls` has them all, except in a copy.
    blocks = as_blocks(message.get("content")) if is_copy and not calls else []
    parts = [part for part in blocks if isinstance(part, dict)]
    if message["type"] == "user":
        for part in parts:
            if "functionResponse" in part:
                thread.result(part["functionResponse"].get("id"), _output(part))
        typed, mark, files = text.partition(REFERENCED_FILES)
        thread.add(HARNESS, mark + files)
        thread.user([typed])
    elif message["type"] != "gemini":
        thread.skip(message["type"])
    elif text != ACKNOWLEDGEMENT:
        thread.reply()
        thread.say(text)
        for call in calls or [part["functionCall"] for part in parts if "functionCall" in part]:
            thread.call(call.get("id"), call.get("name"), call.get("args"))
            if result := call.get("result"):
                thread.result(call.get("id"), list(map(_output, as_blocks(result))))
        thread.usage((message.get("tokens") or {}).get("input"))


def _is_snapshot(message: Record) -> bool:
    text = _words(message) if message.get("type") == "user" else ""
    return SNAPSHOT in text and text.lstrip().startswith(("<", "```"))


def _words(message: Record) -> str:
    parts = as_blocks(message.get("content"))
    return readable([part for part in parts if not isinstance(part, dict) or _is_words(part)])


def _is_words(part: Record) -> bool:
    return not (part.get("thought") or "functionCall" in part or "functionResponse" in part)


def _output(part: Any) -> Any:
    if not (isinstance(part, dict) and "functionResponse" in part):
        return part
    response = part["functionResponse"].get("response") or {}
    return [response[key] for key in ("output", "error") if key in response] or response
