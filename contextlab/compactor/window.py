"""What stands in the model's window as a record grows: when it is compacted, and how far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from contextlab.compactor.event import Check, Event, Status
from contextlab.compactor.protocol import BudgetExhausted, Policy, View
from contextlab.compactor.trigger import Trigger
from contextlab.compactor.turns import thinking_after, turn_break
from contextlab.compactor.usage import CLAUDE_RATE, Billing
from contextlab.context.editing import without_thinking
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import (
    HARNESS,
    Kind,
    Message,
    Part,
    continues_reply,
    is_reply,
    prompt_length,
    role_of,
    unseen_from,
    wire_format,
)
from contextlab.context.tokens import MESSAGE_OVERHEAD, TokenCounter
from contextlab.retention.hints import names_tool

Holds = Mapping[str, int]
"""Each reason to wait, and where in the record its span starts."""


class _Attempt(NamedTuple):
    view: View
    reduced: list[Message]
    held_from: int
    enough: bool


@dataclass
class _State:
    """All that follows from the record up to `length`. No value is changed in place, so a copy is cheap."""

    billing: Billing
    billing_before_reply: Billing
    length: int = 0
    view: View = field(default_factory=lambda: View([], 0))
    """As the last compaction left it."""
    compacted_length: int = 0
    tokens: int = 0
    record_tokens: int = 0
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
    turn_thinks: bool = False
    at_boundary: bool = False
    decided: tuple[int, Holds] | None = None
    """The length and the holds at the last compaction, which asking again must not repeat."""
    deferred: bool = False
    exhausted: bool = False


class Window:
    def __init__(
        self,
        size: int,
        policy: Policy,
        trigger: Trigger,
        counter: TokenCounter,
        rebuild: bool,
        rate: float | None,
    ) -> None:
        self.size, self.policy, self.trigger = size, policy, trigger
        self.record: list[Message] = []
        self.events: list[Event] = []
        self._counter, self._rebuild, self._guesses_rate = counter, rebuild, rate is None
        self._empty = _State(Billing(rate or 1), Billing(rate or 1))
        self._state, self._checkpoint = replace(self._empty), self._empty

    @property
    def exhausted(self) -> bool:
        return self._state.exhausted

    @property
    def exchange_start(self) -> int:
        return self._state.exchange_start

    @property
    def checkpoint(self) -> int:
        """The record's length at the last compaction."""
        return self._checkpoint.length

    def rewind(self, to_checkpoint: bool) -> None:
        """Go back to the last compaction, or to the start."""
        self._checkpoint = self._checkpoint if to_checkpoint else self._empty
        self._state = replace(self._checkpoint)
        del self.record[self._state.length :], self.events[self._state.events :]

    def append(self, message: Message, parts: Sequence[Part], billed: int | None) -> None:
        """`billed` is the provider's count of the request that this message answers."""
        state, at = self._state, len(self.record)
        continues = bool(at) and continues_reply(self.record[-1], message)
        if is_reply(message):
            self._learn(parts, continues, billed)
        if (thinks := thinking_after(message, parts)) is not None:
            state.turn_thinks = thinks
        is_claudes = thinks or wire_format([message]) == "anthropic"
        if is_claudes and self._guesses_rate:
            state.billing = replace(state.billing, prior=CLAUDE_RATE)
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
        tokens = sum(map(self._counter.part, parts)) + MESSAGE_OVERHEAD
        state.tokens += tokens
        state.record_tokens += tokens
        state.length += 1
        self.record.append(message)

    def consider(self, holds: Holds) -> None:
        """Compact if the trigger says so."""
        state, room = self._state, self._room()
        size = state.billing.at_most(state.tokens)
        reason = self.trigger.reason(size, room, state.turn - state.compacted_turn, state.at_boundary)
        holds = self._with_open_calls(holds) if reason else {}
        if reason and not state.exhausted and state.decided != (state.length, holds):
            if not holds or size > room:
                self._compact(reason, holds, room)
            elif not state.deferred:
                self._log(reason, "deferred", holds, self._current(), self._current())
                state.deferred = True
        state.at_boundary &= bool(holds)

    def view(self, holds: Holds) -> View:
        self.consider(holds)
        state = self._state
        if state.exhausted and (size := state.billing.at_most(state.tokens)) > (room := self._room()):
            raise BudgetExhausted(
                f"the view needs {size:,} tokens of {room:,}, and compaction no longer frees "
                "enough. Hand the work to a fresh context, or use a larger window.",
                self._attempt(int(room / state.billing.highest_rate), self._with_open_calls(holds)).view,
            )
        return self._current()

    def _learn(self, parts: Sequence[Part], continues: bool, billed: int | None) -> None:
        state = self._state
        if not continues:
            state.billing_before_reply = state.billing
        if billed and not self._is_of_another_request(billed):  # some servers report zeros
            state.billing = state.billing.after(state.tokens, min(billed, self.size))
        if any(part.kind is Kind.OPAQUE or part.link for part in parts):
            # A provider that runs tools itself reads the prompt several times, and reports the sum.
            state.billing = state.billing_before_reply

    def _is_of_another_request(self, billed: int) -> bool:
        """A history may come from a time when it was sent whole, or in a larger window."""
        state, billing = self._state, self._state.billing
        halfway = billing.fixed + billing.rate * (state.tokens + state.record_tokens) / 2
        return bool(state.generation) and billed > (min(halfway, self.size) if billing.billed else self.size)

    def _current(self) -> View:
        state = self._state
        messages = state.view.messages + self.record[state.compacted_length :]
        return View(messages, state.tokens, state.view.ledger)

    def _room(self) -> int:
        """For messages, in the provider's tokens."""
        unreserved = max(self._state.billing.fixed - self.trigger.reserve_tools, 0)
        return max(self.trigger.room(self.size) - unreserved, 0)

    def _with_open_calls(self, holds: Holds) -> Holds:
        state = self._state
        return {reason: start for reason, start in holds.items() if start <= state.length} | {
            f"the call to {call.tool}": state.exchange_start
            for call in state.calls
            if call.call_id in state.open_calls or names_tool(self.trigger.hold_for, call.tool)
        }

    def _compact(self, reason: str, holds: Holds, room: int) -> None:
        state, before = self._state, self._current()
        most = int(room / state.billing.highest_rate)
        # A full compaction follows the end of a hold: until then it is enough to stay inside the window.
        for budget in self._budgets(int(room / state.billing.rate), most) + [most] * bool(holds):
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
            state.billing = replace(state.billing, is_prefix=False)
        state.compacted_turn, state.deferred, state.decided = state.turn, False, (state.length, holds)
        state.at_boundary &= bool(holds)
        self._log(reason, "compacted" if attempt.enough else "exhausted", holds, before, after)
        self._checkpoint = replace(state)

    def _budgets(self, room: int, most: int) -> list[int]:
        """The trigger's marks, raised where the system prompt and unseen results would crowd out the rest."""
        marks = self.trigger.marks(room)
        prompt, unseen = map(self._counter.messages, self._prompt_and_unseen())
        unseen *= prompt + unseen < most
        # Older work gets only half of what they leave, so that the reply still has room.
        most = min(most, max((most + prompt + unseen) // 2, marks[-1]))
        return sorted({min(max(mark, min(prompt + mark // 2, marks[-1]) + unseen), most) for mark in marks})

    def _prompt_and_unseen(self) -> tuple[list[Message], list[Message]]:
        start = prompt_length(self.record)
        return self.record[:start], self.record[max(unseen_from(self.record), start) :]

    def _attempt(self, budget: int, holds: Holds) -> _Attempt:
        """The policy's view of all that precedes the held span, followed by that span."""
        state = self._state
        start = max(min(holds.values(), default=len(self.record)), state.untouched_from)
        held = without_thinking(self.record[start:])
        tail = held + (turn_break(self.record) if state.turn_thinks else [])
        tail_tokens = self._counter.messages(tail)
        if held and tail_tokens >= budget:
            return self._attempt(budget, {})._replace(enough=False)
        source = self.record[:start]
        if state.generation and not self._rebuild:
            source = [*state.reduced, *without_thinking(source[state.untouched_from :])]
        try:
            reduced, whole = self.policy(source, max(budget - tail_tokens, 1)), True
        except BudgetExhausted as exhausted:
            reduced, whole = exhausted.partial, False
        if not isinstance(reduced, View):
            raise ContextLabError(f"the policy must return a View, not a {type(reduced).__name__}.")
        view = replace(reduced, messages=[*reduced.messages, *tail], tokens=reduced.tokens + tail_tokens)
        return _Attempt(view, reduced.messages, start, whole and view.tokens <= budget)

    def _log(self, reason: str, status: Status, holds: Holds, before: View, after: View) -> None:
        prompt, unseen = self._prompt_and_unseen()
        state, check = self._state, Check(before.messages, after, prompt + unseen)
        sizes = before.tokens, after.tokens
        self.events.append(Event(state.turn, reason, status, *sizes, state.generation, tuple(holds), check))
        state.events = len(self.events)
