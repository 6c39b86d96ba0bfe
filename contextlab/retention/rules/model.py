"""How likely a sentence is to be a rule, and to outlast its task. `training/fit.py` fits the weights."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mul
from pathlib import Path

import orjson

from contextlab.context.memo import remembered
from contextlab.retention.rules.features import Word, opening, outline, tokens, word
from contextlab.retention.rules.turns import Reading, in_turn

THRESHOLD = 0.5
WEIGHTS = Path(__file__).with_name("weights.json")
SCALE, BASE = 100, 1 << 21
"""A weight is three numbers of hundredths, the digits of one integer, so that one sum adds them all."""
ALONE, OPENING, OUTLINE = "<alone>", "<opening>", "<outline>"
USUAL_LENGTH = 10
MIN_CLAUSE_TOKENS = 3
MAX_CACHED_WORDS = 1 << 15
MAX_LOG_ODDS = 30

Row = dict[str, int]
Weights = dict[str, Row]
"""By context, then by feature. A context is ALONE, OPENING, OUTLINE, or the word or class before."""


def rule_scores(sentences: Sequence[str]) -> list[float]:
    """For each sentence, the probability that it is a rule if a user says it alone."""
    return [fitted().scores([sentence], "user")[0][0] for sentence in sentences]


class Model:
    def __init__(self, words: Weights, rule: Sequence[float] = (), standing: Sequence[float] = ()) -> None:
        self._weights, self._rule, self._standing = words, rule, standing
        self._entry, self.read = lru_cache(MAX_CACHED_WORDS)(self._look_up), remembered(self._read)

    def _look_up(self, token: str) -> tuple[str, str, str, int, Row, Row, Word]:
        """A plain tuple, which unpacks faster than a named one."""
        text, part, features, opens = found = word(token)
        next_texts, next_parts = self._weights.get(text, {}), self._weights.get(part, {})
        return text, part, opens, self._sum(ALONE, features), next_texts, next_parts, found

    def _sum(self, context: str, features: Iterable[str]) -> int:
        row, total = self._weights[context], 0
        for name in features:
            total += row.get(name, 0)
        return total

    def scores(self, sentences: Sequence[str], role: str) -> list[tuple[float, float]]:
        """For each sentence of a turn, the probability that it is a rule, and that such a rule stands."""
        # A system prompt or an instruction file belongs to no one request.
        return [
            (_probability(row, self._rule), _probability(row, self._standing) if role == "user" else 1.0)
            for row in in_turn(sentences, list(map(self.read, sentences)), role)
        ]

    def _read(self, sentence: str) -> Reading:
        entries = list(map(self._entry, tokens(sentence)))
        after_text: Row = {}
        after_part: Row = {}
        total = clause = opened = at = start = 0
        best, last = -math.inf, len(entries) - 3
        for text, part, opens, own, next_texts, next_parts, _ in entries:
            at += 1
            clause += own + after_text.get(text, 0) + after_part.get(part, 0)
            after_text, after_part = next_texts, next_parts
            if opens:
                if at - start > MIN_CLAUSE_TOKENS and at <= last:
                    best = max(best, opened + clause * damping(at - start))
                    total, clause, opened, start = total + clause + opened, 0, 0, at
                opened += self._sum(OPENING, opening(opens, entries[at][-1], entries[at + 1][-1]))
        # Beside the highest digit, the other two are too small to matter.
        best = max(best, opened + clause * damping(at - start)) / BASE**2
        ends = self._sum(OUTLINE, outline(entries[0][-1], entries[1][-1], entries[2][-1], entries[-3][-1]))
        (written, lasting), (end_written, end_lasting) = digits(total + clause + opened, 2), digits(ends, 2)
        share = damping(at)
        return (end_written + written * share) / SCALE, (end_lasting + lasting * share) / SCALE, best / SCALE


@cache
def fitted() -> Model:
    return Model(**orjson.loads(WEIGHTS.read_bytes())["weights"])


def damping(length: int) -> float:
    """Length alone must not make a sentence certain."""
    return 2 * USUAL_LENGTH / (USUAL_LENGTH + length)


def digits(packed: int, count: int) -> list[int]:
    """The lowest first. A digit may be negative."""
    found = []
    for _ in range(count):
        packed, digit = divmod(packed + BASE // 2, BASE)
        found.append(digit - BASE // 2)
    return found


def _probability(row: Sequence[float], weights: Sequence[float]) -> float:
    log_odds = sum(map(mul, row, weights))
    return 1 / (1 + math.exp(-max(min(log_odds, MAX_LOG_ODDS), -MAX_LOG_ODDS)))
