"""What the baselines and rivals share, so that each has only to say how it reduces a history."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import takewhile

from contextlab.baselines.steps.cutting import cut_by_size, excerpt, fair_cap, with_reply_cut
from contextlab.baselines.steps.exchange import Exchange, History, history_of, messages_of, note, size
from contextlab.compactor.protocol import BudgetExhausted, Resources, View
from contextlab.context.editing import finish_view, without_thinking
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message, opening_at, unseen_from
from contextlab.context.tokens import TokenCounter
from contextlab.retention.notes import NOTICE

SYSTEM_GAP = "\n[Part of the system prompt was cut here to fit.]\n"
MAX_SYSTEM_SHARE = 0.75
MAX_FIXED_SHARE = 0.25


@dataclass
class Baseline(ABC):
    """Leaves input that fits alone, and keeps the system prompt, fixed parts and what the model has not seen.

    A subclass's fields are its options.
    """

    resources: Resources

    def __post_init__(self) -> None:
        for field in fields(self)[1:]:
            _check_option(field.name, getattr(self, field.name), field.default)

    @property
    def counter(self) -> TokenCounter:
        return self.resources.counter

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        history = history_of(messages, self.counter)
        if size(history) <= budget:
            return View(list(messages), size(history))
        if any(part.signed for exchange in history for part in exchange.parts):
            history = history_of(without_thinking(messages), self.counter)
        for position, exchange in enumerate(history):
            exchange.position = position
        room = budget
        while (view := self._view(history, room)) is not None:
            view = finish_view(view, messages)
            if (tokens := self.counter.messages(view)) <= budget:
                return View(view, tokens)
            room -= max(tokens - budget, budget - room)  # a format can demand more than a cut leaves
        if any(map(_has_fixed_part, history)):
            cause = f"the provider's compaction blocks and tool changes find no room in {budget:,} tokens."
            raise BudgetExhausted(f"{cause} Raise the budget.", View([], 0))
        return View([], 0)

    def _view(self, history: History, budget: int) -> list[Message] | None:
        system = list(takewhile(lambda e: e.role == "system" and not _has_fixed_part(e), history))
        history = [exchange for exchange in history[len(system) :] if exchange.text != NOTICE]
        # A conversation has to open with a user's turn, and a model should know that something is gone.
        opening = note(NOTICE, self.counter, "user")
        room = budget - size(opening)
        older, unseen = _split_unseen(history)
        fixed = _fixed(older, room)
        if size(system + fixed + unseen) > room and unseen and unseen[0].role == "assistant":
            shorter = [with_reply_cut(unseen[0], size(system + fixed + unseen) - room), *unseen[1:]]
            unseen = shorter if size(system + fixed + shorter) <= room else unseen
        if not unseen or size(system + fixed + unseen) > room:
            older, unseen, fixed = history, [], _fixed(history, room)
            system = _cut_system(
                system, max(int((room - size(fixed)) * MAX_SYSTEM_SHARE), room - size(history))
            )
        room -= size(system + fixed)
        if room < 0:
            return None
        rest = [exchange for exchange in older if not _has_fixed_part(exchange)]
        rest += [Exchange(e.messages, self.counter, e.position, unseen=True) for e in unseen]
        rest = self.reduce(rest, room) if size(rest) > room else rest
        view = messages_of(system + _in_place(fixed, rest))
        at = opening_at(view) if fixed or unseen else len(messages_of(system))
        if at == len(view) and fixed:  # nothing may follow a compaction block's open calls
            return view
        return [*view[:at], *messages_of(opening), *view[at:]]

    @abstractmethod
    def reduce(self, history: History, budget: int) -> History:
        """A history within the budget, from one that is over it."""


def _split_unseen(history: History) -> tuple[History, History]:
    """What the model has seen, and the exchanges from its last reply's results on."""
    messages = messages_of(history)
    start, left = len(history), max(len(messages) - unseen_from(messages), 1)
    while start and left > 0:
        start -= 1
        left -= len(history[start].messages)
    return history[:start], history[start:]


def _has_fixed_part(exchange: Exchange) -> bool:
    return any(part.fixed for part in exchange.parts)


def _fixed(history: History, budget: int) -> History:
    """The exchanges that have fixed parts; only those parts, if the rest of them would crowd the view."""
    fixed = list(filter(_has_fixed_part, history))
    if size(fixed) <= budget * MAX_FIXED_SHARE:
        return fixed
    return [exchange.edited(dict.fromkeys(range(len(exchange.parts)))) for exchange in fixed]


def _in_place(fixed: History, rest: History) -> History:
    merged = list(rest)
    for exchange in fixed:
        own = exchange.position or 0
        earlier = (at for at, e in enumerate(merged, 1) if e.position is not None and e.position < own)
        merged.insert(max(earlier, default=0), exchange)
    return merged


def _cut_system(system: History, budget: int) -> History:
    """The system prompt within the budget, with a line that says so wherever it was cut."""
    if size(system) <= budget or not system:
        return system
    counter = system[0].counter
    sizes = [counter.text(part.text) for exchange in system for part in exchange.parts]
    cap = fair_cap(sizes, budget - size(system) + sum(sizes))
    if cap <= counter.text(SYSTEM_GAP) + 1:
        return note(SYSTEM_GAP.strip(), counter, "system")
    return [
        e.edited({at: excerpt(part.text, cap, counter, SYSTEM_GAP) for at, part in enumerate(e.parts)})
        for e in system
    ]


def _check_option(name: str, value: object, default: object) -> None:
    if isinstance(default, float):
        wanted, sound = "a share from 0 to 1", isinstance(value, int | float) and 0 <= value <= 1
    elif isinstance(default, int):
        wanted, sound = "a whole number from 0", isinstance(value, int) and value >= 0
    elif isinstance(default, tuple):
        wanted = "a list of names"
        sound = isinstance(value, list | tuple) and all(isinstance(entry, str) for entry in value)
    else:
        wanted, sound = "text", isinstance(value, str)
    if not sound:
        raise ContextLabError(f"the option {name} must be {wanted}, not {str(value)[:40]!r}.")


@dataclass
class Package(Baseline):
    """No package promises a budget, so the cuts of `truncation-size` follow each one."""

    smallest: int = 64
    """Where the package leaves too much, long parts are cut down to this size, then the oldest turns go."""

    def reduce(self, history: History, budget: int) -> History:
        unseen = [exchange for exchange in history if exchange.unseen]
        history = list(self.apply(history, budget) or history)
        # A package's version of what the model has not seen gives way to the original.
        for exchange in reversed(unseen):
            if history and _shape(history[-1]) == _shape(exchange):
                history.pop()
        history += unseen
        return cut_by_size(history, budget, self.smallest)

    @abstractmethod
    def apply(self, history: History, budget: int) -> History:
        """What the package makes of the history. It may be over the budget, or empty."""


def _shape(exchange: Exchange) -> tuple[str, set[str]]:
    return exchange.role, {part.call_id for part in exchange.parts}
