"""Means and paired differences, with intervals bootstrapped over seeds.

Items of one seed share a transcript and fail together, so each seed counts as one observation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from statistics import NormalDist
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from contextlab.reports.wording import fill, with_interval

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
RESAMPLES = 2000
MIN_SEEDS = 5
"""Two equal policies agree in sign on four seeds one time in eight, whatever the resampling says."""
PerSeed = TypeVar("PerSeed", "pd.Series[float]", NDArray[np.float64])


@dataclass(frozen=True)
class Estimate:
    value: float | None
    """None without any seed."""
    low: float | None
    high: float | None
    """The interval; None with fewer than MIN_SEEDS seeds."""
    seeds: int

    def row(self, name: str) -> dict[str, Any]:
        return {name: self.value, "low": self.low, "high": self.high, "seeds": self.seeds}

    def __format__(self, spec: str) -> str:
        return fill(with_interval("value", spec), self.row("value")) if spec else str(self)


def by_seed(frame: pd.DataFrame, column: str, keys: Sequence[str] = ()) -> "pd.Series[float]":
    """The mean of `column` in each seed, indexed by `keys` and then the seed."""
    return frame.groupby([*keys, "seed"], observed=True)[column].mean().astype(float)


def estimate(per_seed: ArrayLike, bounds: tuple[float, float] = (0, 1)) -> Estimate:
    """The mean over the seeds that are not NaN. `bounds` are the least and the most that it can be."""
    values = _known(per_seed)
    seeds = len(values)
    if seeds < MIN_SEEDS:
        return Estimate(mean(values), None, None, seeds)
    centre = values.mean()
    deviations = np.sort(_weights(seeds) @ (values - centre).astype(np.float32))
    tail = round(RESAMPLES * (1 - CONFIDENCE) / 2)
    low, high = np.clip(centre + deviations[[tail, -tail - 1]] * _widening(seeds), *bounds)
    return Estimate(_tidy(centre), _tidy(low), _tidy(high), seeds)


def mean(per_seed: ArrayLike) -> float | None:
    values = _known(per_seed)
    return _tidy(values.mean()) if len(values) else None


def difference(first: PerSeed, second: PerSeed) -> Estimate:
    """`first` less `second`, two shares indexed by seed, on the seeds that both have."""
    return estimate(first - second, bounds=(-1, 1))


def margins_of_totals(values: ArrayLike, sizes: ArrayLike) -> list[float]:
    """Half the interval of each column's total. Rows are resampled, and scaled to the same total size."""
    weights = _weights(len(sizes := np.asarray(sizes)))
    totals = weights @ np.asarray(values) / (weights @ sizes)[:, None] * sizes.sum()
    return list(map(_tidy, totals.std(axis=0) * Z * _widening(len(sizes))))


def _known(per_seed: ArrayLike) -> NDArray[np.float64]:
    values = np.asarray(per_seed, dtype=np.float64)
    return values[~np.isnan(values)]


@lru_cache(maxsize=16)
def _weights(seeds: int) -> NDArray[np.float32]:
    """One row a resample: the weight that it gives each seed."""
    draws = np.random.default_rng(seeds)
    weights = np.empty((RESAMPLES, seeds), np.float32)
    for block in np.split(weights, 20):
        drawn = draws.integers(seeds, size=block.shape) + np.arange(len(block))[:, None] * seeds
        block[:] = np.bincount(drawn.ravel(), minlength=block.size).reshape(block.shape) / seeds
    return weights


def _widening(seeds: int) -> float:
    """A percentile interval is too narrow on few seeds, so it is stretched as Student's t is."""
    freedom = seeds - 1
    t_over_z = 1 + (Z**2 + 1) / (4 * freedom) + (5 * Z**4 + 16 * Z**2 + 3) / (96 * freedom**2)
    return t_over_z * sqrt(seeds / freedom)


def _tidy(number: Any) -> float:
    return round(float(number), 6) + 0.0  # adding zero turns -0.0 into 0.0
