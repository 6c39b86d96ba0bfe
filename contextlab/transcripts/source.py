"""A file of JSON or JSON Lines as the numbered records of one conversation."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from contextlab.context.files import MEGABYTE
from contextlab.transcripts.thread import Record, Records

VALUE_LIMIT_MB = 250
"""For one line or one JSON document, which must be in memory whole."""
LIST_KEYS = ("messages", "history", "steps", "traj", "input")
_decode = json.JSONDecoder(strict=False).raw_decode
_skip_space: Callable[[str, int], Any] = json.decoder.WHITESPACE.match  # type: ignore[attr-defined]


class Unreadable(Exception):
    """Why a file is refused. The caller knows its name."""


@dataclass(frozen=True)
class Source:
    records: Records
    unit: str
    wrapper: Record
    """The object that holds the list of records; empty for a bare list."""
    path: Path


def source_in(file: BinaryIO, index: int | None, skipped: Counter[str]) -> Source:
    values, path = _values(file, skipped), Path(file.name)
    first = next(values, None)
    if first is None:
        raise Unreadable("it is empty.")
    value = first[1]
    if isinstance(value, list) and value and _is_conversation(value[0]):
        found: Iterable[Any] = chain(value, (later for _, later in values))
    elif _is_conversation(value):
        found = chain([value], (later for _, later in values))
    else:
        _choose([None], index)
        return Source(chain([first], values), "line", {}, path)
    chosen = _choose(_conversations(found, skipped), index)
    if isinstance(chosen, list):
        return Source(enumerate(chosen, 1), "record", {}, path)
    return Source(enumerate(_list_in(chosen) or (), 1), "record", chosen, path)


def _list_in(wrapper: Record) -> list[Any] | None:
    return next((wrapper[key] for key in LIST_KEYS if isinstance(wrapper.get(key), list)), None)


def _is_conversation(value: Any) -> bool:
    if isinstance(value, dict):
        return "role" not in value and _list_in(value) is not None
    return isinstance(value, list)


def _conversations(values: Iterable[Any], skipped: Counter[str]) -> Iterator[Any]:
    for value in values:
        if _is_conversation(value):
            yield value
        else:
            skipped["value beside the conversation"] += 1


def _choose(conversations: Iterable[Any], index: int | None) -> Any:
    count, chosen = 0, None
    for count, conversation in enumerate(conversations, 1):
        if count - 1 == (index or 0):
            chosen = conversation
    if index is None and count > 1:
        raise Unreadable(f"it holds {count} conversations. Pick one with --index, from 0 to {count - 1}.")
    if not 0 <= (index or 0) < count:
        held = f"{count} conversations, numbered from 0" if count > 1 else "one conversation, number 0"
        raise Unreadable(f"--index {index} is out of range: it holds {held}.")
    return chosen


def _values(file: BinaryIO, skipped: Counter[str]) -> Iterator[tuple[int, Any]]:
    """Each JSON value with its line. If the first line is no whole value, the file is one document."""
    limit, number, started = VALUE_LIMIT_MB * MEGABYTE, 0, False
    while line := file.readline(limit + 1):
        number += 1
        if len(line) > limit:
            raise Unreadable(f"line {number} is longer than the limit of {VALUE_LIMIT_MB} MB.")
        try:
            values = _parse(line)
        except ValueError as error:
            if not started:
                values = _parse_document(line, file, number)
            elif any(later.strip() for later in iter(lambda: file.readline(limit), b"")):
                raise Unreadable(f"{_cause(error, number)}. Repair or delete that line.") from None
            else:
                skipped["half-written last line"] += 1
                return
        for value in values:
            started = True
            yield number, value


def _parse_document(first: bytes, file: BinaryIO, number: int) -> list[Any]:
    if first.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Unreadable("it is UTF-16 text. Save it as UTF-8.")
    if not first.lstrip(b"\xef\xbb\xbf \t").startswith((b"[", b"{")):
        raise Unreadable("not a transcript: it is neither JSON nor JSON Lines.")
    whole = bytearray(first)
    while chunk := file.read(MEGABYTE):
        whole += chunk
        if len(whole) > VALUE_LIMIT_MB * MEGABYTE:
            raise Unreadable(f"larger than the limit of {VALUE_LIMIT_MB} MB for one JSON document.")
    try:
        return _parse(whole)
    except ValueError as error:
        raise Unreadable(f"{_cause(error, number)}. Is the file whole, and a transcript?") from None


def _parse(data: bytes | bytearray) -> list[Any]:
    """The values in `data`. Two writers can leave two on one line."""
    text = data.decode()
    values, at = [], _skip_space(text, text.startswith("\ufeff")).end()
    while at < len(text):
        value, at = _decode(text, at)
        values.append(value)
        at = _skip_space(text, at).end()
    return values


def _cause(error: ValueError, first_line: int) -> str:
    if isinstance(error, UnicodeDecodeError):
        line = first_line + error.object.count(b"\n", 0, error.start)
        return f"line {line} is not UTF-8 text"
    if isinstance(error, json.JSONDecodeError):
        line = first_line + error.doc.rstrip().count("\n", 0, error.pos)
        return f"line {line} is not JSON ({error.msg.removesuffix(' at').lower()})"
    return f"line {first_line} starts a value with a number too long to read"
