"""The typed policy: classify, plan within the budget, store what leaves, and write the view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from contextlab.compactor.protocol import BudgetExhausted, Resources, View
from contextlab.compactor.typed import externalizable, marks
from contextlab.compactor.typed.compressible import summarise
from contextlab.compactor.typed.known import impose
from contextlab.compactor.typed.ledger import Ledger, entries_of, kept
from contextlab.compactor.typed.order import Order
from contextlab.compactor.typed.plan import Plan
from contextlab.compactor.typed.refetchable import paths_to_list
from contextlab.compactor.typed.rendering import edits_of
from contextlab.context.editing import rewrite
from contextlab.context.messages import ROLES, Kind, Message, Part, parts_of
from contextlab.context.store import pointer_to
from contextlab.context.tokens import MESSAGE_OVERHEAD
from contextlab.retention.classifier import classify_parts
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item

NOTICE_SHARE, TOPIC_SHARE, MOST_TOPIC_TOKENS = 0.3, 0.02, 200


class _Outcome(NamedTuple):
    plan: Plan
    unmet: list[Item]
    """Pinned items that found no room."""
    opening: list[Message]
    """The notice, if there was room for it, and then any summary."""
    topic_room: int


@dataclass
class Typed:
    resources: Resources
    hints: Hints | Mapping[str, Sequence[str]] | None = None
    known_classes: Mapping[str, str] | None = None

    def __post_init__(self) -> None:
        self._hints = self.hints if isinstance(self.hints, Hints) else Hints.of(self.hints or {})

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        parts = parts_of(messages)
        tokens = sum(map(self.resources.counter.part, parts)) + MESSAGE_OVERHEAD * len(messages)
        if tokens <= budget:
            ledger = Ledger(lambda: (kept(item, "the input fits") for item in self._classify(parts)))
            return View(list(messages), tokens, ledger)

        said, earlier = marks.without_marks(messages)
        parts = parts if len(said) == len(messages) else parts_of(said)
        items, allowance = self._classify(parts), budget
        while True:  # a plan's sums can be a few tokens short, since tokens merge where texts meet
            outcome = self._plan(parts, items, earlier, allowance)
            view = self._view(said, outcome, earlier)
            if view.tokens <= budget:
                break
            allowance -= view.tokens - budget + 2
        if unmet := outcome.unmet:
            raise BudgetExhausted(
                f"{len(unmet)} pinned item(s) of {sum(item.tokens for item in unmet):,} tokens find no room "
                f"in a budget of {budget:,}. Raise the budget, or carry on with the partial view.",
                view,
            )
        if not view.messages:
            raise BudgetExhausted(f"nothing fits a budget of {budget:,} tokens. Raise the budget.", view)
        return view

    def _classify(self, parts: Sequence[Part]) -> list[Item]:
        items = classify_parts(parts, self._hints, self.resources.classifier, self.resources.counter)
        if self.known_classes:
            impose(items, self.known_classes)
        return items

    def _plan(self, parts: Sequence[Part], items: list[Item], earlier: marks.Index, budget: int) -> _Outcome:
        store, counter = self.resources.store, self.resources.counter
        plan = Plan(parts, items, counter, budget, self._headers(parts))
        order = Order(plan)
        index = marks.Index(pointer_to("") if store else None)
        cost = counter.messages([marks.notice(), *index.messages()])
        noticed = cost <= budget * NOTICE_SHARE and plan.reserve(cost)
        order.admit_essentials()
        unmet = [item for item in order.open_calls + order.pinned if not plan.is_whole(item)]
        noticed = noticed or plan.reserve(cost)
        order.admit_whole_turns()
        topic_room = min(int(budget * TOPIC_SHARE), MOST_TOPIC_TOKENS, plan.room) if store and noticed else 0
        plan.reserve(topic_room)
        order.admit_specifics(earlier.files if noticed else None)
        opening = [marks.notice()] * noticed
        if self.resources.summariser and noticed:
            opening += summarise(plan, self.resources.summariser)
        order.admit_rest()
        return _Outcome(plan, unmet, opening, topic_room)

    def _headers(self, parts: Sequence[Part]) -> Callable[[Item], str]:
        made: dict[int, str] = {}

        def header(item: Item) -> str:
            part = parts[item.part]
            if part.kind is Kind.IMAGE:
                return "[an image was removed]"
            if item.part not in made:
                made[item.part] = externalizable.header(item, part.text, self.resources.store)
            return f"[a {part.tool} block] {made[item.part]}" if part.kind is Kind.OPAQUE else made[item.part]

        return header

    def _view(self, messages: Sequence[Message], outcome: _Outcome, earlier: marks.Index) -> View:
        plan, store = outcome.plan, self.resources.store
        edits = edits_of(plan)
        pointers = externalizable.store_parts(plan, edits, store) if store else {}
        index = (
            externalizable.archive(plan, pointers, store, earlier, outcome.topic_room)
            if store
            else marks.Index()
        )
        view = rewrite(messages, plan.parts, edits, moved=True)
        if outcome.opening:
            start = len(list(takewhile(lambda message: ROLES[message["role"]] == "system", view)))
            # The index changes at every compaction, so it goes late: what precedes it can stay cached.
            late = max(
                (at for at, message in enumerate(view) if message["role"] == "assistant"), default=start
            )
            view[late:late] = index._replace(files=paths_to_list(plan)).messages()
            view[start:start] = outcome.opening
        return View(view, plan.counter.messages(view), Ledger(lambda: entries_of(plan, pointers)))
