"""Choosing lines: what the shapes share, and the ranking for text of no particular shape."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from contextlab.context.text import sentences
from contextlab.context.tokens import TokenCounter

CUT = "…"
MAX_ROW_CHARS = 420
MAX_MISSES = 12
_NO_DIGITS = str.maketrans("", "", "0123456789")
_VALUE = re.compile(r"[0-9]|[a-z][_/][a-z]")


class Ranking(NamedTuple):
    rows: Sequence[str]
    order: Sequence[int]
    """Indices of rows, best first."""
    core: Sequence[int] = ()
    """Those of them that are on the keep-list."""


def fill(rows: Sequence[str], order: Sequence[int], budget: int, counter: TokenCounter) -> str:
    """The best rows that fit, in their own order, with a mark wherever rows were left out."""
    chosen: dict[int, str] = {}
    misses = 0
    for at in order:
        row = rows[at].rstrip()
        if at in chosen or row.lstrip() in ("", CUT):
            continue
        row = row if len(row) <= MAX_ROW_CHARS else row[:MAX_ROW_CHARS] + CUT
        cost = counter.text(row) + 2 - (at - 1 in chosen) - (at + 1 in chosen)
        if not chosen and cost > budget > 8:
            row, cost = counter.head(row, budget - 3) + CUT, budget
        if cost <= budget:
            chosen[at], budget = row, budget - cost
        elif (misses := misses + 1) > MAX_MISSES:
            break
    shown: list[str] = []
    previous = None
    for at in sorted(chosen):
        if previous is not None and any(row.strip() for row in rows[previous + 1 : at]):
            shown.append(CUT)
        shown.append(chosen[at])
        previous = at
    return "\n".join(shown)


def template(row: str) -> str:
    """Equal for rows that one print statement could have made."""
    return " ".join(row[:120].translate(_NO_DIGITS).split()[:3])


def unusual_first(rows: Sequence[str]) -> list[int]:
    """The first and last rows, then those least like the others, values before plain words."""
    templates = list(map(template, rows))
    counts = Counter(templates)
    filled = [at for at, row in enumerate(rows) if row.strip()]
    ranked = sorted(filled, key=lambda at: (counts[templates[at]], not _VALUE.search(rows[at])))
    return [*filled[:1], *filled[-1:], *ranked]


def rank_text(text: str) -> Ranking:
    rows = [row for line in text.split("\n") for row in (sentences(line) if len(line) > 200 else (line,))]
    return Ranking(rows, unusual_first(rows))


def in_turn(groups: Iterable[Sequence[int]]) -> list[int]:
    """The first of every group, then the second of every group, and so on."""
    return [at for _, at in sorted((turn, at) for group in groups for turn, at in enumerate(group))]
