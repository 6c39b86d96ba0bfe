"""The excerpt of a text, by its shape."""

import json
import re
from collections.abc import Sequence
from typing import Any

from contextlab.compactor.excerpts import code
from contextlab.compactor.excerpts.data import shrink_json
from contextlab.compactor.excerpts.lines import Ranking, fill, rank_text, unusual_first
from contextlab.compactor.excerpts.logs import rank_log
from contextlab.context.memo import remembered
from contextlab.context.text import terms
from contextlab.context.tokens import TokenCounter
from contextlab.retention.alarms import plain_log, reports_failure
from contextlab.retention.cues import TELLING_OUTPUT, cues_in
from contextlab.retention.item import ItemKind
from contextlab.retention.lines import Origin, Source

MAX_READ_LINES = 30
"""In so short an output, what expires or was done comes first, and then what names the subject."""
_STEP = re.compile(r"#{1,4} |\d{1,2}[.)] ")


@remembered
def excerpt(text: str, budget: int, counter: TokenCounter, is_file: bool) -> str:
    """About `budget` tokens of the text's most telling pieces."""
    shape = _shape(text, is_file)
    if isinstance(shape, Ranking):
        return fill(shape.rows, shape.order, budget, counter)
    return shrink_json(shape, budget, counter) or counter.head(text, budget)


@remembered
def _shape(text: str, is_file: bool) -> Any:
    """A ranking of the text's rows, or the value that it holds as JSON."""
    if text.lstrip().startswith(("{", "[")):
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            pass
        else:
            # Some harnesses wrap a command's whole output in one JSON string.
            fields = value.values() if isinstance(value, dict) else ()
            wrapped = [field for field in fields if isinstance(field, str) and field.count("\n") > 5]
            if sum(map(len, wrapped)) < len(text) * 0.7:
                return value
            text = "\n".join(wrapped)
    plain = plain_log(text)
    if code.is_diff(plain):
        return code.rank_diff(plain)
    rank = code.rank_search if code.is_search(plain) else code.rank_source if code.is_source(plain) else None
    if not (rank and is_file) and reports_failure(plain):  # code that was read only speaks of errors
        return rank_log(plain)
    return (rank or rank_text)(plain)


def ranked_lines(source: Source) -> list[int]:
    """The indexes of the source's most telling lines, best first. Of a failure, only its keep-list."""
    lines, kind = source.lines, source.item.kind
    if kind is ItemKind.PLAN or source.origin is Origin.PLAN:
        order: Sequence[int] = sorted(range(len(lines)), key=lambda at: not _STEP.match(lines[at]))
    elif kind is ItemKind.ANSWER:
        order = range(len(lines))
    elif kind is ItemKind.FAILURE:
        order = _failures("\n".join(lines))
    elif kind is ItemKind.LOG:
        order = [at for at, line in enumerate(lines) if line.strip()][:-5:-1]
    else:
        order = unusual_first(lines)
        if len(lines) <= MAX_READ_LINES:
            asked = set(terms(source.item.call.title))
            order = sorted(
                order,
                key=lambda at: (
                    TELLING_OUTPUT.isdisjoint(cues_in(lines[at])),
                    -len(asked.intersection(terms(lines[at]))),
                ),
            )
    return [at for at in dict.fromkeys(order) if lines[at].strip()]


@remembered
def _failures(log: str) -> Sequence[int]:
    ranking = rank_log(log)
    return ranking.core or ranking.order
