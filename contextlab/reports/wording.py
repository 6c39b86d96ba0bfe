"""Figures as people read them."""

from collections.abc import Callable, Iterable

from contextlab.reports.output import Row
from contextlab.reports.statistics import Estimate

MISSING = "–"
HAS_STORE = "* has a store, from which the reader can fetch what left the view."


def percent(share: float | None) -> str:
    """Whole percent, but nothing is rounded to all or to none."""
    if share is None:
        return MISSING
    if 0 < abs(share) <= 0.005 or 0.995 <= abs(share) < 1:
        return f"{min(max(abs(share) * 100, 0.1), 99.9) * (1 if share > 0 else -1):.1f}"
    return f"{share * 100:.0f}"


def points(difference: float | None) -> str:
    return f"+{percent(difference)}" if difference and difference > 0 else percent(difference)


def number(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.0f}"


def share_text(found: Estimate) -> str:
    return _with_interval(found, percent, "–")


def points_text(found: Estimate) -> str:
    return _with_interval(found, points, " to ")


def estimate_cell(name: str, show: Callable[[Estimate], str]) -> Callable[[Row], str]:
    return lambda row: show(Estimate(row[name], row["low"], row["high"], row["seeds"]))


def cell(name: str, show: Callable[..., str] = str) -> Callable[[Row], str]:
    return lambda row: show(row[name])


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _with_interval(found: Estimate, show: Callable[[float | None], str], between: str) -> str:
    if found.low == found.high:
        return show(found.value)
    return f"{show(found.value)} ({show(found.low)}{between}{show(found.high)})"
