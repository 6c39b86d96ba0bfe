"""Fit the forecast on real sessions: python -m training.forecast SESSIONS_FOLDER [FOLDS_FOLDER].

The sessions lie in OWNER+REPOSITORY/ folders. Each is cut at many points, and a name or line is labelled
by whether a call's arguments are the next place in which it appears. With FOLDS_FOLDER, the script also
writes there, for each repository owner, weights that were fitted without that owner's sessions.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from contextlab import read_transcript
from contextlab.context.messages import parts_of
from contextlab.context.tokens import token_counter
from contextlab.retention.classifier import Classifier
from contextlab.retention.forecast.model import WEIGHTS, Network, predict
from contextlab.retention.forecast.pool import MIN_LINE_CHARS, Pool
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.lines import sources_of

CUTS_PER_SESSION = 36
MIN_TOKENS_BETWEEN_CUTS = 600
HALF_LIFE_TOKENS = 30_000
"""A use this far ahead counts half: by then another compaction may have come."""
NEGATIVES_PER_CUT = 350
USUAL_USES = 15
"""A cut that is followed by more, as by one great rewrite, counts by the root of their number."""
HIDDEN_UNITS = (48, 16)
MEMBERS = 3
"""One network's misses vary by a few percent with its seed."""
EPOCHS = 2
"""Uses come in bursts, so a network soon overfits."""
BATCH = 1024
RATE = 0.004
DECAY = 0.1
FOLDS = 4
CREDIT = "Fitted on 155 public agent sessions, which docs/data.md lists with their repositories and licences."


class Examples(NamedTuple):
    features: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


def examples_of(path: Path) -> tuple[Examples, Examples]:
    """For names, and for lines."""
    messages = [message for message in read_transcript(path).messages if message["role"] != "system"]
    items = Classifier().add(parts_of(messages))
    sources = list(map(sources_of, items))
    future, pool = Pool(token_counter().text), Pool(token_counter().text)
    future.add(items, sources)
    clock = [0, *accumulate(item.tokens for item in items)]
    row_items = np.array([source.item.position for source in future.sources])[future.rows["source"]]
    name_uses = _Uses(future.mention_names, row_items[future.mention_rows], items, clock)
    line_uses = _Uses(future.rows["line"], row_items, items, clock)
    rng, names, lines = np.random.default_rng(0), [], []
    for start, cut in pairwise([0, *_cuts(items, clock)]):
        pool.add(items[start:cut], sources[start:cut])
        found = pool.features()
        long = pool.rows["chars"] >= MIN_LINE_CHARS
        names.append(_sample(found.names, name_uses.targets(found.name_ids, cut), rng))
        lines.append(_sample(found.rows[long], line_uses.targets(pool.rows["line"][long], cut), rng))
    return _joined(names), _joined(lines)


class _Uses:
    def __init__(
        self, ids: np.ndarray, positions: np.ndarray, items: Sequence[Item], clock: list[int]
    ) -> None:
        self._ids, self._positions, self._clock = ids, positions, np.array(clock)
        self._messages = np.array([item.message for item in items])
        self._is_call = np.array([item.kind is ItemKind.CALL for item in items])

    def targets(self, ids: np.ndarray, cut: int) -> np.ndarray:
        """Nothing is missed where a result or the user shows the text again before a call needs it."""
        later = self._positions >= cut
        positions = self._positions[later]
        order = np.lexsort([~self._is_call[positions], self._messages[positions]])
        seen, first = np.unique(self._ids[later][order], return_index=True)
        at = positions[order][first]
        targets = np.zeros(self._ids.max(initial=0) + 1, np.float32)
        targets[seen] = self._is_call[at] * 0.5 ** ((self._clock[at] - self._clock[cut]) / HALF_LIFE_TOKENS)
        return targets[ids]


def _cuts(items: Sequence[Item], clock: list[int]) -> Iterator[int]:
    """Points just before a reply, evenly spread."""
    step = max(clock[-1] // CUTS_PER_SESSION, MIN_TOKENS_BETWEEN_CUTS)
    last = 0
    for before, item in pairwise(items):
        if item.role == "assistant" != before.role and clock[item.position] - last >= step:
            last = clock[item.position]
            yield item.position


def _sample(features: np.ndarray, targets: np.ndarray, rng: np.random.Generator) -> Examples:
    """Most lines are never used, so a few stand for the rest."""
    scale = min(1, (USUAL_USES / max(targets.sum(), 1)) ** 0.5)
    chance = np.maximum(np.minimum(targets * 4, 1), min(NEGATIVES_PER_CUT / max(len(targets), 1), 1))
    drawn = rng.random(len(targets)) < chance
    return Examples(features[drawn], targets[drawn], (scale / chance[drawn]).astype(np.float32))


def _joined(examples: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*examples, strict=True)))


def fit(by_repository: Sequence[Examples]) -> Network:
    members = [_member(by_repository, seed) for seed in range(MEMBERS)]
    return [
        (np.stack([weights for weights, _ in layer]), np.stack([biases[None] for _, biases in layer]))
        for layer in zip(*members, strict=True)
    ]


def _member(by_repository: Sequence[Examples], seed: int) -> Network:
    """Adam on the cross-entropy. A repository counts by the root of its size, so that none dominates."""
    scaled = [one._replace(weights=one.weights / np.sqrt(one.weights.sum())) for one in by_repository]
    features, targets, weights = _joined(scaled)
    mean, spread = features.mean(0), features.std(0) + 0.05
    features, weights = (features - mean) / spread, weights / weights.mean()
    rng, sizes = np.random.default_rng(seed), [features.shape[1], *HIDDEN_UNITS, 1]
    values = [
        part.astype(np.float32)
        for inputs, outputs in pairwise(sizes)
        for part in (rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs))
    ]
    values[-1] -= 4
    drifts, powers = [np.zeros_like(value) for value in values], [np.zeros_like(value) for value in values]
    batches = [
        b
        for _ in range(EPOCHS)
        for b in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH + 1)
    ]
    for step, batch in enumerate(batches, 1):
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5
        gradients = _gradients(values, features[batch], targets[batch], weights[batch])
        for value, drift, power, gradient in zip(values, drifts, powers, gradients, strict=True):
            drift += 0.1 * (gradient - drift)
            power += 0.01 * (gradient**2 - power)
            value -= rate * (drift / (np.sqrt(power) + 1e-8) + DECAY * value * (value.ndim > 1))
    values[1] -= (mean / spread) @ values[0]
    values[0] /= spread[:, None]
    return list(zip(values[::2], values[1::2], strict=True))


def _gradients(
    values: list[np.ndarray], features: np.ndarray, targets: np.ndarray, weights: np.ndarray
) -> list[np.ndarray]:
    layers = [features]
    for matrix, biases in zip(values[:-2:2], values[1:-2:2], strict=True):
        layers.append(np.maximum(layers[-1] @ matrix + biases, 0))
    error = (expit(layers[-1] @ values[-2] + values[-1]) - targets[:, None]) * weights[:, None] / len(targets)
    gradients: list[np.ndarray] = []
    for layer, matrix in zip(layers[::-1], values[-2::-2], strict=True):
        gradients[:0] = [layer.T @ error, error.sum(0)]
        error = (error @ matrix.T) * (layer > 0)
    return gradients


def caught(network: Network, examples: Examples, share: float = 0.05) -> float:
    """How much of the use falls on the `share` that the network ranks highest."""
    order = np.argsort(-predict(network, examples.features))
    weights, uses = examples.weights[order], (examples.weights * examples.targets)[order]
    return float(uses[weights.cumsum() <= share * weights.sum()].sum() / uses.sum())


def write(path: Path, names: Network, lines: Network) -> None:
    def rounded(network: Network) -> list[list[list[float]]]:
        return [[part.astype(float).round(3).tolist() for part in layer] for layer in network]

    document = {"version": 2, "credit": CREDIT, "names": rounded(names), "lines": rounded(lines)}
    path.write_text(json.dumps(document, separators=",:"), encoding="utf-8")


def folds_of(repositories: Sequence[str]) -> list[list[str]]:
    """The owners in groups of about equal size."""
    folds: list[list[str]] = [[] for _ in range(FOLDS)]
    sizes = [0] * FOLDS
    for owner, size in Counter(name.partition("+")[0] for name in repositories).most_common():
        smallest = sizes.index(min(sizes))
        folds[smallest].append(owner)
        sizes[smallest] += size
    return folds


def main(sessions: Path, folds: Path | None = None) -> None:
    folders = sorted(folder for folder in sessions.iterdir() if folder.is_dir())
    found = {folder.name: [examples_of(path) for path in sorted(folder.iterdir())] for folder in folders}
    tables = [{name: _joined([one[at] for one in own]) for name, own in found.items()} for at in (0, 1)]
    write(WEIGHTS, *(fit(list(table.values())) for table in tables))
    if folds is None:
        return
    folds.mkdir(parents=True, exist_ok=True)
    shares: list[list[float]] = [[], []]
    for owners in folds_of([name for name, own in found.items() for _ in own]):
        unseen = [name for name in found if name.partition("+")[0] in owners]
        networks = [fit([own for name, own in table.items() if name not in unseen]) for table in tables]
        for owner in owners:
            write(folds / f"{owner}.json", *networks)
        for network, table, own in zip(networks, tables, shares, strict=True):
            own += [caught(network, table[name]) for name in unseen if table[name].targets.sum() > 20]
    names, lines = map(np.mean, shares)
    print(f"On unseen owners, the top 5% hold {names:.1%} of the names used and {lines:.1%} of the lines.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
