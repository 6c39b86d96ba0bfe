"""The form in which each item stays, and the tokens that are left for the others."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from contextlab.compactor.typed.excerpts.lines import CUT
from contextlab.context.memo import remembered
from contextlab.context.messages import Kind, Part, calls_of
from contextlab.context.tokens import MESSAGE_OVERHEAD, PART_OVERHEAD, TokenCounter
from contextlab.retention.calls import arguments_of
from contextlab.retention.item import Item, ItemKind

GROWTH = 1.4
BARE = " "  # the form that is a header alone; "" is an image's own text
LONGEST_ARGUMENT, SMALLEST_USE, SMALLEST_SHARE = 240, 4, 80


class Plan:
    """Starts with nothing in the view. An item is admitted with all that it needs, or not at all."""

    def __init__(
        self,
        parts: Sequence[Part],
        items: Sequence[Item],
        counter: TokenCounter,
        budget: int,
        header: Callable[[Item], str],
    ) -> None:
        self.parts, self.items, self.counter, self.header = parts, items, counter, header
        self.budget = self.room = budget
        self.forms: dict[int, str] = {}
        """By position: the item's own text, or what stands in for it, less any header."""
        self.reasons: dict[int, str] = {}
        self.files: list[str] = []
        """The paths that stand in for files."""
        self.items_in = Counter(item.part for item in items)
        calls = {item.part: item for item in items if item.kind is ItemKind.CALL}
        self.call_of = {result: calls[call] for result, call in calls_of(parts).items()}
        self._costs: dict[int, int] = {}
        self._open_parts: set[int] = set()
        self._open_messages: set[int] = set()

    def is_whole(self, item: Item) -> bool:
        return self.forms.get(item.position) == item.text

    def reserve(self, tokens: int) -> bool:
        """Set room aside for text that is no item, if there is that much."""
        if fits := tokens <= self.room:
            self.room -= tokens
        return fits

    def keep(self, items: Iterable[Item], reason: str, share: float = 1.0) -> bool:
        """Admit all of the items whole, or none."""
        return self._admit(
            [(item, item.text) for item in items], reason, min(self.room, int(self.budget * share))
        )

    def keep_each(self, items: Iterable[Item], reason: str, share: float = 1.0) -> None:
        """Admit whole as many of the items as fit, in order."""
        floor = self.room - self.allowance(share)
        for item in items:
            if self.room - floor < SMALLEST_USE:
                break
            if item.tokens - self._costs.get(item.position, 0) <= self.room - floor and not self.is_whole(
                item
            ):
                self._admit([(item, item.text)], reason, self.room - floor)

    def shrink_each(
        self,
        items: Iterable[Item],
        form: Callable[[Item, int], str],
        size: int,
        reason: str,
        share: float = 1.0,
    ) -> None:
        """Admit each item in a `form` of at most `size` tokens, or whole where that costs no more."""
        floor = self.room - self.allowance(share)
        for item in items:
            if self.room - floor < SMALLEST_USE:
                break
            if self.is_whole(item):
                continue
            bare, held = self._cost(item, BARE), self._costs.get(item.position, 0)
            spare = self.room - floor + held - self._opening([item]) - bare
            allowed = min(size, spare)
            # An excerpt is made anew only with clearly more room, or it might trade a line for a lesser one.
            if spare < min(size, 4 * SMALLEST_USE) or (held and allowed < (held - bare) * GROWTH):
                continue
            whole = self._cost(item, item.text) <= bare + allowed
            text = item.text if whole else form(item, allowed)
            if not self._admit([(item, text)], reason, self.room - floor) and allowed > 10 * SMALLEST_USE:
                self._admit([(item, form(item, allowed * 9 // 10))], reason, self.room - floor)

    def mark_each(self, items: Iterable[Item], reason: str, share: float = 1.0) -> None:
        """Admit only each item's header."""
        self.shrink_each(items, lambda item, budget: BARE, 1, reason, share)

    def allowance(self, share: float) -> int:
        return min(self.room, max(int(self.budget * share), SMALLEST_SHARE))

    def _admit(self, wanted: list[tuple[Item, str]], reason: str, limit: int) -> bool:
        costs: dict[int, int] = {}
        total = 0
        listed = {item.position for item, _ in wanted}
        for item, form in wanted:  # grows as needs are found
            costs[item.position] = self._cost(item, form)
            total += costs[item.position] - self._costs.get(item.position, 0)
            if total > limit:
                return False
            for position in item.needs:
                if position not in listed and position not in self.forms:
                    listed.add(position)
                    wanted.append((self.items[position], self.items[position].text))
        total += self._opening([item for item, _ in wanted])
        if total > limit:
            return False
        for item, form in wanted:
            call = self.call_of.get(item.part)
            if call and call.position not in self.forms:
                self._record(call, short_call(call.text), "its result stays")
            self._record(item, form, reason)
        self.room -= total
        return True

    def _record(self, item: Item, form: str, reason: str) -> None:
        if self.forms.get(item.position) != form:
            self.forms[item.position], self.reasons[item.position] = form, reason
            self._costs[item.position] = self._cost(item, form)
            self._open_parts.add(item.part)
            self._open_messages.add(item.message)

    def _cost(self, item: Item, form: str) -> int:
        part = self.parts[item.part]
        if part.kind is Kind.CALL:
            return self.counter.part(part._replace(text=form))
        if form == item.text:
            return item.tokens + (not form.endswith(" ") and self.items_in[item.part] > 1)  # the gap mark
        return self.counter.text(form) + self.counter.text(self.header(item)) + 2

    def _opening(self, items: list[Item]) -> int:
        """The cost of the parts, messages and calls that must be in the view to hold the items."""
        fresh = {item.part: item for item in items if item.part not in self._open_parts}
        if not fresh:
            return 0
        cost, messages = 0, set()
        for part, item in list(fresh.items()):
            cost += PART_OVERHEAD
            messages.add(item.message)
            if self.parts[part].kind is Kind.RESULT and self.items_in[part] > 1:
                cost += self.counter.text(self.header(item)) + 1
            call = self.call_of.get(part)
            if call and call.part not in self._open_parts and call.part not in fresh:
                fresh[call.part] = call
                cost += self._cost(call, short_call(call.text))
                messages.add(call.message)
        return cost + MESSAGE_OVERHEAD * len(messages - self._open_messages)


@remembered
def short_call(arguments: str) -> str:
    """The arguments with bulky values, such as a file's new content, cut short. Paths and commands stay."""
    if len(arguments) <= 2 * LONGEST_ARGUMENT:
        return arguments
    fields = arguments_of(arguments)
    for name, value in fields.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if len(text) > LONGEST_ARGUMENT + len(CUT):
            fields[name] = text[: LONGEST_ARGUMENT if name in ("command", "cmd", "input") else 60] + CUT
    return json.dumps(fields, ensure_ascii=False)
