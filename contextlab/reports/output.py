"""Tables of figures in the four output formats. A cell's text stays text in each of them."""

import csv
import json
import re
import sys
import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from contextlab.context.errors import ContextLabError
from contextlab.reports.wording import Cell, Row, fill

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#]")


class Format(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    JSON = "json"
    CSV = "csv"

    @property
    def for_programs(self) -> bool:
        return self in (Format.JSON, Format.CSV)


@dataclass(frozen=True)
class Pivot:
    """Shows rows as a grid: one line for each value of the `down` keys, one column for each of `across`."""

    down: Sequence[str]
    across: str
    cell: Cell
    order: Sequence[str] = ()
    """The columns. By default, in the order that the rows give them."""

    def cells(self, rows: Sequence[Row]) -> tuple[list[str], list[list[str]]]:
        columns = list(self.order or dict.fromkeys(row[self.across] for row in rows))
        lines: dict[tuple[str, ...], dict[str, str]] = {}
        for row in rows:
            lines.setdefault(tuple(row[key] for key in self.down), {})[row[self.across]] = fill(
                self.cell, row
            )
        return [*(key.replace("_", " ") for key in self.down), *columns], [
            [*start, *(line.get(at, "") for at in columns)] for start, line in lines.items()
        ]


@dataclass(frozen=True)
class Table:
    key: str
    """Its name in JSON and CSV."""
    title: str
    rows: Sequence[Row]
    """Plain values, under the same keys in every row. None is a missing value."""
    shown: Mapping[str, Cell] | Pivot | None = field(default_factory=dict)
    """For people: each column's heading, and how a row gives its cell. By default, the rows as they are.
    None when the notes say it all, and the rows are for programs."""
    notes: Sequence[str] = ()
    commands: Sequence[str] = ()
    """Lines to copy into a shell, which are never wrapped."""
    starred: Collection[str] = ()
    """Cells that are shown with an asterisk, which a note explains."""

    def cells(self) -> tuple[list[str], list[list[str]]]:
        if self.shown is None:
            return [], []
        if isinstance(self.shown, Pivot):
            headings, lines = self.shown.cells(self.rows)
        elif self.shown:
            headings = list(self.shown)
            lines = [[fill(cell, row) for cell in self.shown.values()] for row in self.rows]
        else:
            headings = list(self.rows[0] if self.rows else ())
            lines = [list(row.values()) for row in self.rows]
        shown = [[plain(cell) + "*" * (str(cell) in self.starred) for cell in line] for line in lines]
        return list(map(plain, headings)), shown


def is_figures(column: Sequence[str]) -> bool:
    return all(len(cell) < 24 and cell[:1] in "0123456789+-−–±$<" for cell in column)


def plain(value: object) -> str:
    """Text that cannot drive a terminal or reorder what stands around it."""
    return "" if value is None else _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(value))


def short(text: str, longest: int, keep_end: bool = False) -> str:
    if len(text) <= longest:
        return text
    return f"…{text[1 - longest :]}" if keep_end else f"{text[: longest - 1]}…"


def write_file(path: Path, content: bytes) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise ContextLabError(f"{error.filename or path}: {error.strerror}. Choose another path.") from None
    return path


def print_tables(tables: Sequence[Table], format: Format = Format.TABLE) -> None:
    printers = {Format.TABLE: _terminal, Format.MARKDOWN: _markdown, Format.JSON: _json, Format.CSV: _csv}
    printers[format](tables)


def _terminal(tables: Sequence[Table]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    # The block makes one write, and so one block in a notebook.
    with Console(markup=False, emoji=False, highlight=False) as console:
        for table in tables:
            console.print(plain(table.title), style="bold")
            headings, rows = table.cells()
            for panel in _panels(list(zip(headings, *rows, strict=True)), console.width) if rows else ():
                figures = [is_figures(column[1:]) for column in panel]
                gap = 0 if _width(panel, gap=2) > console.width and all(figures[1:]) else 1
                grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap, 0, 0))
                for column, right in zip(panel, figures, strict=True):
                    grid.add_column(column[0], justify="right" if right else "left", overflow="fold")
                for row in list(zip(*panel, strict=True))[1:]:
                    grid.add_row(*row)
                console.print(grid)
            for note in table.notes:
                console.print(plain(note))
            for command in table.commands:
                console.print(f"  {plain(command)}", soft_wrap=True)
            console.print()


def _panels(columns: list[tuple[str, ...]], width: int) -> list[list[tuple[str, ...]]]:
    """Figures that do not fit beside their one column of labels continue below it. Text wraps instead."""
    labels, *figures = columns
    if max(map(len, labels)) > width / 2 or not all(is_figures(column[1:]) for column in figures):
        return [columns]
    panels = [[labels]]
    for column in figures:
        if len(panels[-1]) > 1 and _width([*panels[-1], column], gap=1) > width:
            panels.append([labels])
        panels[-1].append(column)
    return panels


def _width(columns: list[tuple[str, ...]], gap: int) -> int:
    return sum(max(map(len, "\n".join(column).split("\n"))) + gap for column in columns) - gap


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
        for command in table.commands:
            print(textwrap.indent(plain(command), "    "), end="\n\n")


def _json(tables: Sequence[Table]) -> None:
    document: dict[str, list[Any]] = {}
    for table in tables:
        document.setdefault(table.key, []).extend(map(dict, table.rows))
    notes = dict.fromkeys(note for table in tables for note in table.notes)
    print(json.dumps(document | {"notes": list(notes)}, indent=1))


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
