"""An item as lines that can be quoted, each with where it is from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Any

from contextlab.retention import notes
from contextlab.retention.alarms import plain_log
from contextlab.retention.calls import PATCHED_FILE, Effect, arguments_of, strings_in
from contextlab.retention.item import Item, ItemKind

MAX_LINE_CHARS = 400
_NUMBERED = re.compile(r"\n *(\d{1,7})(?:[\t→]|[:|] ?)")
_DIFF_FILE = re.compile(r"^diff --git \S+ (?:b/)?(\S+)$", re.MULTILINE)
_PIECE = re.compile(r".{60,300}?(?:[.!?] |[}\]], ?|。)|.{60,300}(?:, | )|.{1,300}", re.DOTALL)
_GAP = re.compile(rf"{notes.GAP}(?: \d+| \(\w+\))?")


class Origin(IntEnum):
    USER = 0
    AGENT = 1
    CALL = 2
    WRITTEN = 3
    REMOVED = 4
    FILE = 5
    OUTPUT = 6
    PLAN = 7


@dataclass(slots=True, eq=False)
class Source:
    """Consecutive lines with one origin and one heading. A patch or a diff has a source for each file."""

    item: Item
    origin: Origin
    heading: str
    lines: list[str]
    file: str = ""
    first_number: int = 0
    """The file's own number for the first line, where the text gave one."""


def sources_of(item: Item) -> list[Source]:
    if item.kind in (ItemKind.THINKING, ItemKind.ATTACHMENT, ItemKind.NOISE):
        return []
    if item.kind is ItemKind.CALL:
        return list(_of_call(item))
    if item.noted:
        return list(_of_notes(item))
    if item.role in ("user", "system") and item.kind is not ItemKind.DOCUMENT:
        return [Source(item, Origin.USER, item.heading, lines_of(item.text))]
    if item.role == "assistant" and item.kind is not ItemKind.DOCUMENT:
        return [Source(item, Origin.AGENT, item.heading, lines_of(item.text))]
    if item.kind is ItemKind.FILE and len(item.call.files) == 1:
        return [_of_file(item)]
    if "diff --git " in item.text and len(pieces := _DIFF_FILE.split(plain_log(item.text))) > 1:
        return [Source(item, Origin.OUTPUT, item.heading, lines_of(pieces[0]))] + [
            Source(
                item, Origin.OUTPUT, notes.heading(ItemKind.DOCUMENT, f"diff of {path}"), lines_of(text), path
            )
            for path, text in zip(pieces[1::2], pieces[2::2], strict=True)
        ]
    origin = {ItemKind.PLAN: Origin.PLAN, ItemKind.ANSWER: Origin.USER}.get(item.kind, Origin.OUTPUT)
    return [Source(item, origin, item.heading, lines_of(plain_log(item.text)))]


def lines_of(text: str) -> list[str]:
    """Long lines are cut at the end of a sentence or record, and line breaks that JSON escaped are undone."""
    lines = text.split("\n")
    if len(text) <= MAX_LINE_CHARS or max(map(len, lines)) <= MAX_LINE_CHARS:
        return lines
    return list(
        chain.from_iterable(_pieces(line) if len(line) > MAX_LINE_CHARS else (line,) for line in lines)
    )


def _pieces(line: str) -> list[str]:
    if line.count("\\n") > 2:
        return lines_of(line.replace("\\n", "\n").replace("\\t", "\t").replace('\\"', '"'))
    return _PIECE.findall(line)


def _of_file(item: Item) -> Source:
    text = f"\n{item.text}"
    source = Source(item, Origin.FILE, item.heading, [], item.call.files[0])
    numbered = _NUMBERED.search(text, 0, 600)
    if numbered:
        text, count = _NUMBERED.subn("\n", text[numbered.start() :])
        numbered = numbered if count * 2 > text.count("\n") else None
    source.lines = lines_of(text[1:] if numbered else item.text)
    if numbered and len(source.lines) == text.count("\n"):
        source.first_number = int(numbered[1])
    return source


def _of_notes(item: Item) -> Iterator[Source]:
    lines = item.text.rstrip("\n").split("\n")[1:]
    if item.kind is ItemKind.NAMES:
        yield Source(item, Origin.REMOVED, "", lines)
    else:
        origins = {ItemKind.FILE: Origin.FILE, ItemKind.EDIT: Origin.WRITTEN, ItemKind.PLAN: Origin.PLAN}
        kept = [notes.GAP if _GAP.fullmatch(line) else line for line in lines]
        yield Source(
            item, origins.get(item.kind, Origin.OUTPUT), item.heading, kept, "".join(item.call.files)
        )


def _of_call(item: Item) -> Iterator[Source]:
    call, fields = item.call, arguments_of(item.text)
    heading, file = item.heading, call.files[0] if len(call.files) == 1 else ""
    if call.effect not in (Effect.EDITS, Effect.WRITES):
        origin = Origin.PLAN if call.effect in (Effect.PLANS, Effect.LISTS_STEPS) else Origin.CALL
        yield Source(item, origin, heading, _lines_in(strings_in(fields)), file)
        return
    old = _lines_in(_old_texts(fields))
    text = "\n".join(strings_in(fields))
    pieces = PATCHED_FILE.split(text)
    for path, patch in zip(pieces[1::2], pieces[2::2], strict=True):
        rows = [row for row in lines_of(patch) if not row.startswith("*** ")]
        new = [notes.GAP if row[:2] == "@@" else row[1:] for row in rows if row[:1] != "-"]
        yield from _of_edit(item, path, [row[1:] for row in rows if row[:1] == "-"], new)
    if len(pieces) == 1:
        gone = set(_old_texts(fields)) | {file}
        yield from _of_edit(
            item, file, old, _lines_in([one for one in strings_in(fields) if one not in gone])
        )


def _of_edit(item: Item, path: str, old: list[str], new: list[str]) -> Iterator[Source]:
    # The call's own heading says so if it failed.
    applied = path and item.heading.startswith(
        (f"[{notes.LABELS[ItemKind.EDIT]}", f"[{notes.LABELS[ItemKind.DOCUMENT]}")
    )
    heading = notes.heading(ItemKind.EDIT, path) if applied else item.heading
    staying = set(map(str.strip, new))
    yield Source(item, Origin.CALL, heading, [path], path)
    yield Source(
        item,
        Origin.REMOVED if applied else Origin.CALL,
        heading,
        [line for line in old if line.strip() not in staying],
        path,
    )
    yield Source(item, Origin.WRITTEN, heading, new, path)


def _old_texts(fields: dict[str, Any]) -> list[str]:
    """The texts that an edit, or each of a list of edits, replaces."""
    edits = [fields, *(edit for value in fields.values() if isinstance(value, list) for edit in value)]
    return [
        text
        for edit in edits
        if isinstance(edit, dict)
        for name, text in edit.items()
        if isinstance(text, str) and name.lower().startswith(("old", "search"))
    ]


def _lines_in(texts: Sequence[str]) -> list[str]:
    return lines_of("\n".join(texts))
