"""How likely a sentence is to record what later work must know. `training/fit_facts.py` fits the weights."""

import math
from collections.abc import Iterable
from functools import cache
from operator import mul
from pathlib import Path

import orjson

from contextlab.retention.rules.features import outline, tokens
from contextlab.retention.rules.model import BASE, MAX_LOG_ODDS, OUTLINE, Row, Words, damping, digits

WEIGHTS = Path(__file__).with_name("fact-weights.json")
WORTHY = ("decision", "finding", "state", "done", "fact")
LABELS = (*WORTHY, "hypothesis")
"""A feature has a weight for each, in log odds against a sentence that is none of them."""
CUES, SCALE = "<cues>", 20


class FactModel(Words):
    def __init__(self, weights: dict[str, dict[str, list[int]]]) -> None:
        places = [BASE**at for at in range(len(LABELS))]
        super().__init__(
            {
                key: {name: sum(map(mul, own, places)) for name, own in row.items()}
                for key, row in weights.items()
            }
        )

    def chances(self, sentence: str, cues: Iterable[str]) -> list[float]:
        """The probability of each of LABELS."""
        entries = list(map(self._entry, tokens(sentence)))
        after_text: Row = {}
        after_part: Row = {}
        total = 0
        for text, part, _, own, next_texts, next_parts, _ in entries:
            total += own + after_text.get(text, 0) + after_part.get(part, 0)
            after_text, after_part = next_texts, next_parts
        ends = self._sum(OUTLINE, outline(entries[0][-1], entries[1][-1], entries[2][-1], entries[-3][-1]))
        # In whole 64ths, so that the digits stay apart.
        packed = 64 * (ends + self._sum(CUES, cues)) + round(64 * damping(len(entries))) * total
        odds = [math.exp(min(one / (64 * SCALE), MAX_LOG_ODDS)) for one in digits(packed, len(LABELS))]
        whole = 1 + sum(odds)
        return [one / whole for one in odds]


@cache
def fitted_facts() -> FactModel:
    return FactModel(orjson.loads(WEIGHTS.read_bytes())["weights"])
