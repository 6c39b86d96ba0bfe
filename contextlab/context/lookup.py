"""The part of a fetched text that a search term or a line range asks for."""

import re
from functools import lru_cache

from contextlab.context.errors import ContextLabError
from contextlab.context.ranking import bm25
from contextlab.context.text import fold, sentences, terms

MOST_MATCHES, LONG_LINE = 12, 400


def look_up(text: str, search: str | None = None, lines: str | None = None) -> str:
    """`lines` is like "10-40", from 1. `search` gives the matching lines between their neighbours."""
    if lines:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(lines).replace(" ", ""))
        if not span:
            raise ContextLabError(f"lines must look like 10-40, not {str(lines)[:40]!r}.")
        text = "\n".join(text.split("\n")[max(int(span[1]) - 1, 0) : int(span[2] or span[1])])
    if not search:
        return text
    rows, folded = _rows(text)
    shown: set[int] = set()
    passages = []
    for match in _matches(folded, search)[:MOST_MATCHES]:
        if fresh := [at for at in (match - 1, match, match + 1) if 0 <= at < len(rows) and at not in shown]:
            shown.update(fresh)
            passages.append("\n".join(rows[at] for at in fresh))
    return "\n--\n".join(passages)


@lru_cache(maxsize=4)
def _rows(text: str) -> tuple[list[str], list[str]]:
    rows = [
        row for line in text.split("\n") for row in (sentences(line) if len(line) > LONG_LINE else [line])
    ]
    return rows, fold("\n".join(rows)).split("\n")


def _matches(folded: list[str], search: str) -> list[int]:
    """The rows with the whole phrase, in order. Failing that, those with some of its words, best first."""
    phrase, wanted = fold(search), terms(search)
    if whole := [at for at, row in enumerate(folded) if phrase in row]:
        return whole
    near = sorted({at for term in set(wanted) for at, row in enumerate(folded) if term in row})
    scores = dict(zip(near, bm25(wanted, [terms(folded[at]) for at in near]), strict=True))
    return sorted(filter(scores.get, near), key=scores.__getitem__, reverse=True)
