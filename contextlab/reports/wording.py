"""Figures as people read them."""

from collections.abc import Callable, Iterable, Mapping
from string import Formatter
from typing import Any

MISSING = "–"
Row = Mapping[str, Any]
Cell = str | Callable[[Row], str]
"""How a row gives a cell: a function, or a template such as `{count:,} of {share:percent}`."""


def percent(share: float | None) -> str:
    """Whole percent, but nothing is rounded to all or to none."""
    if share is None:
        return MISSING
    if 0 < abs(share) <= 0.005 or 0.995 <= abs(share) < 1:
        return f"{min(max(abs(share) * 100, 0.1), 99.9) * (1 if share > 0 else -1):.1f}"
    return f"{share * 100:.0f}"


class _Figures(Formatter):
    """Adds the formats `percent` and, with its sign, `points`. None is shown as missing."""

    def format_field(self, value: Any, spec: str) -> str:
        if value is None or spec in ("percent", "points"):
            return ("+" if spec == "points" and (value or 0) > 0 else "") + percent(value)
        return format(value, spec)


def fill(cell: Cell, row: Row) -> str:
    return cell(row) if callable(cell) else _Figures().vformat(cell, (), row)


def with_interval(name: str, spec: str, low: str = "low", high: str = "high") -> Cell:
    """An interval of no width is left out."""
    between = " to " if spec == "points" else "–"
    value, interval = f"{{{name}:{spec}}}", f" ({{{low}:{spec}}}{between}{{{high}:{spec}}})"
    return lambda row: fill(value if row[low] == row[high] else value + interval, row)


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
