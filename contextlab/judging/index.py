"""Which sentences have a statement's concepts, found without reading any of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from contextlab.judging.lexicon import search_keys

Keys = tuple[str, ...]
"""The search keys that a sentence must all have to count as having one concept."""


class Index:
    def __init__(self, rows: Iterable[tuple[int, list[str]]]) -> None:
        by_word = defaultdict(list)
        for at, row in rows:
            for word in row:
                by_word[word].append(at)
        self._places: dict[str, list[int]] = defaultdict(list)
        for word, places in by_word.items():
            for key in search_keys(word):
                self._places[key] += places
        self._holding: dict[Keys, set[int]] = {}

    def holding(self, keys: Keys) -> set[int]:
        if keys not in self._holding:
            rarest, *others = sorted((self._places.get(key, ()) for key in keys), key=len)
            self._holding[keys] = set(rarest).intersection(*others) if rarest else set()
        return self._holding[keys]

    def scores(self, weights: Mapping[Keys, float], least: float) -> dict[int, float]:
        """The weight that each sentence holds, for those that hold at least `least`."""
        scores: dict[int, float] = {}
        left = sum(weights.values())
        for keys in sorted(weights, key=lambda keys: len(self.holding(keys))):
            # A sentence that had none of the rarer concepts cannot catch up on the common ones.
            places = self.holding(keys) if left >= least else self.holding(keys).intersection(scores)
            for at in places:
                scores[at] = scores.get(at, 0) + weights[keys]
            left -= weights[keys]
        return {at: score for at, score in scores.items() if score >= least}
