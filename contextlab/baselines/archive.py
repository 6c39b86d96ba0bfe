"""A store for any policy: all that it drops or cuts can be searched through one pointer in the view.

The pointer is read back from the view at the next compaction, so a new process can carry on with it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from contextlab.baselines.baseline import OPENING
from contextlab.baselines.steps.exchange import NOTE_OVERHEAD, call_line
from contextlab.baselines.steps.words import LISTS, words
from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, View
from contextlab.context.editing import without_thinking
from contextlab.context.messages import ROLES, Kind, Message, parts_of
from contextlab.context.store import POINTER, Store
from contextlab.context.tokens import TokenCounter

NOTICE = "[Recall {} with a search term to read what was removed.] It covers:"
GIST_SHARE, NOTICE_TOKENS, MOST_GIST_TOKENS = 0.02, 50, 200
_NOTICE = re.compile(re.escape(NOTICE).replace(r"\{\}", f"({POINTER.pattern})") + "(.*)")
_NO_GIST = LISTS["function"].union(ROLES)


@dataclass
class Archived:
    policy: Policy
    store: Store
    counter: TokenCounter
    _written: set[int] = field(default_factory=set)
    """Hashes of the policy's own summaries and cuts, whose sources are in the store already."""

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        room = NOTICE_TOKENS + min(int(budget * GIST_SHARE), MOST_GIST_TOKENS)
        if budget < 2 * room or self.counter.messages(messages) <= budget:
            return self.policy(messages, budget)
        notices = list(map(self._notice, messages))
        rest = [message for message, notice in zip(messages, notices, strict=True) if not notice]
        earlier = [notice for notice in notices if notice]
        try:
            return self._with_notice(rest, self.policy(rest, budget - room), earlier, room)
        except BudgetExhausted as exhausted:
            partial = self._with_notice(rest, exhausted.partial, earlier, room)
            raise BudgetExhausted(str(exhausted), partial) from None

    def _notice(self, message: Message) -> re.Match[str] | None:
        text = message.get("content")
        if message["role"] != "assistant" or message.get("tool_calls") or not isinstance(text, str):
            return None
        found = _NOTICE.fullmatch(text)
        return found if found and found[1] in self.store else None

    def _with_notice(
        self, source: list[Message], view: View, earlier: list[re.Match[str]], room: int
    ) -> View:
        before, after = _texts(source), {text for _, text in _texts(view.messages)}
        gone = "\n".join(
            f"{role}:\n{t}" for role, t in before if t not in after and hash(t) not in self._written
        )
        self._written.update(map(hash, after - {text for _, text in before}))
        members = [("removed earlier", notice[1]) for notice in earlier] + [("removed", self.store.put(gone))]
        gists = zip_longest(_gist(gone), *(notice[2].split() for notice in earlier))
        text = [NOTICE.format(self.store.collect(members)), *dict.fromkeys(filter(None, chain(*gists)))]

        opening = {"role": "user", "content": OPENING}
        rest = [message for message in view.messages if message != opening]
        room -= NOTE_OVERHEAD + self.counter.messages([opening]) * (len(rest) == len(view.messages))
        notice = {"role": "assistant", "content": self.counter.head(" ".join(text), room).rstrip()}
        start = next((at for at, m in enumerate(rest) if m["role"] not in ("system", "developer")), len(rest))
        shown = [*rest[:start], opening, notice, *without_thinking(rest[start:])]
        return View(shown, self.counter.messages(shown), view.ledger)


def with_recall(policy: Policy, resources: Resources) -> Policy:
    return policy if resources.store is None else Archived(policy, resources.store, resources.counter)


def _texts(messages: Sequence[Message]) -> list[tuple[str, str]]:
    parts = (part for part in parts_of(messages) if part.text and part.kind is not Kind.THINKING)
    return [(part.role, call_line(part) if part.kind is Kind.CALL else part.text) for part in parts]


def _gist(text: str) -> list[str]:
    common = Counter(words(text)).most_common(2 * MOST_GIST_TOKENS)
    return [word for word, _ in common if len(word) > 2 and word not in _NO_GIST]
