"""Which model sits in which seat, and those seats opened for a trial."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from contextlab.context.tokens import TokenCounter
from contextlab.policies.protocol import RuleScorer, Summariser
from contextlab.readers.protocol import Reader

SEATS = ("summariser", "reader", "classifier", "judge")


@dataclass(frozen=True)
class SeatPlan:
    """Models are named `openai/NAME` or `anthropic/NAME`. An empty seat is filled offline."""

    summariser: str | None = None
    reader: str | None = None
    classifier: str | None = None
    judge: str | None = None
    base_url: str | None = None
    window: int | None = None
    text_tools: bool = False
    concurrency: int = 8
    replay: bool = False
    max_cost: float = 2.0
    cache: Path | None = None

    @classmethod
    def of(cls, model: str | None = None, **fields: Any) -> "SeatPlan":
        """`model` fills the summariser's and the reader's seats, unless they are named."""
        given = {name: value for name, value in fields.items() if value is not None}
        return cls(**{"summariser": model, "reader": model} | given)

    @property
    def models(self) -> dict[str, str]:
        return {seat: name for seat in SEATS if (name := getattr(self, seat))}

    def setup(self) -> dict[str, Any]:
        """What decides a run's results, for its manifest."""
        return dict(self.models)


@dataclass(frozen=True)
class TrialSeats:
    summariser: Summariser | None = None
    reader: Reader | None = None
    classifier: RuleScorer | None = None
    judge: Any = None
    calls: list[Any] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)


class Seats:
    """The clients, cache and spending of one run. Its threads share it."""

    def __init__(self, plan: SeatPlan) -> None:
        self.plan = plan

    def for_trial(self, counter: TokenCounter, repeat: int = 0) -> TrialSeats:
        return TrialSeats()

    def close(self) -> None:
        pass
