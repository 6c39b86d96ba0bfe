"""The trial record: one line of JSON that holds a few small tables, column by column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

import orjson

Row = Mapping[str, Any]


class Status(StrEnum):
    """How a round's reduction ended."""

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
        "distance": int,
        "verdict": str,
        "survived": bool,
        "verbatim": bool,
        "shown": bool,
    },
    "tasks": {
        "item": int,
        "round": int,
        "task": str,
        "outcome": str,
        "fetches": int,
        "fetched_tokens": int,
        "cause": str,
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
    "classes": {"item": int, "predicted_class": str},
    "trials": {"status": str, "calls": int, "input_tokens": int, "output_tokens": int, "dollars": float},
}


@dataclass
class Record:
    """A trial's rows while it runs. It holds no clock time, so that a seed always gives the same bytes."""

    trial: Trial
    tables: dict[str, list[Row]] = field(default_factory=lambda: {name: [] for name in TABLES})
    retry: bool = False
    """A model call failed, so a resumed run tries the trial again."""
    notes: dict[str, Any] = field(default_factory=dict)
    """Text for people, which the frames leave out."""

    def add(self, table: str, rows: Iterable[Row]) -> None:
        self.tables[table] += rows

    def line(self) -> bytes:
        columns = {
            name: {
                column: [int(row[column]) if kind is bool else row[column] for row in rows]
                for column, kind in TABLES[name].items()
            }
            for name, rows in self.tables.items()
        }
        document = {"trial": tuple(self.trial), "retry": self.retry, **columns, **self.notes}
        return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)
