"""Trial records as tidy frames."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from contextlab.experiment.records import OPTIONAL_COLUMNS, TABLES, Trial

DTYPES: dict[type, type] = {int: np.int32, bool: np.bool_, float: np.float64}


class _Column:
    """A column that grows record by record, in a few bytes a value. Text becomes a categorical."""

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self._values: array[Any] = array("d" if kind is float else "i")
        self._codes: dict[str, int] = defaultdict(count().__next__)

    def extend(self, values: list[Any]) -> None:
        if self._kind is str:
            values = list(map(self._codes.__getitem__, values))
        elif self._kind is float and values == [None]:  # an unknown price
            values = [np.nan]
        self._values.fromlist(values)

    def finish(self) -> Any:
        if self._kind is not str:
            return np.asarray(self._values, DTYPES[self._kind])
        names = pd.Index(list(self._codes), dtype=str)
        return pd.Categorical.from_codes(np.asarray(self._values), names).reorder_categories(sorted(names))


def frames_of(records: Iterable[Mapping[str, Any]]) -> dict[str, pd.DataFrame]:
    """One frame for each table but `items`, whose columns join the tables that refer to it."""
    keys = {name: _Column(kind) for name, kind in Trial.__annotations__.items()}
    tables = {name: {column: _Column(kind) for column, kind in TABLES[name].items()} for name in TABLES}
    lengths: dict[str, list[int]] = {name: [] for name in TABLES}
    for record in records:
        for key, value in zip(keys.values(), record["trial"], strict=True):
            key.extend([value])
        for name, columns in tables.items():
            stored = record[name]
            rows = len(stored[next(iter(columns))])
            for column, values in columns.items():
                values.extend(stored[column] if column in stored else [OPTIONAL_COLUMNS[column]] * rows)
            lengths[name].append(rows)

    trials, items = _finished(keys), _finished(tables.pop("items"))
    first_item = np.cumsum([0, *lengths["items"]])
    frames = {}
    for name, columns in tables.items():
        own = _finished(columns)
        trial_of_row = np.repeat(np.arange(len(lengths[name]), dtype=np.int32), np.array(lengths[name], int))
        joined = _taken(items, first_item[trial_of_row] + own.pop("item")) if "item" in own else {}
        frames[name] = pd.DataFrame(_taken(trials, trial_of_row) | joined | own, copy=False)
    return frames


def _finished(columns: Mapping[str, _Column]) -> dict[str, Any]:
    return {name: column.finish() for name, column in columns.items()}


def _taken(columns: Mapping[str, Any], rows: Sequence[int] | np.ndarray) -> dict[str, Any]:
    return {name: values.take(rows) for name, values in columns.items()}
