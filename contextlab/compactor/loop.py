"""Compaction for an agent loop: at a trigger, down to a low-water mark, and append-only in between."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from contextlab.compactor.event import Check, Event, Status
from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, Summariser, View
from contextlab.compactor.registry import make_policy
from contextlab.compactor.trigger import Trigger
from contextlab.compactor.usage import CLAUDE_RATE, Billing, prompt_tokens
from contextlab.context.editing import without_thinking
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import (
    HARNESS,
    Kind,
    Message,
    Part,
    as_messages,
    continues_reply,
    is_reply,
    parts_of,
    prompt_length,
    role_of,
    unseen_from,
    wire_format,
)
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, MESSAGE_OVERHEAD, token_counter
from contextlab.retention.hints import names_tool
from contextlab.retention.item import RuleScorer


class _Attempt(NamedTuple):
    view: View
    reduced: list[Message]
    held_from: int
    enough: bool


@dataclass
class _State:
    """All that follows from the record up to `length`."""

    length: int = 0
    view: View = field(default_factory=lambda: View([], 0))
    """As the last compaction left it."""
    compacted_length: int = 0
    tokens: int = 0
    turn: int = 0
    compacted_turn: int = 0
    generation: int = 0
    events: int = 0
    reduced: Sequence[Message] = ()
    """What stands in the view for the record before `untouched_from`."""
    untouched_from: int = 0
    exchange_start: int = 0
    calls: tuple[Part, ...] = ()
    open_calls: frozenset[str] = frozenset()
    answered: bool = False
    at_boundary: bool = False
    deferred: bool = False
    exhausted: bool = False
    billing: Billing = field(default_factory=Billing)

    def copy(self) -> "_State":
        return replace(self, billing=replace(self.billing, steps=copy(self.billing.steps)))


class Compactor:
    """Send `view(history).messages` to the model, or `add` each message and send `view().messages`.

    `policy` is a built-in policy's name, with its `options`, or any Policy. With `rebuild`, each compaction
    starts from the whole record instead of the last view, as the typed policy's always does.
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
        self._counter = token_counter(tokenizer)
        if isinstance(policy, str):
            policy = make_policy(policy, Resources(store, self._counter, summariser, classifier), **options)
        elif options or store or summariser or classifier:
            raise ContextLabError("a store, models and options go with a policy's name, not an object.")
        self._policy, self._rebuild = policy, rebuild or getattr(policy, "reads_record", False)
        self._state, self._checkpoint = _State(), _State()
        self._holds: dict[str, int] = {}  # each reason, and where in the record its span starts
        self._usage: dict[int, int] = {}  # by where in the record the reply starts

    @property
    def exhausted(self) -> bool:
        return self._state.exhausted

    def add(self, *messages: Any, usage: Any = None) -> None:
        """Add all of the messages, or none if one is malformed. `usage` is that of the reply among them."""
        new = _copied(as_messages(messages))
        parts = _by_message(new)
        self._note_usage(self.record[-1:] + new, max(len(self.record) - 1, 0), [usage])
        for message, own in zip(new, parts, strict=True):
            self._append(message, own)

    def hold(self, reason: str) -> None:
        """Until `release(reason)`, the newest exchange and all that follows stay word for word."""
        self._holds.setdefault(reason, self._state.exchange_start)

    def release(self, reason: str) -> None:
        if self._holds.pop(reason, None) is None:
            raise ContextLabError(f"{reason!r} is not held. Held: {', '.join(self._holds) or 'nothing'}.")

    def view(self, history: Sequence[Any] | None = None, usage: Any = None) -> View:
        """What to send now. It is a copy, and yours to change.

        `history` is the whole conversation, and takes the record's place. `usage` is what its last reply
        reported, or a list of that for its last replies. Raises BudgetExhausted once the view no longer
        fits and compaction cannot help.
        """
        if history is not None:
            self._follow(history, usage if isinstance(usage, list | tuple) else [usage])
        elif usage is not None:
            raise ContextLabError("give the usage with a history, or with its reply: add(reply, usage=…).")
        holds = self._consider()
        if self.exhausted and self._tokens_at_most() > (room := self._room()):
            raise BudgetExhausted(
                f"the view needs {self._state.tokens:,} tokens of {room:,}, and compaction no longer frees "
                "enough. Hand the work to a fresh context, or use a larger window.",
                _own_copy(self._attempt(room, holds).view),
            )
        return _own_copy(self._current())

    def replay(self, messages: Iterable[Message]) -> Iterator[tuple[View, Message]]:
        """Add recorded messages, and yield the view that each model call saw, with the reply that it got."""
        for message in messages:
            if self.record and _opens_reply(self.record[-1], *as_messages([message])):
                yield self.view(), message
            self.add(message)

    def _follow(self, history: Sequence[Any], usage: Sequence[Any]) -> None:
        """Go through what is new as if there had been a call before each reply, so that a restart agrees."""
        shared = len(self.record)
        if not isinstance(history, list) or history[:shared] != self.record:
            history = as_messages(history)
            pairs = enumerate(zip(history, self.record, strict=False))
            shared = next((at for at, (new, old) in pairs if new != old), min(len(history), shared))
        start = shared
        if shared < len(self.record):
            start = self._checkpoint.length if shared >= self._checkpoint.length else 0
        new = _copied(as_messages(history[start:]))
        parts = _by_message(new)
        if start < len(self.record):
            self._usage = {at: tokens for at, tokens in self._usage.items() if at < shared}
            self._holds = {reason: min(at, shared) for reason, at in self._holds.items()}
            self._checkpoint = self._checkpoint if start else _State()
            self._state = self._checkpoint.copy()
            del self.record[start:], self.events[self._state.events :]
        self._note_usage(self.record + new, 0, usage)
        for message, own in zip(new, parts, strict=True):
            if self.record and _opens_reply(self.record[-1], message):
                self._consider()
            self._append(message, own)

    def _note_usage(self, messages: Sequence[Message], first: int, usage: Sequence[Any]) -> None:
        """Match the usages with the replies, from the end. Those of earlier replies were read already."""
        newest = range(len(messages) - 1, max(len(self.record) - first, 1) - 1, -1)
        replies = (first + at for at in newest if _opens_reply(messages[at - 1], messages[at]))
        pairs = zip(reversed(usage), replies, strict=False)
        self._usage |= {at: prompt_tokens(one) for one, at in pairs if one is not None}

    def _append(self, message: Message, parts: list[Part]) -> None:
        state, at = self._state, len(self.record)
        continues = bool(at) and continues_reply(self.record[-1], message)
        if at in self._usage:
            state.billing.observe(state.tokens, self._usage[at])
        if state.billing.prior == 1 and wire_format([message]) == "anthropic":
            state.billing.prior = CLAUDE_RATE
        if results := {part.call_id for part in parts if part.role == "tool" and part.call_id}:
            state.open_calls -= results
        else:
            if not continues:
                state.at_boundary |= state.answered and role_of(message) == "user"
                state.exchange_start, state.calls = at, ()
            state.calls += tuple(part for part in parts if part.kind is Kind.CALL)
            state.open_calls = frozenset(call.call_id for call in state.calls)
        if not (parts and parts[0].tool == HARNESS):
            state.answered = is_reply(message)
            state.turn += state.answered and not continues
        state.tokens += sum(map(self._counter.part, parts)) + MESSAGE_OVERHEAD
        state.length += 1
        self.record.append(message)

    def _current(self) -> View:
        state = self._state
        messages = state.view.messages + self.record[state.compacted_length :]
        return View(messages, state.tokens, state.view.ledger)

    def _room(self) -> int:
        return self._state.billing.room(self.room, self.trigger.reserve_tools)

    def _tokens_at_most(self) -> int:
        """The view's size, with what the provider has not yet counted taken at its dearest."""
        state, billing = self._state, self._state.billing
        uncounted = state.tokens - (billing.counted if billing.is_prefix else state.view.tokens)
        return state.tokens + int(billing.excess * uncounted)

    def _consider(self) -> dict[str, int]:
        """Compact if the trigger says so. Returns what is unreconciled."""
        state, tokens, room = self._state, self._tokens_at_most(), self._room()
        reason = self.trigger.reason(tokens, room, state.turn - state.compacted_turn, state.at_boundary)
        holds = self._unreconciled() if reason else {}
        just_done = (
            self._checkpoint.length == state.length and not self.events[-1].held if self.events else False
        )
        if reason and not state.exhausted and not just_done:
            if not holds or tokens > room:
                self._compact(reason, holds, room)
            elif not state.deferred:
                self._log(reason, "deferred", holds, self._current(), self._current())
                state.deferred = True
        state.at_boundary &= bool(holds)
        return holds

    def _unreconciled(self) -> dict[str, int]:
        state = self._state
        return self._holds | {
            f"the call to {call.tool}": state.exchange_start
            for call in state.calls
            if call.call_id in state.open_calls or names_tool(self.trigger.hold_for, call.tool)
        }

    def _compact(self, reason: str, holds: dict[str, int], room: int) -> None:
        state, before = self._state, self._current()
        # A full compaction follows the end of a hold: until then it is enough to stay inside the window.
        for budget in self._budgets(room) + [room] * bool(holds):
            attempt = self._attempt(budget, holds)
            if attempt.enough:
                break
        after = attempt.view
        if not attempt.enough and self.trigger.stop:
            state.exhausted, after = True, before
        elif after.messages != before.messages:
            state.view, state.tokens, state.compacted_length = after, after.tokens, state.length
            state.reduced, state.untouched_from = attempt.reduced, attempt.held_from
            state.generation = 1 if self._rebuild else state.generation + 1
            state.billing.is_prefix = False
        state.compacted_turn, state.deferred = state.turn, False
        state.at_boundary &= bool(holds)
        self._log(reason, "compacted" if attempt.enough else "exhausted", holds, before, after)
        self._checkpoint = state.copy()

    def _budgets(self, room: int) -> list[int]:
        """The trigger's marks, raised where the system prompt and unseen results would crowd out the rest."""
        record, marks = self.record, self.trigger.marks(room)
        prompt = self._counter.messages(record[: prompt_length(record)])
        unseen = self._counter.messages(record[max(unseen_from(record), prompt_length(record)) :])
        most = room - int(self._state.billing.excess * unseen)
        unseen *= prompt + unseen < most
        raised = (max(mark, min(prompt + mark // 2, marks[-1]) + unseen) for mark in marks)
        return sorted({min(budget, max(most, marks[0])) for budget in raised})

    def _attempt(self, budget: int, holds: dict[str, int]) -> _Attempt:
        """The policy's view of all that precedes the held span, followed by that span."""
        state = self._state
        start = max(min(holds.values(), default=len(self.record)), state.untouched_from)
        held = without_thinking(self.record[start:])
        held_tokens = self._counter.messages(held)
        if held and held_tokens >= budget:
            return self._attempt(budget, {})._replace(enough=False)
        source = self.record[:start]
        if state.generation and not self._rebuild:
            source = [*state.reduced, *without_thinking(source[state.untouched_from :])]
        try:
            reduced, whole = self._policy(source, budget - held_tokens), True
        except BudgetExhausted as exhausted:
            reduced, whole = exhausted.partial, False
        if not isinstance(reduced, View):
            raise ContextLabError(f"the policy must return a View, not a {type(reduced).__name__}.")
        view = replace(reduced, messages=[*reduced.messages, *held], tokens=reduced.tokens + held_tokens)
        return _Attempt(view, reduced.messages, start, whole and view.tokens <= budget)

    def _log(self, reason: str, status: Status, holds: dict[str, int], before: View, after: View) -> None:
        state, check = self._state, Check(before.messages, after)
        sizes = before.tokens, after.tokens
        self.events.append(Event(state.turn, reason, status, *sizes, state.generation, tuple(holds), check))
        state.events = len(self.events)


def _opens_reply(previous: Message, message: Message) -> bool:
    return is_reply(message) and not continues_reply(previous, message)


def _by_message(messages: Sequence[Message]) -> list[list[Part]]:
    grouped = {at: list(own) for at, own in groupby(parts_of(messages), lambda part: part.message)}
    return [grouped.get(at, []) for at in range(len(messages))]


def _own_copy(view: View) -> View:
    return replace(view, messages=_copied(view.messages))


def _copied(value: Any) -> Any:
    """New lists and dicts around the same strings, several times faster than `deepcopy`."""
    if isinstance(value, dict):
        return {key: inner if type(inner) is str else _copied(inner) for key, inner in value.items()}
    return [_copied(inner) for inner in value] if isinstance(value, list) else value
