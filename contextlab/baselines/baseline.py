"""What the baselines and rivals share, so that each has only to say how it reduces a history."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import takewhile

from contextlab.baselines.steps.cutting import shorten
from contextlab.baselines.steps.exchange import History, history_of, messages_of, note, size
from contextlab.compactor.protocol import Resources, View
from contextlab.context.editing import without_thinking
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Kind, Message
from contextlab.context.tokens import TokenCounter

OPENING = "[Earlier messages were compacted.]"
MOST_FOR_SYSTEM = 0.75


@dataclass
class Baseline(ABC):
    """Keeps the system prompt, and leaves input that fits alone. A subclass's fields are its options."""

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
        if any(part.kind is Kind.THINKING for exchange in history for part in exchange.parts):
            history = history_of(without_thinking(messages), self.counter)
        system, history = _split_system(history)
        # A conversation has to open with a user's turn, and a model should know that something is gone.
        opening = note(OPENING, self.counter, "user")
        room = budget - size(opening)
        if room < 0:
            return View([], 0)
        system = shorten(system, max(int(room * MOST_FOR_SYSTEM), room - size(history)))
        room -= size(system)
        if size(history) > room:
            history = self.reduce(history, room)
        view = system + opening + history
        return View(messages_of(view), size(view))

    @abstractmethod
    def reduce(self, history: History, budget: int) -> History:
        """A history within the budget, from one that is over it."""


def _split_system(history: History) -> tuple[History, History]:
    """The system prompt and the rest, less the opening that an earlier compaction put between them."""
    system = list(takewhile(lambda exchange: exchange.role == "system", history))
    rest = history[len(system) :]
    return system, rest[1:] if rest and rest[0].messages[0].get("content") == OPENING else rest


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
