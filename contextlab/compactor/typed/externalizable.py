"""EXTERNALIZABLE: is written to the store before it leaves. With a store, so is all else that leaves."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, zip_longest

from contextlab.compactor.typed import marks
from contextlab.compactor.typed.plan import Plan, short_call
from contextlab.context.messages import Kind, Part
from contextlab.context.store import Member, Store, pointer_to
from contextlab.context.text import terms
from contextlab.retention.cues import FILLER
from contextlab.retention.item import DUPLICATE, Item, ItemKind, Recoverability

KEEP_LISTS, TEXTS = "exact values", "whole texts"


def header(item: Item, whole_part: str, store: Store | None) -> str:
    """How the rest of a shortened item can be had. It says so when there is no way."""
    repeatable = item.recoverability is Recoverability.SOURCE
    # A source can change or vanish, so even what is refetchable gets a pointer where there is a store.
    if pointer := marks.split_header(whole_part)[1] or (store and pointer_to(whole_part)):
        return (marks.REPEAT_OR_RECALL if repeatable else marks.RECALL).format(pointer)
    return marks.REPEAT if repeatable else marks.GONE


def store_parts(plan: Plan, changed: Iterable[int], store: Store) -> dict[int, str]:
    parts = ((index, plan.parts[index]) for index in changed)
    return {
        index: store.put(part.text) for index, part in parts if part.text and part.kind is not Kind.THINKING
    }


def archive(
    plan: Plan, pointers: dict[int, str], store: Store, earlier: marks.Index, room: int
) -> marks.Index:
    """One pointer to all that has ever left, and `room` tokens of its topics.

    A search reads it from the top, so values and decisions come first, oldest to newest, and whole texts
    after. What was discarded is among them, so that the agent too can reverse a discard.
    """
    leaving = [item for item in plan.items if item.part in pointers and not plan.is_whole(item)]
    exact = "\n".join(marks.split_header(item.words)[2] for item in leaving if _is_on_keep_list(item))
    members: dict[str, list[Member]] = {KEEP_LISTS: [], TEXTS: []}
    for label, pointer in store.members(earlier.archive):
        members.get(label, members[TEXTS]).append((label, pointer))
    if exact:
        members[KEEP_LISTS].append((KEEP_LISTS, store.put(exact)))
    for index in dict.fromkeys(item.part for item in leaving if item.obsolete != DUPLICATE):
        part = plan.parts[index]
        is_stub = earlier.archive and marks.split_header(part.text)[0]
        if not is_stub and (part.kind is not Kind.CALL or short_call(part.text) != part.text):
            members[TEXTS].append((_label(plan, index), pointers[index]))
    pointer = store.collect([(label, store.collect(own)) for label, own in members.items()])
    return marks.Index(pointer, _topics(plan, exact, earlier, room))


def part_from(label: str, text: str, message: int) -> list[Part]:
    """A stored text as the parts that it came from. One without a role in its label has no authority."""
    if label in ("system", "user", "assistant"):
        return [Part(message, (), label, Kind.TEXT, text)]
    tool, _, arguments = label.removeprefix("tool: ").partition(" ")
    return [
        Part(message, (), "assistant", Kind.CALL, arguments, tool, "stored"),
        Part(message + 1, (), "tool", Kind.RESULT, text, call_id="stored"),
    ]


def _label(plan: Plan, index: int) -> str:
    call = plan.call_of.get(index)
    return f"tool: {plan.parts[call.part].tool} {short_call(call.text)}" if call else plan.parts[index].role


def _is_on_keep_list(item: Item) -> bool:
    if (
        item.obsolete == DUPLICATE
        or item.kind is ItemKind.INTENT
        or item.recoverability is Recoverability.SOURCE
    ):
        return False
    return item.is_exact or item.kind in (ItemKind.RULE, ItemKind.DECISION, ItemKind.FINDING)


def _topics(plan: Plan, text: str, earlier: marks.Index, room: int) -> list[str]:
    counts = Counter(terms(text)).most_common(2 * room)
    fresh = [word for word, _ in counts if word.isalpha() and word not in FILLER]
    topics = []
    for word in dict.fromkeys(filter(None, chain(*zip_longest(fresh, earlier.topics)))):
        room -= plan.counter.text(f" {word}")
        if room < 0:
            break
        topics.append(word)
    return topics
