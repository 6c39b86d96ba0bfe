"""Two small neural networks, for names and for lines, fitted by `training/forecast.py`."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson

from contextlab.context.errors import ContextLabError
from contextlab.retention.forecast.mentions import Floats
from contextlab.retention.forecast.pool import MIN_LINE_CHARS, Pool

WEIGHTS = Path(__file__).with_name("weights.json")
BLOCK_ROWS = 64
"""Products this small stay on one thread, which is faster here and leaves the caller's cores alone."""
USUAL_REUSES = 2
"""For each reply. Three quarters of the sessions that the networks were fitted on have more."""
PRIOR_REPLIES = 10

Network = list[tuple[Floats, Floats]]
"""Each layer's weights and biases. The first axis runs over members, whose log odds are averaged."""


class Networks(NamedTuple):
    names: Network
    lines: Network


class Forecast(NamedTuple):
    names: Floats
    """By a name's id."""
    lines: Floats
    """By the pool's row."""


def forecast(pool: Pool, model: Networks) -> Forecast:
    """How likely each name and line is to be used in the coming calls, before anything shows it again."""
    features = pool.features()
    names = np.zeros(len(pool.names.texts), np.float32)
    names[features.name_ids] = predict(model.names, features.names)
    lines = predict(model.lines, features.rows) * (pool.rows["chars"] >= MIN_LINE_CHARS)
    # The networks know agents that work from earlier text. One that seldom does is expected to go on so.
    scale = min((pool.reuses / USUAL_REUSES + PRIOR_REPLIES) / (pool.replies + PRIOR_REPLIES), 1)
    return Forecast(names * scale, lines * scale)


def predict(network: Network, features: Floats) -> Floats:
    values = np.pad(features, ((0, -len(features) % BLOCK_ROWS), (0, 0)))
    values = values.reshape(-1, 1, BLOCK_ROWS, features.shape[1])
    for weights, biases in network[:-1]:
        values = np.maximum(values @ weights + biases, 0)
    log_odds = (values @ network[-1][0] + network[-1][1]).mean(1).reshape(-1)[: len(features)]
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-30, 30))), np.float32)


@cache
def load(path: Path = WEIGHTS) -> Networks:
    try:
        document = orjson.loads(path.read_bytes())
        return Networks(*(_network(document[name]) for name in Networks._fields))
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = getattr(error, "strerror", None) or "it is not a file that training/forecast.py wrote"
        raise ContextLabError(f"{path}: cannot read the forecast's weights: {cause}.") from None


def _network(layers: list[list[Any]]) -> Network:
    return [(np.array(weights, np.float32), np.array(biases, np.float32)) for weights, biases in layers]
