"""Reading a transcript in any of the formats."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from contextlab.context.errors import ContextLabError, check_type
from contextlab.context.files import MEGABYTE
from contextlab.context.messages import Message
from contextlab.transcripts.content import MAX_DEPTH, check_depth
from contextlab.transcripts.formats import atif, chat, claude_code, codex, copilot, gemini, opencode, pi
from contextlab.transcripts.source import Source, Unreadable, source_in
from contextlab.transcripts.thread import UNKNOWN, Thread
from contextlab.transcripts.transcript import Transcript

# Each has NAME, `recognises(record)` and `read(conversation, thread)`.
FORMATS = (claude_code, codex, pi, copilot, chat, gemini, opencode, atif)
FILE_LIMIT_MB = 2000
RECOGNISED_WITHIN_RECORDS = 5000
MIN_UNREAD_CALLS = 3
"""Fewer calls or results than this go unread in any file that was cut at its ends."""
_TOOL_RECORD = re.compile("tool|call|function", re.IGNORECASE)


@dataclass(frozen=True)
class StoredRequest:
    """Messages to compact, and the request body that they came in, if any."""

    messages: list[Message]
    skipped: Mapping[str, int]
    """What of the file is not among the messages, counted by kind."""
    body: dict[str, Any] | None = None

    def with_messages(self, messages: list[Message]) -> list[Message] | dict[str, Any]:
        """What the file held, with `messages` in the place of its own."""
        if self.body is None:
            return messages
        return self.body | {"messages" if "messages" in self.body else "input": messages}


def read_transcript(path: str | Path, index: int | None = None) -> Transcript:
    """The main thread of the session in `path`. `index` picks one of several conversations, from 0."""
    check_type("transcript", path, str | PathLike, "a path")
    with _opened(Path(path), index) as (format, source, thread):
        return _transcript(format, source, thread)


def read_request(path: str | Path, index: int | None = None) -> StoredRequest:
    """An OpenAI or Anthropic list or request body as it stands; any other file as a transcript."""
    with _opened(Path(path), index) as (format, source, thread):
        wrapper = source.wrapper
        if format is chat and (not wrapper or wrapper.keys() & {"messages", "input"}):
            source = replace(source, records=list(source.records))
            messages = [record for _, record in source.records]
            if chat.is_request(messages):
                check_depth(wrapper or messages)
                return StoredRequest(messages, dict(thread.skipped), wrapper or None)
        transcript = _transcript(format, source, thread)
        return StoredRequest(transcript.messages, transcript.skipped)


def _transcript(format: ModuleType, source: Source, thread: Thread) -> Transcript:
    format.read(source, thread)
    transcript = thread.finish(format.NAME, source.unit)
    if not transcript.messages:
        raise Unreadable(f"it looks like {format.NAME}, but holds no message.")
    _check_calls_were_read(thread, format.NAME)
    return transcript


def _check_calls_were_read(thread: Thread, format: str) -> None:
    """A file that only resembles a format would pass for a session in which little happened."""
    calls = [call for turn in thread.turns for call in turn.calls]
    # The last turn's calls may still be running, and a call with no id is one that the provider ran.
    unanswered = [
        call for turn in thread.turns[:-1] for call in turn.calls if call.id and call.result is None
    ]
    unknown = sum(count for kind, count in thread.skipped.items() if _TOOL_RECORD.search(kind))
    unread = {
        "calls have no result": len(unanswered),
        "results have no call": sum(call.name == UNKNOWN for call in calls),
        "tool records are of an unknown kind": 0 if calls else unknown,
    }
    paired = sum(call.result is not None and call.name != UNKNOWN for call in calls)
    for cause, count in unread.items():
        if count >= MIN_UNREAD_CALLS and count > paired:
            raise Unreadable(
                f"it looks like {format}, but most of its tool use would go unread: "
                f"{count:,} {cause}, and {paired:,} were paired."
            )


@contextmanager
def _opened(path: Path, index: int | None) -> Iterator[tuple[ModuleType, Source, Thread]]:
    thread = Thread()
    try:
        if path.stat().st_size > FILE_LIMIT_MB * MEGABYTE:
            raise Unreadable(f"larger than the limit of {FILE_LIMIT_MB:,} MB.")
        with path.open("rb", buffering=1 << 16) as file:
            yield *_recognise(source_in(file, index, thread.skipped)), thread
    except Unreadable as error:
        raise ContextLabError(f"{path}: {error}") from None
    except RecursionError:
        raise ContextLabError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels.") from None
    except OSError as error:
        raise ContextLabError(f"{path}: {error.strerror}.") from None


def _recognise(source: Source) -> tuple[ModuleType, Source]:
    records, head = iter(source.records), []
    for number, record in islice(records, RECOGNISED_WITHIN_RECORDS):
        head.append((number, record))
        for format in FORMATS:
            if isinstance(record, dict) and format.recognises(record):
                return format, replace(source, records=chain(head, records))
    raise Unreadable(f"not a transcript. The formats are: {', '.join(format.NAME for format in FORMATS)}.")
