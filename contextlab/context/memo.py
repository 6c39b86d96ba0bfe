"""Remembering work on texts: an agent's history is read at every turn, and only its end is new."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
MAX_CHARACTERS = 16_000_000
ENTRY_CHARACTERS = 200  # what an entry costs beyond its text
_memos: list[Any] = []


def remembered(work: Function) -> Function:
    """Cache a function of a text. `lru_cache` would count entries, and one can be megabytes."""
    held = 0

    @cache
    @wraps(work)
    def recalled(*arguments: Any) -> Any:
        nonlocal held
        if held > MAX_CHARACTERS:
            recalled.cache_clear()
            held = 0
        held += len(arguments[0]) + ENTRY_CHARACTERS
        return work(*arguments)

    _memos.append(recalled)
    return cast(Function, recalled)


def forget() -> None:
    for memo in _memos:
        memo.cache_clear()
