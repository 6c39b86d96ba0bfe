"""The words that stand where part of a call or a result was removed."""

import json
import re
from typing import Any

from contextlab.context.memo import remembered
from contextlab.context.messages import Kind, Part
from contextlab.context.store import POINTER, Store, pointer_to
from contextlab.retention.calls import arguments_of
from contextlab.retention.item import Item, Recoverability
from contextlab.retention.notes import CUT

REPEAT = "repeat the call for all"
SMALLER = "too large to show whole, so ask for a smaller part"
GONE = "the rest is gone"
MAX_ARGUMENT_CHARS = 240
COMMAND_START_CHARS = 100
_HEADER = re.compile(r"\[cut; [^\]\n]{1,120}\](?:\n|$)")


def header(item: Item, part: Part, store: Store | None, unseen: bool = False) -> str:
    """How the rest of a shortened item can be had. It says so when there is no way."""
    if part.kind in (Kind.IMAGE, Kind.MEDIA):
        return f"[{'an image' if part.kind is Kind.IMAGE else 'a file'} was removed]"
    ways = []
    if reason := item.obsolete or item.superseded:
        ways.append(reason)
    elif item.recoverability is Recoverability.SOURCE:
        # The same call would be cut in the same way again.
        ways.append(SMALLER if unseen else REPEAT)
    # A source can change or vanish, so even what is refetchable gets a pointer where there is a store.
    if pointer := pointer_in(part.text, store) or (store and pointer_to(part.text)):
        ways.append(f"recall {pointer}")
    mark = f"{CUT}{', or '.join(ways) or GONE}]"
    return f"[a {part.tool} block] {mark}" if part.kind is Kind.OPAQUE else mark


def without_header(text: str) -> str:
    found = _HEADER.match(text)
    return text[found.end() :] if found else text


def pointer_in(text: str, store: Store | None) -> str | None:
    """The pointer in the header that an earlier compaction gave the text. Any output can imitate one."""
    found = _HEADER.match(text)
    pointer = found and POINTER.search(found[0])
    return pointer[0] if pointer and (store is None or pointer[0] in store) else None


@remembered
def short_call(arguments: str) -> str:
    """The arguments with a label in the place of each bulky value. Every value keeps its type."""
    if len(arguments) <= 2 * MAX_ARGUMENT_CHARS:
        return arguments
    return json.dumps(_shortened("input", arguments_of(arguments), 4), ensure_ascii=False)


def _shortened(name: str, value: Any, depth: int) -> Any:
    if isinstance(value, str) and len(value) > MAX_ARGUMENT_CHARS:
        lines = value.count("\n") + 1
        size = f"{lines} lines" if lines > 1 else f"{len(value)} characters"
        start = value[:COMMAND_START_CHARS].partition("\n")[0] + " " if name in ("command", "cmd") else ""
        return f"{start}[{name}: {size} removed by compaction]"
    if isinstance(value, dict):
        return {key: _shortened(key, inner, depth - 1) for key, inner in value.items()} if depth else {}
    if isinstance(value, list):
        return [_shortened(name, inner, depth - 1) for inner in value] if depth else []
    return value
