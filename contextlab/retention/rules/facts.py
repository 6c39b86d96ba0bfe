"""How likely a sentence is to record what later work must know. `training/fit_facts.py` fits the weights."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise, repeat
from operator import mul
from pathlib import Path

import orjson

from contextlab.context.text import terms
from contextlab.retention.rules.model import BASE, MAX_CACHED_WORDS, MAX_LOG_ODDS, damping, digits

WEIGHTS = Path(__file__).with_name("fact-weights.json")
COSTLY = ("decision", "dead-end", "done", "expiring", "waiting")
"""An agent that forgets one of these has no reason to look it up, or can no longer do so."""
WORTHY = (*COSTLY, "finding", "state", "fact")
LABELS = (*WORTHY, "hypothesis")
"""A feature has a weight for each, in log odds against a sentence that is none of them."""
WORDS, PAIRS, CUES = "words", "pairs", "cues"
SCALE = 20


def words_in(sentence: str) -> list[str]:
    """All that has a digit is one word. A mark at either end tells a question, a lead-in or a list entry."""
    first, last = sentence[:1], sentence.rstrip("*")[-1:]
    words = [word if word.isalpha() else "0" for word in terms(sentence)]
    return ["^" if first.isalpha() else "^-", *words, last if last in ("?", ":") else "$"]


def forms_of(word: str) -> tuple[str, ...]:
    return (word, f"{word[:5]}-", f"-{word[-2:]}") if len(word) > 4 else (word,)


class FactModel:
    """A feature's weights are the digits of one integer, so that one sum adds them all."""

    def __init__(self, weights: dict[str, dict[str, list[int]]]) -> None:
        places = [BASE**at for at in range(len(LABELS))]
        words, pairs, self._cues = (
            {name: sum(map(mul, own, places)) for name, own in weights[table].items()}
            for table in (WORDS, PAIRS, CUES)
        )
        self._pairs = {tuple(pair.split()): weight for pair, weight in pairs.items()}
        self._word = lru_cache(MAX_CACHED_WORDS)(lambda word: sum(map(words.get, forms_of(word), repeat(0))))

    def chances(self, sentence: str, cues: Iterable[str]) -> list[float]:
        """The probability of each of LABELS."""
        words = words_in(sentence)
        total = sum(map(self._word, words)) + sum(map(self._pairs.get, pairwise(words), repeat(0)))
        # In whole 64ths, so that the digits stay apart.
        packed = 64 * sum(map(self._cues.get, cues, repeat(0))) + round(64 * damping(len(words))) * total
        odds = [math.exp(min(one / (64 * SCALE), MAX_LOG_ODDS)) for one in digits(packed, len(LABELS))]
        whole = 1 + sum(odds)
        return [one / whole for one in odds]


@cache
def fitted_facts() -> FactModel:
    return FactModel(orjson.loads(WEIGHTS.read_bytes())["weights"])
