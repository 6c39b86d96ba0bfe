"""The ledger of a compaction. Agent loops seldom read it, so it is made when first asked for."""

from collections import UserList
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from contextlab.compactor.plan import Plan
from contextlab.compactor.protocol import LedgerEntry
from contextlab.compactor.writing import section_text, stand_in
from contextlab.retention.item import Item, ItemKind, RetentionClass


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


def entry_of(plan: Plan, item: Item, pointers: Mapping[int, str]) -> LedgerEntry:
    if plan.is_whole(item):
        return kept(item, plan.rows[item])
    pointer, kind = pointers.get(item.part), plan.class_of(item)
    if item.kind is ItemKind.THINKING:
        return _entry(item, "discarded", "thinking belongs to the context that it followed", 0)
    if kind is RetentionClass.DISCARDABLE:
        return _entry(item, "discarded", item.obsolete or item.superseded, 0, pointer)
    if item in plan.rows:
        shown = [stand_in(plan, item)] if item in plan.forms else []
        shown += [path for own in plan.files.values() for path in item.call.files if own.get(path) is item]
        for source in plan.quotes.get(item, ()):
            heading = plan.heading(source)
            shown += [heading, section_text({source: plan.sections[heading][source]})]
        text = "\n".join(filter(None, shown))
        action = "externalised" if kind is RetentionClass.EXTERNALIZABLE and pointer else "compressed"
        action = "referenced" if kind is RetentionClass.REFETCHABLE else action
        return _entry(item, action, plan.rows[item], plan.counter.text(text), pointer, text)
    reason = "no room"
    if item.pinned or item.is_rule:
        reason += " for this pin" if item.pinned else " for a constraint that lapsed with its task"
    if pointer:
        return _entry(item, "externalised", f"{reason}; it is in the store", 0, pointer)
    repeatable = kind is RetentionClass.REFETCHABLE
    return _entry(item, "evicted", reason if repeatable else f"{reason}, and it cannot be fetched again", 0)


def _entry(
    item: Item, action: str, reason: str, after: int, pointer: str | None = None, text: str = ""
) -> LedgerEntry:
    rule = item.class_rule
    return LedgerEntry(
        item.text, item.role, rule.gives, action, reason, rule.properties, item.tokens, after, pointer, text
    )
