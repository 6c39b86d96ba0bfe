"""Compaction for an agent loop: at a trigger, down to a low-water mark, and append-only in between."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from contextlab.compactor.event import Event, Status
from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, Summariser, View
from contextlab.compactor.registry import make_policy
from contextlab.compactor.trigger import Trigger
from contextlab.context.editing import without_thinking
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import HARNESS, Kind, Message, Part, parts_of
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, MESSAGE_OVERHEAD, token_counter
from contextlab.retention.hints import names_tool
from contextlab.retention.item import RuleScorer


def is_reply(message: Message) -> bool:
    """Whether a model wrote it. A transcript gives the harness's text the assistant's role too."""
    return message["role"] == "assistant" and message.get("name") != HARNESS


class _Attempt(NamedTuple):
    view: View
    reduced: list[Message]
    held_from: int
    enough: bool


class Compactor:
    """`add` every message of the conversation, and send `view().messages` to the model.

    `policy` is a built-in policy's name, with its `options`, or any Policy. With `rebuild`, each compaction
    starts from the whole record instead of the last view.
    """

    def __init__(
        self,
        window: int,
        policy: str | Policy = "typed",
        *,
        trigger: Trigger | None = None,
        store: Store | None = None,
        tokenizer: str = DEFAULT_TOKENIZER,
        summariser: Summariser | None = None,
        classifier: RuleScorer | None = None,
        rebuild: bool = False,
        **options: Any,
    ) -> None:
        if not isinstance(window, int):
            raise ContextLabError(f"the window must be a whole number of tokens, not {window!r}.")
        if not (isinstance(trigger, Trigger | None) and isinstance(store, Store | None)):
            raise ContextLabError("give the trigger as a Trigger(...), and the store as a Store(folder).")
        self.trigger = trigger or Trigger()
        self.room = self.trigger.room(window)
        self.record: list[Message] = []
        self.events: list[Event] = []
        self.exhausted = False
        self._counter = token_counter(tokenizer)
        if isinstance(policy, str):
            policy = make_policy(policy, Resources(store, self._counter, summariser, classifier), **options)
        elif options or store or summariser or classifier:
            raise ContextLabError("a store, models and options go with a policy's name, not an object.")
        self._policy, self._rebuild = policy, rebuild
        self._view: list[Message] = []
        self._tokens = self._turn = self._compacted_at = self._generation = 0
        self._holds: dict[str, int] = {}  # each reason, and where in the record its span starts
        self._reduced: list[Message] = []  # what stands in the view for the record before `_untouched_from`
        self._untouched_from = self._exchange_start = 0
        self._calls: list[Part] = []
        self._open_calls: set[str] = set()
        self._answered = self._at_boundary = self._deferred = False

    def add(self, *messages: Message) -> None:
        """Add all of the messages, or none if one is malformed."""
        grouped = {at: list(group) for at, group in groupby(parts_of(messages), lambda part: part.message)}
        for at, message in enumerate(messages):
            parts = grouped.get(at, [])
            if results := {part.call_id for part in parts if part.role == "tool" and part.call_id}:
                self._open_calls -= results
            else:
                self._at_boundary |= self._answered and message["role"] == "user"
                self._exchange_start = len(self.record)
                self._calls = [part for part in parts if part.kind is Kind.CALL]
                self._open_calls = {call.call_id for call in self._calls}
            if message.get("name") != HARNESS:
                self._answered = is_reply(message)
                self._turn += self._answered
            self._tokens += sum(map(self._counter.part, parts)) + MESSAGE_OVERHEAD
            self.record.append(message)
            self._view.append(message)

    def hold(self, reason: str) -> None:
        """Until `release(reason)`, the newest exchange and all that follows stay word for word."""
        self._holds.setdefault(reason, self._exchange_start)

    def release(self, reason: str) -> None:
        if self._holds.pop(reason, None) is None:
            raise ContextLabError(f"{reason!r} is not held. Held: {', '.join(self._holds) or 'nothing'}.")

    def view(self) -> View:
        """What to send now. Raises BudgetExhausted once that no longer fits and compaction cannot help."""
        turns = self._turn - self._compacted_at
        reason = self.trigger.reason(self._tokens, self.room, turns, self._at_boundary)
        holds = self._unreconciled() if reason else {}
        if reason and not self.exhausted:
            if not holds or self._tokens > self.room:
                self._compact(reason, holds)
            elif not self._deferred:
                self._log(reason, "deferred", holds, self._current(), self._current())
                self._deferred = True
        self._at_boundary &= bool(holds)
        if self.exhausted and self._tokens > self.room:
            raise BudgetExhausted(
                f"the view needs {self._tokens:,} tokens of {self.room:,}, and compaction no longer frees "
                "enough. Hand the work to a fresh context, or use a larger window.",
                self._attempt(self.room, holds).view,
            )
        return self._current()

    def replay(self, messages: Iterable[Message]) -> Iterator[tuple[View, Message]]:
        """Add recorded messages, and yield the view that each model call saw, with the reply that it got."""
        for message in messages:
            if self.record and is_reply(message):
                yield self.view(), message
            self.add(message)

    def _current(self) -> View:
        return View(list(self._view), self._tokens)

    def _unreconciled(self) -> dict[str, int]:
        return self._holds | {
            f"the call to {call.tool}": self._exchange_start
            for call in self._calls
            if call.call_id in self._open_calls or names_tool(self.trigger.hold_for, call.tool)
        }

    def _compact(self, reason: str, holds: dict[str, int]) -> None:
        before = self._current()
        # A full compaction follows the end of a hold: until then it is enough to stay inside the window.
        for mark in self.trigger.marks(self.room) + [self.room] * bool(holds):
            attempt = self._attempt(mark, holds)
            if attempt.enough:
                break
        after = attempt.view
        if not attempt.enough and self.trigger.stop:
            self.exhausted, after = True, before
        elif after.messages != before.messages:
            self._view, self._tokens = list(after.messages), after.tokens
            self._reduced, self._untouched_from = attempt.reduced, attempt.held_from
            self._generation = 1 if self._rebuild else self._generation + 1
        self._compacted_at, self._deferred = self._turn, False
        self._log(reason, "compacted" if attempt.enough else "exhausted", holds, before, after)

    def _attempt(self, budget: int, holds: dict[str, int]) -> _Attempt:
        """The policy's view of all that precedes the held span, followed by that span."""
        start = max(min(holds.values(), default=len(self.record)), self._untouched_from)
        held = without_thinking(self.record[start:])
        held_tokens = self._counter.messages(held)
        if held and held_tokens >= budget:
            return self._attempt(budget, {})._replace(enough=False)
        source = self.record[:start]
        if self._generation and not self._rebuild:
            source = self._reduced + without_thinking(source[self._untouched_from :])
        try:
            reduced, whole = self._policy(source, budget - held_tokens), True
        except BudgetExhausted as exhausted:
            reduced, whole = exhausted.partial, False
        if not isinstance(reduced, View):
            raise ContextLabError(f"the policy must return a View, not a {type(reduced).__name__}.")
        view = View([*reduced.messages, *held], reduced.tokens + held_tokens, reduced.ledger)
        return _Attempt(view, reduced.messages, start, whole and view.tokens <= budget)

    def _log(self, reason: str, status: Status, holds: dict[str, int], before: View, after: View) -> None:
        self.events.append(Event(self._turn, reason, status, self._generation, tuple(holds), before, after))
