"""How likely a sentence is to be a standing rule, constraint or preference.

A logistic model, fitted by `training/fit.py`.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import orjson

from contextlab.retention.rules.features import Word, opening, outline, tokens, word

THRESHOLD = 0.5
WEIGHTS = Path(__file__).with_name("weights.json")
SCALE = 1000
"""Weights are whole thousandths, so a sum is the same on every machine."""
ALONE, OPENING, OUTLINE = "<alone>", "<opening>", "<outline>"
USUAL_LENGTH, REMEMBERED_WORDS, SUREST = 10, 1 << 15, 30

Row = dict[str, int]
Weights = dict[str, Row]
"""By context, then by feature. A context is ALONE, OPENING, OUTLINE, or the word or class before."""


def rule_scores(sentences: Sequence[str]) -> list[float]:
    """For each sentence, the probability that it states a standing rule."""
    return list(map(_shipped().score, sentences))


class Model:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._entry = lru_cache(REMEMBERED_WORDS)(self._look_up)

    def score(self, sentence: str) -> float:
        entries = list(map(self._entry, tokens(sentence)))
        after_text: Row = {}
        after_part: Row = {}
        total = at = 0
        for text, part, opens, own, next_texts, next_parts, _ in entries:
            at += 1
            total += own + after_text.get(text, 0) + after_part.get(part, 0)
            after_text, after_part = next_texts, next_parts
            if opens:
                total += self._sum(OPENING, opening(opens, entries[at][-1], entries[at + 1][-1]))
        whole = self._sum(OUTLINE, outline(entries[0][-1], entries[1][-1], entries[2][-1], entries[-3][-1]))
        return probability((whole + total * damping(at)) / SCALE)

    def _look_up(self, token: str) -> tuple[str, str, str, int, Row, Row, Word]:
        """A plain tuple, which unpacks faster than a named one."""
        text, part, features, opens = found = word(token)
        next_texts, next_parts = self._weights.get(text, {}), self._weights.get(part, {})
        return text, part, opens, self._sum(ALONE, features), next_texts, next_parts, found

    def _sum(self, context: str, features: Sequence[str]) -> int:
        row, total = self._weights[context], 0
        for name in features:
            total += row.get(name, 0)
        return total


def damping(length: int) -> float:
    """Length alone must not make a sentence certain."""
    return 2 * USUAL_LENGTH / (USUAL_LENGTH + length)


def probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(min(log_odds, SUREST), -SUREST)))


@cache
def _shipped() -> Model:
    return Model(orjson.loads(WEIGHTS.read_bytes())["weights"])
