"""Splitting an oversized context into parts that each carry the rules in their scope."""

from collections.abc import Sequence
from itertools import groupby

from contextlab.context.editing import rewrite
from contextlab.context.messages import Message, exchanges, parts_of, text_of
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.policies.compact import compact
from contextlab.policies.protocol import View
from contextlab.policies.typed.marks import REPEAT, notice
from contextlab.retention.classifier import classify_parts
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item
from contextlab.retention.scope import in_scope, with_needs
from contextlab.retention.statements import topic_of


def partition(
    messages: Sequence[Message],
    budget: int,
    store: Store | None = None,
    *,
    hints: Hints | None = None,
    tokenizer: str = DEFAULT_TOKENIZER,
) -> list[View]:
    """Consecutive stretches of `messages`, each a valid request within `budget`, with copies of its rules.

    A copy keeps its role and its place in time. Only an exchange too large for any partition is compacted.
    Raises BudgetExhausted if a partition's rules alone do not fit.
    """
    counter, parts = token_counter(tokenizer), parts_of(messages)
    items = classify_parts(parts, hints or Hints(), None, counter)
    governing = [
        item
        for item in items
        if item.role == "system" or (item.pinned and not item.obsolete and not item.volatility)
    ]
    groups = exchanges(messages)
    group_of = [number for number, group in enumerate(groups) for _ in group]

    def copies(chosen: Sequence[Item]) -> dict[int, list[Message]]:
        """By exchange: its messages with nothing left in them but the chosen items."""
        found = {}
        for number, own in groupby(with_needs(chosen, items), lambda item: group_of[item.message]):
            first = first_part[number]
            local = parts_of(groups[number])
            edits: dict[int, str | None] = dict.fromkeys(range(len(local)))
            for index, spans in groupby(own, lambda item: item.part - first):
                edits[index] = "".join(item.text for item in spans)
                if local[index].role == "tool":
                    edits[index] = (
                        f"{REPEAT}\n{edits[index]}" if edits[index] != local[index].text else edits[index]
                    )
                    for at, part in enumerate(local):
                        if part.call_id == local[index].call_id and part.role != "tool":
                            edits[at] = part.text
            found[number] = rewrite(groups[number], local, edits, moved=True)
        return found

    def view_of(stretch: range) -> View:
        own = {
            number: rewrite(groups[number], parts_of(groups[number]), {}, moved=True) for number in stretch
        }
        text = text_of([message for group in own.values() for message in group])
        topic = topic_of(text)
        held = (
            copies([item for item in governing if item.role == "system" or in_scope(item, text, topic)]) | own
        )
        view = [message for number in sorted(held) for message in held[number]]
        opening = next(
            (at for at, message in enumerate(view) if message["role"] not in ("system", "developer")), None
        )
        if opening is not None and view[opening]["role"] != "user":
            view.insert(opening, notice(None))
        return compact(view, budget, store=store, tokenizer=tokenizer, hints=hints)

    if counter.messages(messages) <= budget:
        return [compact(messages, budget, tokenizer=tokenizer, hints=hints)]
    first_part = {group_of[part.message]: at for at, part in reversed(list(enumerate(parts)))}
    shared = copies(governing)
    room = budget - counter.messages(
        [notice(None), *(message for group in shared.values() for message in group)]
    )
    sizes = [
        counter.messages(group) - counter.messages(shared.get(at, [])) for at, group in enumerate(groups)
    ]
    return [view_of(stretch) for stretch in _stretches(sizes, room)]


def _stretches(sizes: Sequence[int], room: int) -> list[range]:
    starts, used = [0], 0
    for at, size in enumerate(sizes):
        if used and used + size > room:
            starts.append(at)
            used = 0
        used += size
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(sizes)], strict=True)]
