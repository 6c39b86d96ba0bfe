"""Lexical retrieval."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

SATURATION, LENGTH_WEIGHT = 1.2, 0.75


def bm25(query: Iterable[str], documents: Sequence[Sequence[str]]) -> list[float]:
    """Each document's Okapi BM25 score. The query and the documents are lists of terms."""
    wanted = frozenset(query)
    hits = [sorted(wanted.intersection(document)) for document in documents]
    frequency = Counter(term for terms in hits for term in terms)
    rarity = {term: math.log(1 + (len(documents) - n + 0.5) / (n + 0.5)) for term, n in frequency.items()}
    mean_length = sum(map(len, documents)) / max(len(documents), 1) or 1

    def score(document: Sequence[str], terms: list[str]) -> float:
        damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * len(document) / mean_length)
        return sum(rarity[term] * (SATURATION + 1) / (1 + damping / document.count(term)) for term in terms)

    return [score(document, terms) if terms else 0.0 for document, terms in zip(documents, hits, strict=True)]
