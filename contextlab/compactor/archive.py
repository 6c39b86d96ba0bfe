"""The archive: one pointer in the view, through which all that has ever left can be searched.

The pointer is read back from the view at the next compaction, so a new process can carry on with it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from contextlab.compactor.marks import short_call
from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, View
from contextlab.context.editing import finish_view, without_thinking
from contextlab.context.messages import Kind, Message, Part, calls_of, note, opening_at, parts_of
from contextlab.context.store import POINTER, Store, pointer_to
from contextlab.context.tokens import TokenCounter
from contextlab.retention.notes import NOTICE

LINE = "[Recall {} with a search to find what left.]"
_LINE = re.compile(re.escape(LINE).replace(r"\{\}", f"({POINTER.pattern})"))


def archive(store: Store, earlier: str | None, leaving: Iterable[tuple[Part, Part | None]]) -> str:
    """The pointer to an earlier archive and to these parts, each given with its call if it has one."""
    members = [("earlier", earlier)] if earlier else []
    for part, call in leaving:
        label = f"tool: {call.tool} {short_call(call.text)}" if call else part.role
        if part.kind is Kind.CALL:
            label = f"call: {part.tool}"
        members.append((label, store.put(part.text)))
    return store.collect(members) if len(members) != 1 or not earlier else earlier


def archive_in(text: str, store: Store) -> str | None:
    """The archive that a view's text names."""
    found = _LINE.search(text)
    return found[1] if found and found[1] in store else None


@dataclass
class Archived:
    """Any policy with the archive: what it drops or cuts goes to the store."""

    policy: Policy
    store: Store
    counter: TokenCounter
    _written: set[int] = field(default_factory=set)
    """Hashes of the policy's own summaries and cuts, whose sources are in the store already."""

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        room = self.counter.messages(_notes(pointer_to("")))
        if budget < 2 * room or self.counter.messages(messages) <= budget:
            return self.policy(messages, budget)
        pointers = list(map(self._archive_of, messages))
        rest = [message for message, pointer in zip(messages, pointers, strict=True) if not pointer]
        earlier = next(filter(None, reversed(pointers)), None)
        try:
            return self._with_line(rest, self.policy(rest, budget - room), earlier)
        except BudgetExhausted as exhausted:
            raise BudgetExhausted(str(exhausted), self._with_line(rest, exhausted.partial, earlier)) from None

    def _archive_of(self, message: Message) -> str | None:
        text = message.get("content")
        is_note = (
            message.get("role") == "assistant" and isinstance(text, str) and not message.get("tool_calls")
        )
        return archive_in(str(text), self.store) if is_note and _LINE.fullmatch(str(text)) else None

    def _with_line(self, source: list[Message], view: View, earlier: str | None) -> View:
        before, after = parts_of(source), {part.text for part in parts_of(view.messages)}
        calls = calls_of(before)
        leaving = [
            (part, before[calls[at]] if at in calls else None)
            for at, part in enumerate(before)
            if part.text and part.kind is not Kind.THINKING and part.text != NOTICE
            if part.text not in after and hash(part.text) not in self._written
        ]
        self._written.update(map(hash, after - {part.text for part in before}))
        notice, line = _notes(archive(self.store, earlier, leaving))
        rest = without_thinking([message for message in view.messages if message != notice])
        start = opening_at(rest)
        shown = finish_view([*rest[:start], notice, line, *rest[start:]], source)
        return View(shown, self.counter.messages(shown), view.ledger)


def with_recall(policy: Policy, resources: Resources) -> Policy:
    return policy if resources.store is None else Archived(policy, resources.store, resources.counter)


def _notes(pointer: str) -> list[Message]:
    return [note("user", NOTICE), note("assistant", LINE.format(pointer))]
