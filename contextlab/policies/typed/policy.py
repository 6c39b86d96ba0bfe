"""The typed policy: classify, plan within the budget, store what leaves, and write the view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from contextlab.context.editing import rewrite
from contextlab.context.messages import ROLES, Kind, Message, Part, parts_of
from contextlab.context.store import pointer_to
from contextlab.context.tokens import MESSAGE_OVERHEAD
from contextlab.policies.protocol import BudgetExhausted, Resources, View
from contextlab.policies.typed import externalizable, marks
from contextlab.policies.typed.compressible import summarise
from contextlab.policies.typed.known import impose
from contextlab.policies.typed.ledger import Ledger, entries_of, kept
from contextlab.policies.typed.order import Order
from contextlab.policies.typed.plan import Plan
from contextlab.policies.typed.rendering import edits_of
from contextlab.retention.classifier import classify_parts
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item, ItemKind

SUMMARY_SHARE, NOTICE_SHARE = 0.15, 0.2


@dataclass
class Typed:
    resources: Resources
    hints: Hints | Mapping[str, Sequence[str]] | None = None
    known_classes: Mapping[str, str] | None = None

    def __post_init__(self) -> None:
        self._hints = self.hints if isinstance(self.hints, Hints) else Hints.of(self.hints or {})

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        counter, parts = self.resources.counter, parts_of(messages)
        tokens = sum(map(counter.part, parts)) + MESSAGE_OVERHEAD * len(messages)
        if tokens <= budget:
            ledger = Ledger(lambda: (kept(item, "the input fits") for item in self._classify(parts)))
            return View(list(messages), tokens, ledger)

        notices = {at: found for at, message in enumerate(messages) if (found := marks.as_notice(message))}
        archive = next((found[1] for found in notices.values()), None)
        if notices:
            messages = [message for at, message in enumerate(messages) if at not in notices]
            parts = parts_of(messages)
        items = self._classify(parts)
        allowance = budget
        while True:  # a plan's sums can be a few tokens short, since tokens merge where texts meet
            plan, unmet, additions = self._plan(parts, items, allowance)
            view = self._view(messages, plan, additions, archive)
            if view.tokens <= budget or not view.messages:
                break
            allowance -= view.tokens - budget + 2
        if unmet:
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

    def _plan(
        self, parts: Sequence[Part], items: list[Item], budget: int
    ) -> tuple[Plan, list[Item], list[Message]]:
        """The plan, the pinned items that found no room, and what to add: a notice, then a summary."""
        store, counter, summariser = self.resources.store, self.resources.counter, self.resources.summariser
        plan = Plan(parts, items, counter, budget, self._headers(parts))
        order = Order(plan)
        additions = [marks.notice(pointer_to("") if store else None)]
        notice_cost = counter.messages(additions)
        if comes_first := notice_cost <= budget * NOTICE_SHARE:
            plan.room -= notice_cost
        order.admit_essentials()
        unmet = [item for item in order.open_calls + order.pinned if not plan.is_whole(item)]
        if not comes_first and notice_cost <= plan.room:
            plan.room -= notice_cost
        elif not comes_first:
            additions = []
        order.admit_specifics()
        if summariser and additions:
            leaving = [item for item in order.of(ItemKind.NARRATIVE)[::-1] if item.position not in plan.forms]
            room = min(plan.room, int(budget * SUMMARY_SHARE))
            if sum(item.tokens for item in leaving) > plan.room and (
                summary := summarise(
                    plan, [item for item in leaving if item.role != "system"], summariser, room
                )
            ):
                additions.append(summary)
                plan.room -= counter.messages([summary])
        order.admit_rest()
        return plan, unmet, additions

    def _headers(self, parts: Sequence[Part]) -> Callable[[Item], str]:
        made: dict[int, str] = {}

        def header(item: Item) -> str:
            part = parts[item.part]
            if item.part not in made:
                made[item.part] = externalizable.header(item, part.text, self.resources.store)
            if part.kind is Kind.IMAGE:
                return "[an image was removed]"
            return f"[a {part.tool} block] {made[item.part]}" if part.kind is Kind.OPAQUE else made[item.part]

        return header

    def _view(
        self, messages: Sequence[Message], plan: Plan, additions: list[Message], archive: str | None
    ) -> View:
        edits = edits_of(plan)
        pointers: dict[int, str] = {}
        if store := self.resources.store:
            pointers, archive = externalizable.store_parts(plan, edits, store, archive)
            additions = [marks.notice(archive), *additions[1:]] if additions else []
        view = rewrite(messages, plan.parts, edits, moved=True)
        start = len(list(takewhile(lambda message: ROLES[message["role"]] == "system", view)))
        view[start:start] = additions
        return View(view, self.resources.counter.messages(view), Ledger(lambda: entries_of(plan, pointers)))
