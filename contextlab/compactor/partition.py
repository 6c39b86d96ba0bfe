"""Splitting an oversized context into parts that each carry the rules in their scope."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, groupby

from contextlab.compactor.compact import budget_for, compact
from contextlab.compactor.marks import REPEAT
from contextlab.compactor.protocol import View
from contextlab.context.editing import rewrite
from contextlab.context.messages import (
    Kind,
    Message,
    as_messages,
    exchanges,
    note,
    opening_at,
    parts_of,
    role_of,
    text_of,
)
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.retention.classifier import Classifier
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item
from contextlab.retention.notes import NOTICE
from contextlab.retention.scope import in_scope, with_needs
from contextlab.retention.statements import topic_of


def partition(
    messages: Sequence[Message],
    budget: int | str,
    store: Store | None = None,
    *,
    hints: Hints | Mapping[str, Sequence[str]] | None = None,
    tokenizer: str = DEFAULT_TOKENIZER,
) -> list[View]:
    """Consecutive stretches of `messages`, each a valid request within `budget`, with copies of its rules.

    A copy keeps its role and its place in time. Only an exchange too large for any partition is compacted.
    Raises BudgetExhausted if a partition's rules alone do not fit.
    """
    messages, counter = as_messages(messages), token_counter(tokenizer)
    budget = budget_for(budget, messages, counter)
    hints = Hints.of(hints)
    if counter.messages(messages) <= budget:
        return [compact(messages, budget, store=store, tokenizer=tokenizer, hints=hints)]
    groups = [rewrite(group, parts_of(group), {}, moved=True) for group in exchanges(messages)]
    starts = [0, *accumulate(len(parts_of(group)) for group in groups)]
    group_of = [number for number in range(len(groups)) for _ in range(starts[number], starts[number + 1])]
    items = Classifier(hints, None, counter).add(parts_of(list(chain(*groups))))
    governing = [item for item in items if item.role == "system" or (item.governs and not item.obsolete)]

    def copies(chosen: Sequence[Item]) -> dict[int, list[Message]]:
        by_group = groupby(with_needs(chosen), lambda item: group_of[item.part])
        return {number: _only(list(own), groups[number], starts[number]) for number, own in by_group}

    shared = copies(governing)
    room = budget - counter.messages([note("user", NOTICE), *chain(*shared.values())])
    sizes = [
        counter.messages(group) - counter.messages(shared.get(at, [])) for at, group in enumerate(groups)
    ]
    views = []
    for stretch in _stretches(sizes, room):
        text = text_of(list(chain(*groups[stretch])))
        topic = topic_of(text)
        held = copies([item for item in governing if item.role == "system" or in_scope(item, text, topic)])
        held |= dict(enumerate(groups[stretch], stretch.start))
        view = _opened([message for number in sorted(held) for message in held[number]])
        views.append(compact(view, budget, store=store, tokenizer=tokenizer, hints=hints))
    return views


def _only(items: Sequence[Item], exchange: list[Message], first_part: int) -> list[Message]:
    """The exchange with nothing left in it but the items, and the calls of those that are results."""
    parts = parts_of(exchange)
    edits: dict[int, str | None] = dict.fromkeys(range(len(parts)))
    for index, own in groupby(items, lambda item: item.part - first_part):
        text, whole = "".join(item.text for item in own), parts[index]
        edits[index] = f"[cut; {REPEAT}]\n{text}" if whole.role == "tool" and text != whole.text else text
    answered = {parts[index].call_id for index, text in edits.items() if text is not None}
    edits |= {
        at: part.text for at, part in enumerate(parts) if part.kind is Kind.CALL and part.call_id in answered
    }
    return rewrite(exchange, parts, edits)


def _opened(messages: list[Message]) -> list[Message]:
    """A request must open with a user's turn."""
    start = opening_at(messages)
    if start == len(messages) or role_of(messages[start]) == "user":
        return messages
    return [*messages[:start], note("user", NOTICE), *messages[start:]]


def _stretches(sizes: Sequence[int], room: int) -> list[slice]:
    starts, used = [0], 0
    for at, size in enumerate(sizes):
        if used and used + size > room:
            starts.append(at)
            used = 0
        used += size
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(sizes)], strict=True)]
