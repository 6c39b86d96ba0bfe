"""The part of a fetched text that a search term or a line range asks for."""

import re

from contextlab.context.errors import ContextLabError
from contextlab.context.ranking import bm25
from contextlab.context.text import sentences, terms

MOST_MATCHES, LONG_LINE = 12, 400


def look_up(text: str, search: str | None = None, lines: str | None = None) -> str:
    """`lines` is like "10-40", from 1. `search` gives the best matching lines between their neighbours."""
    if lines:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(lines).replace(" ", ""))
        if not span:
            raise ContextLabError(f"lines must look like 10-40, not {str(lines)[:40]!r}.")
        text = "\n".join(text.split("\n")[max(int(span[1]) - 1, 0) : int(span[2] or span[1])])
    if not search:
        return text
    rows = [
        row for line in text.split("\n") for row in (sentences(line) if len(line) > LONG_LINE else [line])
    ]
    scores = bm25(terms(search), [terms(row) for row in rows])
    ranks = [(search.lower() in row.lower(), score) for row, score in zip(rows, scores, strict=True)]
    best = sorted((at for at, rank in enumerate(ranks) if any(rank)), key=ranks.__getitem__, reverse=True)
    shown: set[int] = set()
    passages = []
    for match in best[:MOST_MATCHES]:  # best first, so that a cut to a token allowance drops the worst
        if fresh := [at for at in (match - 1, match, match + 1) if 0 <= at < len(rows) and at not in shown]:
            shown.update(fresh)
            passages.append("\n".join(rows[at] for at in fresh))
    return "\n--\n".join(passages)
