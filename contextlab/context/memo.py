"""Remembering work on texts: an agent's history is read at every turn, and only its end is new."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
MAX_CHARACTERS = 16_000_000
ENTRY_CHARACTERS = 200  # what an entry costs beyond its text
_memos: list[dict[Hashable, Any]] = []


def remembered(work: Function) -> Function:
    """Cache a function of a text. `lru_cache` would count entries, and one can be megabytes."""
    known: dict[Hashable, Any] = {}
    _memos.append(known)
    held = 0

    @wraps(work)
    def recalled(*arguments: Any) -> Any:
        nonlocal held
        result = known.get(arguments)
        if result is None:
            if held > MAX_CHARACTERS or not known:
                known.clear()
                held = 0
            held += len(arguments[0]) + ENTRY_CHARACTERS
            result = known[arguments] = work(*arguments)
        return result

    return cast(Function, recalled)


def forget() -> None:
    for known in _memos:
        known.clear()
