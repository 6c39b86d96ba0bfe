"""Lexical search: BM25, and the part of a fetched text that a search or a line range asks for."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from contextlab.context.errors import ContextLabError
from contextlab.context.text import fold, sentences, terms

SATURATION = 1.2
LENGTH_WEIGHT = 0.75
MAX_MATCHES = 12
LONG_LINE_CHARACTERS = 400
Places = NDArray[np.intp]


class Bm25:
    """An index of documents, each a list of terms, for Okapi BM25."""

    def __init__(self, documents: Iterable[Sequence[str]] = ()) -> None:
        self._lengths: list[int] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        self.add(documents)

    def add(self, documents: Iterable[Sequence[str]]) -> None:
        for at, document in enumerate(documents, len(self._lengths)):
            self._lengths.append(len(document))
            for term in document:
                self._places[term].append(at)

    def scores(self, query: Iterable[str], among: Places | slice = slice(None)) -> NDArray[np.float64]:
        """The score of each document, or of those `among` as if there were no others."""
        lengths = np.array(self._lengths)[among]
        mean_length = lengths.sum() / max(len(lengths), 1) or 1
        damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths / mean_length)
        scores = np.zeros(len(lengths))
        for term in sorted(self._places.keys() & query):
            counts = np.bincount(self._places[term], minlength=len(self._lengths))[among]
            hits = counts.nonzero()[0]
            rarity = math.log(1 + (len(lengths) - len(hits) + 0.5) / (len(hits) + 0.5))
            scores[hits] += rarity * (SATURATION + 1) / (1 + damping[hits] / counts[hits])
        return scores


def best_matches(scores: NDArray[np.float64], limit: int) -> list[int]:
    """The places of the highest scores above zero. Of equals, the earlier comes first."""
    return [int(at) for at in np.argsort(-scores, kind="stable")[:limit] if scores[at]]


def look_up(text: str, search: str | None = None, lines: str | None = None) -> str:
    """`lines` is like "10-40", from 1. `search` gives the matching lines between their neighbours."""
    if lines:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", str(lines).replace(" ", ""))
        if not span:
            raise ContextLabError(f"lines must look like 10-40, not {str(lines)[:40]!r}.")
        last = int(span[2] or span[1])
        text = "\n".join(text.split("\n", last)[max(int(span[1]) - 1, 0) : last])
    return _rows_of(text).search(search) if search else text


class _Rows:
    """A text as lines, and its long lines as sentences."""

    def __init__(self, text: str) -> None:
        self._rows = [
            row
            for line in text.split("\n")
            for row in (sentences(line) if len(line) > LONG_LINE_CHARACTERS else [line])
        ]
        self._folded = fold("\n".join(self._rows)).split("\n")

    @cached_property
    def _index(self) -> Bm25:
        return Bm25(map(terms, self._folded))

    def search(self, search: str) -> str:
        shown: set[int] = set()
        passages = []
        for match in self._matches(search):
            around = range(max(match - 1, 0), min(match + 2, len(self._rows)))
            if fresh := [at for at in around if at not in shown]:
                shown.update(fresh)
                passages.append("\n".join(self._rows[at] for at in fresh))
        return "\n--\n".join(passages)

    def _matches(self, search: str) -> list[int]:
        """The rows with the whole phrase, in order. Failing that, those with its words, best first."""
        if whole := self._holding(fold(search)):
            return whole[:MAX_MATCHES]
        wanted = terms(search)
        near = np.array(sorted(set().union(*map(self._holding, set(wanted)))), np.intp)
        return [int(near[at]) for at in best_matches(self._index.scores(wanted, near), MAX_MATCHES)]

    def _holding(self, phrase: str) -> list[int]:
        return [at for at, row in enumerate(self._folded) if phrase in row]


_rows_of = lru_cache(maxsize=4)(_Rows)
