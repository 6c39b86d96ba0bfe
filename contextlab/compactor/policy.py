"""The typed policy: classify, give out the room in order, store what leaves, and write the view."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import ClassVar

from contextlab.compactor.archive import archive, archive_in
from contextlab.compactor.known import impose
from contextlab.compactor.ledger import Ledger, entry_of, kept
from contextlab.compactor.marks import pointer_in
from contextlab.compactor.order import fill
from contextlab.compactor.plan import Plan
from contextlab.compactor.protocol import BudgetExhausted, LedgerEntry, Resources, View
from contextlab.compactor.record import Record
from contextlab.compactor.work import Work
from contextlab.compactor.writing import messages_of
from contextlab.context.messages import Kind, Message, Part, parts_of, unseen_from
from contextlab.context.store import Store
from contextlab.context.tokens import MESSAGE_OVERHEAD, sum_until
from contextlab.retention.classifier import Classifier
from contextlab.retention.forecast.model import WEIGHTS, load
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item
from contextlab.retention.notes import NOTICE

MIN_POOL_ROWS = 6000
TOKENS_PER_POOL_ROW = 3


@dataclass
class Typed:
    """Handed a conversation that continues the last one, it analyses only what is new."""

    resources: Resources
    hints: Hints | Mapping[str, Sequence[str]] | None = None
    known_classes: Mapping[str, str] | None = None
    forecast: str | Path = WEIGHTS
    """A file of weights from `training/forecast.py`."""

    reads_record: ClassVar[bool] = True
    uses_classes: ClassVar[bool] = True

    def __post_init__(self) -> None:
        self._hints = Hints.of(self.hints)
        self._model = load(Path(self.forecast))
        self._restart()

    def _restart(self) -> None:
        self._record = Record(self.resources, self._hints, self._model)
        self._last: tuple[Plan, Work] | None = None
        self._archive: str | None = None
        self._pointers: dict[int, str] = {}

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        if not self._record.continues(messages):
            self._restart()
        new = messages[len(self._record.messages) :]
        parts = parts_of(new)
        newest_first = chain(reversed(parts), reversed(self._record.parts))
        tokens = sum_until(budget, map(self.resources.counter.part, newest_first))
        tokens += MESSAGE_OVERHEAD * len(messages)
        if tokens <= budget:
            whole = list(messages)
            return View(whole, tokens, Ledger(lambda: self._all_kept(whole)))
        if new:
            self._read(new, parts, budget)
        view, unmet = self._view(budget)
        if unmet:
            what = "the system prompt" if unmet[0].role == "system" else f"{len(unmet)} pinned item(s)"
            raise BudgetExhausted(
                f"there is no room for {what} ({sum(item.tokens for item in unmet):,} tokens) "
                f"in a budget of {budget:,}. Raise the budget, or carry on with the partial view.",
                view,
            )
        if self._is_cut_off_from_archive():
            raise BudgetExhausted(
                f"a budget of {budget:,} has no room for the pointer to what left earlier. Raise the budget.",
                view,
            )
        if not view.messages:
            raise BudgetExhausted(f"nothing fits a budget of {budget:,} tokens. Raise the budget.", view)
        return view

    def _is_cut_off_from_archive(self) -> bool:
        """Whether the input was a view with an archive, which only the notes' pointer leads to."""
        store = self.resources.store
        if not store or not self._last or self._last[0].has_notes:
            return False
        return any(item.noted and archive_in(item.text, store) for item in self._record.live)

    def _all_kept(self, messages: Sequence[Message]) -> Iterator[LedgerEntry]:
        classifier = Classifier(self._hints, self.resources.classifier, self.resources.counter)
        return (kept(item, "the input fits") for item in classifier.add(parts_of(messages)))

    def _read(self, messages: Sequence[Message], parts: list[Part], budget: int) -> None:
        record = self._record
        try:
            if self._last:
                plan, work = self._last
                rows = max(MIN_POOL_ROWS, budget // TOKENS_PER_POOL_ROW)
                record.narrow([*plan.rows, *work.candidates()], rows, plan.newest_from)
            items = record.add(messages, parts)
            if self.known_classes:
                impose(items, self.known_classes)
            record.index(items)
        except BaseException:  # a model's call failed or was interrupted, and the record is half read
            self._restart()
            raise

    def _view(self, budget: int) -> tuple[View, list[Item]]:
        record, store, counter = self._record, self.resources.store, self.resources.counter
        allowance = budget
        while True:  # a plan's sums can be a few tokens short, since tokens merge where texts meet
            plan = Plan(record, self.resources, allowance, unseen_from(record.messages), self.uses_classes)
            unmet = fill(plan, work := Work(plan))
            self._last = plan, work
            messages = messages_of(plan, self._store(plan, store) if store else None)
            if (tokens := counter.messages(messages)) <= budget:
                break
            allowance -= tokens - budget + 2 + budget // 200
        live, pointers = list(record.live), self._pointers
        ledger = Ledger(lambda: (entry_of(plan, item, pointers) for item in live))
        return View(messages, tokens, ledger, work.protected() if self.uses_classes else None), unmet

    def _store(self, plan: Plan, store: Store) -> str:
        """Write all that is not whole in the view to the store. Returns the archive's pointer."""
        record, leaving = self._record, []
        cut = (
            item.part for item in record.live if item.part not in self._pointers and not plan.is_whole(item)
        )
        pointers = {}
        for at in dict.fromkeys(cut):
            part, first = record.parts[at], record.items_in[at][0]
            if not part.text or part.kind is Kind.THINKING:
                continue
            pointers[at] = store.put(part.text)
            if first.noted:
                self._archive = self._archive or archive_in(first.text, store)
            elif part.text != NOTICE and not pointer_in(part.text, store):
                call = record.call_of.get(at)
                leaving.append((part, record.parts[call.part] if call else None))
        self._archive = archive(store, self._archive, leaving)
        self._pointers |= pointers
        return self._archive


class ForecastOnly(Typed):
    """The same view with no classes: no pins, no working state, and nothing outdated."""

    uses_classes = False
