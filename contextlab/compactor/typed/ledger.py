"""The ledger of a compaction. Agent loops seldom read it, so it is made when first asked for."""

from collections import UserList
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from contextlab.compactor.protocol import LedgerEntry
from contextlab.compactor.typed.marks import split_header
from contextlab.compactor.typed.plan import Plan
from contextlab.compactor.typed.rendering import stand_in
from contextlab.retention.item import Item, ItemKind, RetentionClass

_CONSULTED = {
    RetentionClass.DISCARDABLE: ("relevance", "volatility"),
    RetentionClass.PIN: ("relevance", "exactness", "authority"),
    RetentionClass.REFETCHABLE: ("relevance", "exactness", "recoverability", "cost"),
    RetentionClass.EXTERNALIZABLE: ("relevance", "exactness", "recoverability", "cost"),
    RetentionClass.COMPRESSIBLE: ("relevance", "exactness", "recoverability", "cost"),
}


class Ledger(UserList[LedgerEntry]):
    def __init__(self, entries: Iterable[LedgerEntry] | Callable[[], Iterable[LedgerEntry]] = ()) -> None:
        self._entries = entries

    @cached_property
    def data(self) -> list[LedgerEntry]:  # type: ignore[override]
        return list(self._entries() if callable(self._entries) else self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.data,)


def kept(item: Item, reason: str) -> LedgerEntry:
    return _entry(item, "kept", f"pinned: {item.pinned}" if item.pinned else reason, item.tokens)


def entries_of(plan: Plan, pointers: Mapping[int, str]) -> list[LedgerEntry]:
    return [_fate(plan, item, pointers.get(item.part)) for item in plan.items]


def _fate(plan: Plan, item: Item, pointer: str | None) -> LedgerEntry:
    if plan.is_whole(item):
        return kept(item, plan.reasons[item.position])
    if item.position in plan.forms:
        text = stand_in(plan, item)
        actions = {RetentionClass.REFETCHABLE: "referenced", RetentionClass.COMPRESSIBLE: "compressed"}
        action = actions.get(item.retention_class, "externalised" if split_header(text)[1] else "compressed")
        return _entry(item, action, plan.reasons[item.position], plan.counter.text(text), pointer, text)
    if item.kind is ItemKind.THINKING:
        return _entry(item, "discarded", "thinking is signed over the context that it followed", 0)
    if item.kind is ItemKind.FILE and item.scope and item.scope[0] in plan.files and not item.obsolete:
        path = item.scope[0]
        return _entry(item, "referenced", "it can be read again", plan.counter.text(path), pointer, path)
    if item.obsolete:
        return _entry(item, "discarded", item.obsolete, 0, pointer)
    if pointer:
        return _entry(item, "externalised", "no room; it is in the store", 0, pointer)
    repeatable = item.retention_class is RetentionClass.REFETCHABLE
    return _entry(item, "evicted", "no room" if repeatable else "no room, and it cannot be fetched again", 0)


def _entry(
    item: Item, action: str, reason: str, after: int, pointer: str | None = None, text: str = ""
) -> LedgerEntry:
    kind = item.retention_class
    return LedgerEntry(
        item.text, item.role, kind, action, reason, _CONSULTED[kind], item.tokens, after, pointer, text
    )
