"""Tables of figures in the four output formats. A cell's text stays text in each of them."""

import csv
import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#]")


class Format(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    JSON = "json"
    CSV = "csv"


@dataclass(frozen=True)
class Table:
    key: str
    """Its name in JSON and CSV."""
    title: str
    rows: Sequence[Mapping[str, Any]]
    """Plain values, under the same keys in every row. None is a missing value."""
    shown: Mapping[str, Callable[[Mapping[str, Any]], str]] = field(default_factory=dict)
    """For people: each column's heading, and how a row gives its cell. By default, the rows as they are."""
    notes: Sequence[str] = ()

    def cells(self) -> tuple[list[str], list[list[str]]]:
        if self.shown:
            return list(self.shown), [[plain(cell(row)) for cell in self.shown.values()] for row in self.rows]
        return list(self.rows[0] if self.rows else ()), [list(map(plain, row.values())) for row in self.rows]


def plain(value: object) -> str:
    """Text that cannot drive a terminal or reorder what stands around it."""
    return "" if value is None else _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(value))


def print_tables(tables: Sequence[Table], format: Format = Format.TABLE) -> None:
    {Format.TABLE: _terminal, Format.MARKDOWN: _markdown, Format.JSON: _json, Format.CSV: _csv}[format](
        tables
    )


def _terminal(tables: Sequence[Table]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    console = Console(markup=False, emoji=False, highlight=False)
    for table in tables:
        console.print(plain(table.title), style="bold")
        headings, rows = table.cells()
        if rows:
            grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            for heading, *column in zip(headings, *rows, strict=True):
                figures = all(len(cell) < 24 and cell[:1] in "0123456789+-−–$<" for cell in column)
                grid.add_column(plain(heading), justify="right" if figures else "left", overflow="fold")
            for row in rows:
                grid.add_row(*row)
            console.print(grid)
        for note in table.notes:
            console.print(plain(note))
        console.print()


def _markdown(tables: Sequence[Table]) -> None:
    def escaped(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", " ".join(plain(text).split()))

    for table in tables:
        print(f"### {escaped(table.title)}\n")
        headings, rows = table.cells()
        if rows:
            for row in (headings, ["---"] * len(headings), *rows):
                print(f"| {' | '.join(map(escaped, row))} |")
            print()
        for note in table.notes:
            print(f"{escaped(note)}\n")


def _json(tables: Sequence[Table]) -> None:
    document: dict[str, list[Any]] = {}
    for table in tables:
        document.setdefault(table.key, []).extend(map(dict, table.rows))
    print(json.dumps(document | {"notes": [note for table in tables for note in table.notes]}, indent=1))


def _csv(tables: Sequence[Table]) -> None:
    """One sheet: the first column names each row's table."""

    def inert(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return f"'{plain(value)}" if value.lstrip().startswith(("=", "+", "-", "@")) else plain(value)

    rows = [{"table": table.key, **row} for table in tables for row in table.rows]
    columns = list(dict.fromkeys(key for row in rows for key in row))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(inert, columns))
    writer.writerows([inert(row.get(column)) for column in columns] for row in rows)
