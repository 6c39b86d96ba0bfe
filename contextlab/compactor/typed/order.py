"""Who gets room first. Read from the bottom, it is the order in which pressure is relieved.

A share caps what one step may take, so that no kind starves those after it. Later steps go round again.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from contextlab.compactor.typed.compressible import excerpt_each, most_specific_first
from contextlab.compactor.typed.discardable import keep_if_spare
from contextlab.compactor.typed.pin import keep_pinned
from contextlab.compactor.typed.plan import Plan
from contextlab.compactor.typed.refetchable import keep_calls, list_files
from contextlab.retention.item import Item, Recoverability
from contextlab.retention.item import ItemKind as K

DOUBTFUL, DOUBTFUL_TOKENS = 0.15, 250
NUDGE, GIST, BRIEF, FULL = 4, 40, 130, 500
_OUTPUTS = (K.FAILURE, K.RECEIPT, K.OBSERVATION, K.DOCUMENT, K.QUOTE, K.LOG, K.EDIT)
_PASSING = (K.HYPOTHESIS, K.INTENT)  # misleading once they are old
_BULKY = frozenset({*_OUTPUTS, K.FILE, K.SUMMARY})


class Order:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        items = plan.items
        self.live = [item for item in items if not item.obsolete and item.kind is not K.THINKING]
        self.pinned = [item for item in self.live if item.pinned]
        self._by_kind: dict[K, list[Item]] = defaultdict(list)
        for item in self.live:
            self._by_kind[item.kind].append(item)
        # An instruction file's other sentences can be read again, so they wait with the other files.
        self.specifics = most_specific_first(
            plan,
            [
                item
                for item in self.live
                if item.topic
                and item.kind not in _PASSING
                and item.recoverability is Recoverability.ONLY_COPY
            ],
        )
        self.system = [item for item in items if item.role == "system"]
        # Text that rides along with tool results adds to the latest request; it does not replace it.
        results = {item.message for item in items if item.role == "tool"}
        turns = (item.message for item in reversed(items) if item.role == "user")
        asked = next((message for message in turns if message not in results), 0)
        acted = next((item.message for item in reversed(items) if item.role == "assistant"), len(plan.parts))
        self.request = [item for item in items if item.message == asked and item.role == "user"]
        self.additions = [item for item in items if item.message > asked and item.role == "user"]
        if sum(item.tokens for item in self.request) <= NUDGE:  # after "go on", the task is an earlier turn's
            spoken = [item for item in items if item.role == "user" and item.tokens > NUDGE]
            self.additions += [item for item in spoken if item.message == spoken[-1].message]
        newest = [item for item in self.live if item.message >= acted and item.role in ("assistant", "tool")]
        answered = {call.position for call in plan.call_of.values()}
        self.open_calls = [item for item in newest if item.kind is K.CALL and item.position not in answered]
        self.newest = [item for item in newest if item.kind is not K.CALL]

    def of(self, *kinds: K) -> list[Item]:
        """The items of these kinds, newest first."""
        found = (item for kind in kinds for item in self._by_kind[kind])
        return sorted(found, key=lambda item: -item.position)

    def admit_essentials(self) -> None:
        plan = self.plan
        is_short = sum(item.tokens for item in self.request) <= plan.budget * 0.34
        if is_short and not plan.keep(self.request, "the latest request", 0.6):
            plan.keep([replace(item, needs=()) for item in self.request], "the latest request")
        plan.keep(self.open_calls, "its result is still to come")
        plan.keep(self.system, "the system prompt", 0.1)
        keep_pinned(plan, self.pinned)

    def admit_whole_turns(self) -> None:
        plan = self.plan
        plan.keep(self.system, "the system prompt")
        if not plan.keep(self.request, "the latest request"):
            plan.keep_each(_ends_first(self.request), "the latest request", 0.25)
            excerpt_each(plan, _bulky(self.request), plan.budget // 4, "the latest request", 0.25)
        plan.keep_each(reversed(self.additions), "the latest request", 0.1)
        plan.keep(self.newest, "the newest work", 0.2)

    def admit_specifics(self, earlier_files: Sequence[str] | None) -> None:
        """`earlier_files` is None where the view is too small to have a list of files."""
        plan, of = self.plan, self.of
        excerpt_each(plan, of(K.FAILURE)[:1], BRIEF, "an open failure", 0.15, core=True)
        doubtful = [
            item
            for item in self.live
            if item.confidence >= DOUBTFUL and item.repeats < 2 and item.kind not in _PASSING
        ]
        # A larger budget brings no more rules.
        share = min(0.25, 0.04 + DOUBTFUL_TOKENS / max(plan.budget, 1))
        plan.keep_each(sorted(doubtful, key=lambda item: -item.confidence), "may be a rule", share)
        excerpt_each(plan, of(K.RECEIPT), BRIEF, "the receipt of a side effect", 0.15)
        if earlier_files is not None:
            list_files(plan, earlier_files, 0.1)
        excerpt_each(plan, of(K.FAILURE), BRIEF, "an open failure", 0.25, core=True)
        plan.keep_each(of(K.SUMMARY), "an earlier summary", 0.2)
        plan.mark_each(of(K.ATTACHMENT), "a placeholder", 0.05)
        plan.keep_each(of(K.REQUEST)[-2:], "the first request", 0.03)
        plan.keep_each(self.specifics, "it says what nothing else does", 0.25)
        if not plan.keep(self.newest, "the newest work"):
            plan.keep_each(self.newest, "the newest work", 0.1)
            excerpt_each(plan, _bulky(self.newest), plan.room // 4, "the newest work", 0.25)
        plan.keep_each(self.specifics, "it says what nothing else does", 0.5)
        excerpt_each(plan, of(K.DOCUMENT, K.QUOTE), GIST, "a gist", 0.05)
        keep_calls(plan, of(K.FILE), 0.03)

    def admit_rest(self) -> None:
        plan, of = self.plan, self.of
        excerpt_each(plan, of(K.FAILURE, K.RECEIPT), FULL, "its keep-list", 0.15)
        plan.keep_each(self.specifics, "there was room")
        excerpt_each(plan, of(*_OUTPUTS), BRIEF, "its keep-list")
        keep_calls(plan, of(K.FILE), 1)
        for _, group in groupby(of(K.ATTACHMENT), lambda item: item.message):
            plan.keep(group, "there was room")  # a server tool's call and result go together
        rest = [item for item in reversed(self.live) if item.kind not in (K.CALL, K.ATTACHMENT)]
        plan.keep_each((i for i in rest if i.recoverability is Recoverability.ONLY_COPY), "there was room")
        plan.keep_each(rest, "there was room")
        plan.keep_each((call for call in of(K.CALL) if call.position in plan.forms), "there was room")
        for items in (of(K.FAILURE), of(*_OUTPUTS), of(K.FILE)):
            cut = [item for item in items if not plan.is_whole(item)]
            share = max(plan.room // max(len(cut), 1), FULL)
            excerpt_each(plan, cut, FULL + share, "as much as there was room for")
        keep_if_spare(plan, [item for item in plan.items if item.obsolete])


def _bulky(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.kind in _BULKY]


def _ends_first(items: Sequence[Item]) -> list[Item]:
    """The last, the first, the last but one, and so on inward."""
    return [items[at // 2 if at % 2 else -1 - at // 2] for at in range(len(items))]
