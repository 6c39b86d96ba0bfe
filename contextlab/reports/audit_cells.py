"""How the rows of an audit's tables read for people."""

from collections.abc import Callable
from dataclasses import replace

from contextlab.reports.output import Row, Table

Cell = Callable[[Row], str]
MOST_ROWS, LONGEST_CELL = 10, 150


def cut(table: Table, everything: bool) -> Table:
    rest = len(table.rows) - MOST_ROWS
    if everything or rest <= 0:
        return table
    return replace(table, rows=table.rows[:MOST_ROWS], notes=[f"And {rest:,} more: --all lists them."])


def word(key: str) -> Cell:
    return lambda row: "–" if row[key] is None else short(str(row[key]), 40)


def figure(key: str) -> Cell:
    return lambda row: "–" if row[key] is None else f"{row[key]:,}"


def change(before: str, after: str) -> Cell:
    return lambda row: f"{figure(before)(row)} → {figure(after)(row)}"


def quoted(**labels: str) -> Cell:
    """A row's `text`, and under it each of the other fields that it has, after its label."""
    return lambda row: "\n".join(
        [short(row["text"]), *(f"↳ {label}: {short(row[key])}" for key, label in labels.items() if row[key])]
    )


def short(text: str, longest: int = LONGEST_CELL) -> str:
    """Words are cut at their end, and a path at its start."""
    if len(text) <= longest:
        return text
    return f"{text[: longest - 1]}…" if " " in text else f"…{text[1 - longest :]}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
