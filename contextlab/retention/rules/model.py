"""How likely a sentence is to be a standing rule, constraint or preference.

A logistic model, fitted by `training/fit.py`.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import orjson

from contextlab.retention.rules.features import features

THRESHOLD = 0.5
WEIGHTS = Path(__file__).with_name("weights.json")
SCALE = 1000
"""Weights are whole thousandths, so that their sum does not depend on the order of a set."""
USUAL_FEATURES = 100


def rule_scores(sentences: Sequence[str]) -> list[float]:
    """For each sentence, the probability that it states a standing rule."""
    weights = _weights()
    return [score(sentence, weights) for sentence in sentences]


def score(sentence: str, weights: Mapping[str, int]) -> float:
    found = features(sentence)
    log_odds = sum(filter(None, map(weights.get, found))) / SCALE * damping(len(found))
    return 1 / (1 + math.exp(min(-log_odds, 50)))


def damping(count: int) -> float:
    """Length alone must not make a sentence certain."""
    return math.sqrt(2 * USUAL_FEATURES / (USUAL_FEATURES + count))


@cache
def _weights() -> dict[str, int]:
    weights: dict[str, int] = orjson.loads(WEIGHTS.read_bytes())["weights"]
    return weights
