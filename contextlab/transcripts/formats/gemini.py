"""Gemini CLI's session files, as one document or as JSON Lines."""

from functools import partial
from typing import Any

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Conversation
from contextlab.transcripts.thread import Record, Thread

NAME = "Gemini CLI"
REFERENCED_FILES = "--- Content from referenced files ---"


def recognises(record: Record) -> bool:
    return record.get("type") in ("user", "gemini") and "content" in record


def read(conversation: Conversation, thread: Thread) -> None:
    newest: dict[object, tuple[int, Record]] = {}

    def collect(record: Record) -> None:
        """A message is written again under its id as it grows; the last one wins."""
        for message in [record] if "type" in record else record.get("$set", {}).get("messages", ()):
            newest[message.get("id") or len(newest)] = thread.line, message
        if "type" not in record:
            thread.skip("metadata")

    thread.feed(conversation.records, collect)
    thread.feed(newest.values(), partial(_take, thread))


def _take(thread: Thread, message: Record) -> None:
    content = message.get("content")
    parts = content if isinstance(content, list) else [content]
    # Calls and results can also be among the parts; `toolCalls` has them all.
    words = [part for part in parts if not isinstance(part, dict) or _is_words(part)]
    if message["type"] == "user":
        typed, mark, files = readable(words).partition(REFERENCED_FILES)
        thread.add(HARNESS, mark + files)
        thread.user([typed])
    elif message["type"] == "gemini":
        thread.reply()
        thread.say(readable(words))
        for call in message.get("toolCalls") or ():
            thread.call(call.get("id"), call.get("name"), call.get("args"))
            if result := call.get("result"):
                thread.result(
                    call.get("id"), list(map(_output, result if isinstance(result, list) else [result]))
                )
    else:
        thread.skip(message["type"])


def _is_words(part: Record) -> bool:
    return not (part.get("thought") or "functionCall" in part or "functionResponse" in part)


def _output(part: Any) -> Any:
    if not (isinstance(part, dict) and "functionResponse" in part):
        return part
    response = part["functionResponse"].get("response") or {}
    return [response[key] for key in ("output", "error") if key in response] or response
