"""What every policy is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from contextlab.context.errors import ContextLabError, check_type
from contextlab.context.messages import Message
from contextlab.context.store import Store, check_store
from contextlab.context.tokens import TokenCounter, token_counter
from contextlab.retention.item import RuleScorer


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """What became of one item, and why."""

    text: str
    role: str
    retention_class: str | None
    action: str
    """One of kept, compressed, externalised, referenced, discarded and evicted."""
    reason: str
    properties: tuple[str, ...]
    """The properties that the decision consulted."""
    tokens_before: int
    tokens_after: int
    pointer: str | None = None
    replacement: str = ""
    """What stands in the item's place, unless it was kept."""


@dataclass(frozen=True)
class View:
    messages: list[Message]
    tokens: int
    ledger: Sequence[LedgerEntry] = ()
    protected: Sequence[str] | None = None
    """The texts that the policy set out to keep word for word, if it says."""


class BudgetExhausted(ContextLabError):
    """What must stay does not fit. `partial` is the best view within the budget."""

    def __init__(self, message: str, partial: View) -> None:
        super().__init__(message, partial)
        self.partial = partial

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Passage:
    """A text to summarise."""

    text: str
    budget: int
    keep: tuple[str, ...] = ()
    """The keep-list: strings that must stay exact."""


class Summariser(Protocol):
    def __call__(self, passages: Sequence[Passage]) -> list[str]:
        """One summary for each passage, within its budget. A failure raises; it is never a summary."""


@dataclass(frozen=True)
class Resources:
    """All that a policy may use besides the messages. It holds no label and no task."""

    store: Store | None = None
    counter: TokenCounter = field(default_factory=token_counter)
    summariser: Summariser | None = None
    """A model as the summariser. Without one, a policy that summarises does so extractively."""
    classifier: RuleScorer | None = None
    """A model as the classifier: for each sentence, the probability that it is a rule."""
    seed: int = 0

    def __post_init__(self) -> None:
        check_store(self.store, optional=True)
        for name in ("summariser", "classifier"):
            if (model := getattr(self, name)) is not None:
                check_type(name, model, Callable, "a function, such as contextlab.open_seats gives")


class Policy(Protocol):
    """Made afresh for each trial, by `factory(resources, **options)`."""

    def __call__(self, messages: Sequence[Message], budget: int) -> View: ...
