"""How often and how lately each name or line was mentioned, and by whom."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

from contextlab.retention.lines import Origin

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]
NEVER = -1e9
OLDEST_LOG_AGE = 8


class Mentions:
    """A table with a row for each key, numbered in order of first mention. Time is counted in messages."""

    def __init__(self) -> None:
        self.ids: dict[Hashable, int] = {}
        self.last = np.empty((0, len(Origin)), np.float32)
        self.count = np.empty((0, len(Origin)), np.uint8)
        self.first = np.empty(0, np.float32)

    def number(self, keys: Iterable[Hashable]) -> Indexes:
        ids = self.ids
        return np.array([ids.setdefault(key, len(ids)) for key in keys], np.intp)

    def add(self, ids: Indexes, origins: Indexes, times: Indexes) -> None:
        """A message counts once for each key and origin."""
        if (missing := len(self.ids) - len(self.first)) > 0:
            more = missing + len(self.first) // 4
            self.last = np.pad(self.last, ((0, more), (0, 0)), constant_values=NEVER)
            self.count = np.pad(self.count, ((0, more), (0, 0)))
            self.first = np.pad(self.first, (0, more), constant_values=-NEVER)
        cells = ids * len(Origin) + origins
        np.maximum.at(self.last.reshape(-1), cells, times.astype(np.float32))
        np.minimum.at(self.first, ids, times.astype(np.float32))
        stamped = np.sort(cells << 24 | times & 0xFFFFFF)
        cells, counts = np.unique(stamped[np.diff(stamped, prepend=-1) != 0] >> 24, return_counts=True)
        flat = self.count.reshape(-1)
        flat[cells] = np.minimum(flat[cells] + counts, 255)

    def features(self, ids: Indexes, now: int) -> Floats:
        """For each key: recency and log count by origin; then recency of its last and first mention."""
        by_origin = recency(now - self.last[ids])
        counts = np.log1p(self.count[ids], dtype=np.float32)
        return np.column_stack([by_origin, counts, by_origin.max(1), recency(now - self.first[ids])])


def recency(age: Floats) -> Floats:
    """1 for what has just happened, falling to 0 for what is very old or never was."""
    return np.maximum(1 - np.log1p(np.maximum(age, 0), dtype=np.float32) / OLDEST_LOG_AGE, 0)
