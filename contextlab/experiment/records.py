"""The trial record: one line of JSON that holds a few small tables, column by column."""

import json
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from contextlab.context.errors import ContextLabError


class Status(StrEnum):
    """How a round's reduction ended, from the best to the worst."""

    OK = "ok"
    BUDGET_EXHAUSTED = "budget_exhausted"
    MUTATED_INPUT = "mutated_input"
    OVER_BUDGET = "over_budget"
    INVALID_REQUEST = "invalid_request"
    RAISED = "raised"
    EXITED = "exited"
    TIMED_OUT = "timed_out"
    MODEL_ERROR = "model_error"

    @property
    def scored(self) -> bool:
        """Whether it left a view that an agent could send. Any other status ends the trial."""
        return self in (Status.OK, Status.BUDGET_EXHAUSTED, Status.MUTATED_INPUT)


class PolicyFault(ContextLabError):
    """The policy left no view that can be scored."""

    def __init__(self, status: Status, detail: str, tokens: int = 0) -> None:
        super().__init__(status, detail, tokens)
        self.status, self.detail, self.tokens = status, detail, tokens

    def __str__(self) -> str:
        return self.detail

    @classmethod
    def raised(cls, error: BaseException) -> "PolicyFault":
        frame = traceback.extract_tb(error.__traceback__)[-1]
        unhelpful = frame.filename.startswith("<") or Path(frame.filename).parent == Path(__file__).parent
        place = "" if unhelpful else f" ({Path(frame.filename).name}, line {frame.lineno})"
        return cls(Status.RAISED, f"{type(error).__name__}: {str(error)[:200]}{place}")


class Trial(NamedTuple):
    bundle: str
    seed: int
    budget: str
    condition: str
    repeat: int = 0


# In `survival` and `tasks`, a stored `item` is a row number in `items`; loading joins the two.
TABLES: dict[str, dict[str, type]] = {
    "items": {"item": str, "kind": str, "category": str, "retention_class": str, "planted": int, "due": int},
    "survival": {
        "item": int,
        "round": int,
        "compactions": int,
        "position": float,
        "distance": int,
        "length": int,
        "verdict": str,
        "survived": bool,
        "verbatim": bool,
        "referenced": bool,
        "shown": bool,
    },
    "tasks": {
        "item": int,
        "round": int,
        "task": str,
        "skill": str,
        "outcome": str,
        "fetches": int,
        "fetched_tokens": int,
        "cause": str,
        "unprompted": bool,
    },
    "events": {
        "round": int,
        "budget_tokens": int,
        "tokens_before": int,
        "tokens_after": int,
        "status": str,
        "detail": str,
        "trigger": str,
        "protected": int,
        "pointers": int,
        "generation": int,
        "preserved": bool,
    },
    "compactions": {
        "round": int,
        "turn": int,
        "trigger": str,
        "status": str,
        "tokens_before": int,
        "tokens_after": int,
        "generation": int,
        "held": int,
        "protected": int,
        "lost": int,
        "pointers": int,
        "preserved": bool,
    },
    "classes": {"item": int, "predicted_class": str},
    "trials": {"status": str, "calls": int, "input_tokens": int, "output_tokens": int, "dollars": float},
}
OPTIONAL_COLUMNS = {"unprompted": 0}
"""The value of each column that older records lack."""


def fault_in(events: Mapping[str, list[Any]]) -> str:
    """Why a trial ended early, or "" if it did not."""
    number, status, detail = (events[column][-1] for column in ("round", "status", "detail"))
    return "" if Status(status).scored else f"round {number}, {status}: {detail}"


@dataclass
class TrialRecord:
    """A trial's rows while it runs. It holds no clock time, so that a seed always gives the same bytes."""

    trial: Trial
    tables: dict[str, dict[str, list[Any]]] = field(
        default_factory=lambda: {name: {column: [] for column in TABLES[name]} for name in TABLES}
    )
    retry: bool = False
    """A model call failed, so a resumed run tries the trial again."""
    notes: dict[str, Any] = field(default_factory=dict)
    """Text for people, which the frames leave out."""

    def add(self, table: str, source: object = None, **given: Any) -> None:
        """One row. A column that is not given is the attribute of `source` with that name."""
        for column, kind in TABLES[table].items():
            value = given[column] if column in given else getattr(source, column)
            self.tables[table][column].append(int(value) if kind is bool else value)

    def line(self) -> bytes:
        document = {"trial": self.trial, "retry": self.retry, **self.tables, **self.notes}
        # A policy or a model can return half of a surrogate pair, which UTF-8 cannot hold.
        text = json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=vars, allow_nan=False)
        return text.encode(errors="replace") + b"\n"
