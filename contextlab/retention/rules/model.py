"""How likely a sentence is to be a standing rule, constraint or preference."""

import math
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import orjson

THRESHOLD = 0.5
_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]|[^\W\d_\u3040-\ud7af]+|[?#:]")
_CODE = re.compile(r"`[^`]*`")


def features(sentence: str) -> set[str]:
    words = _WORD.findall(_CODE.sub(" CODE ", sentence.lower())) or [""]
    return {"", *words, *map(" ".join, zip(["^", *words], words, strict=False)), "^-" + words[0][-1:]}


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = orjson.loads(files(__package__).joinpath("weights.json").read_bytes())
    return weights


def rule_scores(sentences: Sequence[str]) -> list[float]:
    """For each sentence, the probability that it states a standing rule."""
    weights = _weights()
    sums = (math.fsum(weights.get(name, 0) for name in features(sentence)) for sentence in sentences)
    return [(1 + math.tanh(total / 2)) / 2 for total in sums]
