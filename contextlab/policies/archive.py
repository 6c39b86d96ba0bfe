"""A store for any policy: what it drops or cuts can be recalled through an index in the view.

The index is a short list of pointers, each with the words that tell its text from the others. It is read
back from the view at the next compaction, so a new process carries on where the last one stopped.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple

from contextlab.context.messages import Kind, Message, parts_of
from contextlab.context.store import POINTER, Store, UnknownPointer
from contextlab.context.tokens import TokenCounter
from contextlab.policies.baseline import OPENING
from contextlab.policies.protocol import BudgetExhausted, Policy, Resources, View
from contextlab.policies.steps.exchange import NOTE_OVERHEAD, call_line
from contextlab.policies.steps.words import LISTS, words

INDEX = "[Removed text is stored. Recall a pointer, with a search term, to read it.]\n"
INDEX_SHARE, SMALLEST_INDEX, ENTRY_TOKENS, MOST_ENTRIES = 0.2, 60, 60, 3
_ENTRY = re.compile(rf"^({POINTER.pattern}) covers:(.*)", re.MULTILINE)


class Entry(NamedTuple):
    text: str
    gist: list[str]
    """The most telling word first."""


@dataclass
class Archived:
    policy: Policy
    store: Store
    counter: TokenCounter
    _written: set[int] = field(default_factory=set)
    """Hashes of the policy's own summaries and cuts, whose sources are in the store already."""

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        room = max(int(budget * INDEX_SHARE), SMALLEST_INDEX)
        if budget < 2 * room or self.counter.messages(messages) <= budget:
            return self.policy(messages, budget)
        entries = [entry for message in filter(_is_index, messages) for entry in self._entries(message)]
        messages = [message for message in messages if not _is_index(message)]
        try:
            view = self.policy(messages, budget - room)
        except BudgetExhausted as exhausted:
            partial = self._indexed(messages, exhausted.partial, entries, budget)
            raise BudgetExhausted(str(exhausted), partial) from None
        return self._indexed(messages, view, entries, budget)

    def _entries(self, index: Message) -> list[Entry]:
        entries = []
        for pointer, gist in _ENTRY.findall(index["content"]):
            with suppress(UnknownPointer):  # written with another store, so it leads nowhere
                entries.append(Entry(self.store.recall(pointer), gist.split()))
        return entries

    def _indexed(self, messages: list[Message], view: View, entries: list[Entry], budget: int) -> View:
        before, after = _texts(messages), set(_texts(view.messages))
        dropped = "\n".join(t for t in before if t not in after and hash(t) not in self._written)
        self._written.update(map(hash, after.difference(before)))
        entries = [*entries, Entry(dropped, _gist(dropped))] if dropped else entries
        # A policy that has left no room for the index stays as it is, so that an overshoot shows as its own.
        if not entries or budget - view.tokens < SMALLEST_INDEX:
            return view
        start = next(
            (at for at, m in enumerate(view.messages) if m["role"] not in ("system", "developer")),
            len(view.messages),
        )
        opened = view.messages[start : start + 1] == [opening := {"role": "user", "content": OPENING}]
        shown = [*view.messages[:start], opening, *view.messages[start + opened :]]
        room = budget - self.counter.messages(shown) - NOTE_OVERHEAD - self.counter.text(INDEX)
        entries = _merged(entries, min(max(room // ENTRY_TOKENS, 1), MOST_ENTRIES))
        lines = [
            self.counter.head(f"{self.store.put(text)} covers: {' '.join(gist)}", room // len(entries) - 1)
            for text, gist in entries
        ]
        shown.insert(start + 1, {"role": "assistant", "content": INDEX + "\n".join(lines)})
        return View(shown, self.counter.messages(shown), view.ledger)


def with_recall(policy: Policy, resources: Resources) -> Policy:
    return policy if resources.store is None else Archived(policy, resources.store, resources.counter)


def _is_index(message: Message) -> bool:
    content = message.get("content")
    return (
        message["role"] == "assistant"
        and isinstance(content, str)
        and content.startswith(INDEX)
        and not message.get("tool_calls")
    )


def _texts(messages: Sequence[Message]) -> list[str]:
    parts = (part for part in parts_of(messages) if part.text and part.kind is not Kind.THINKING)
    return [call_line(part) if part.kind is Kind.CALL else part.text for part in parts]


def _gist(text: str) -> list[str]:
    counts = Counter(words(text))
    return [word for word, _ in counts.most_common() if len(word) > 2 and word not in LISTS["function"]]


def _merged(entries: list[Entry], most: int) -> list[Entry]:
    """Join the smallest neighbours until few enough are left."""
    while len(entries) > most:
        at = min(range(len(entries) - 1), key=lambda at: len(entries[at].text) + len(entries[at + 1].text))
        first, second = entries[at : at + 2]
        gist = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(second.gist, first.gist))))
        entries = [*entries[:at], Entry(f"{first.text}\n{second.text}", list(gist)), *entries[at + 2 :]]
    return entries
