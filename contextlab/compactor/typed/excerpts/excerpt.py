"""The excerpt of a text, by its shape."""

import json
from typing import Any

from contextlab.compactor.typed.excerpts import code
from contextlab.compactor.typed.excerpts.data import shrink_json
from contextlab.compactor.typed.excerpts.lines import Ranking, fill, rank_text
from contextlab.compactor.typed.excerpts.logs import rank_log
from contextlab.context.memo import remembered
from contextlab.context.tokens import TokenCounter
from contextlab.retention.alarms import plain_log, reports_failure


@remembered
def excerpt(text: str, budget: int, counter: TokenCounter, is_file: bool, core: bool) -> str:
    """About `budget` tokens of the text's most telling pieces. With `core`, no more than the failures."""
    shape = _shape(text, is_file)
    if isinstance(shape, Ranking):
        return fill(shape.rows, (core and shape.core) or shape.order, budget, counter)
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
    if is_file and code.is_search(plain):
        return code.rank_search(plain)
    if is_file and code.is_source(plain):
        return code.rank_source(plain)
    if reports_failure(plain):
        return rank_log(plain)
    if code.is_search(plain):
        return code.rank_search(plain)
    return code.rank_source(plain) if code.is_source(plain) else rank_text(plain)
