"""Fit the fact model and write its weights into the package: python -m training.fit_facts SESSIONS_FOLDER.

The sentences in `facts/` are model-written and model-labelled. `facts/sessions.tsv` has model labels for
sentences of public sessions, by hash: some drawn at random from each owner, some picked as hard cases.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.special import logsumexp, softmax

from contextlab.retention.rules.facts import (
    COSTLY,
    CUES,
    LABELS,
    PAIRS,
    SCALE,
    WEIGHTS,
    WORDS,
    WORTHY,
    forms_of,
    words_in,
)
from contextlab.retention.rules.model import damping
from contextlab.retention.statements import wording_of
from training.examples import FOLDS, HERE, Example, key_of, said_in, written
from training.fit import Row, design, minimum, row_of, save

SHARES = {"written": 1.0, "random": 3.0, "picked": 3.0, "request": 0.1, "description": 0.2}
"""The weight of an example, by its kind."""
PENALTIES = {WORDS: 0.5, PAIRS: 0.3, CUES: 0.05}
COMMON = 100
"""A feature that is in more examples than this is held harder to zero: "on" and "our" mark only a style."""
UNSURE = 0.45
"""The worth of a sentence that is labelled `unsure`."""
MAX_FEATURES = 12_500
"""They fill a file of under 500 KB."""
CREDIT = "Fitted on model-written sentences, and on model-labelled sentences of public agent sessions."


def labelled(said: list[tuple[str, str, str]], path: Path = HERE / "facts/sessions.tsv") -> Iterator[Example]:
    """Each sentence once, in a fold that all of its owner's sentences share."""
    labels = {key: rest for key, *rest in map(str.split, path.read_text(encoding="utf-8").splitlines())}
    owners = sorted({owner for owner, _, _ in said})
    for owner, _, words in said:
        if found := labels.pop(key_of(words), None):
            yield Example([words], found[0], found[1], owner, owners.index(owner) % FOLDS)


def load(said: list[tuple[str, str, str]]) -> list[Example]:
    plain = [one for one in written() if not one.source.endswith("-hard")]
    requests = [one._replace(label="other", kind="request") for one in plain if one.label == "request"]
    described = [one._replace(label="plain", kind="description") for one in plain if one.label == "other"]
    return [*labelled(said), *written(HERE / "facts"), *written(HERE / "facts/more"), *requests, *described]


def _row(sentence: str) -> Row:
    words = words_in(sentence)
    share = damping(len(words))
    return row_of(
        [(WORDS, form, share) for word in words for form in forms_of(word)]
        + [(PAIRS, " ".join(pair), share) for pair in pairwise(words)]
        + [(CUES, cue, 1) for cue in sorted(wording_of(sentence)[2])]
    )


def fit(examples: list[Example]) -> dict[str, dict[str, list[int]]]:
    """Multinomial logistic regression. The worthy labels share one more weight, and so do the costly ones."""
    matrix, names, _ = design([_row(one.sentences[0]) for one in examples])
    outcomes = np.array([*LABELS, "other"])
    worthy, costly = np.isin(outcomes, WORTHY), np.isin(outcomes, COSTLY)
    spread = np.vstack([np.eye(len(outcomes)), worthy, costly])
    shares, labels = (
        np.array([SHARES[one.kind] for one in examples]),
        np.array([one.label for one in examples]),
    )
    # A label may allow several outcomes. The rule model's descriptions are anything that is not costly.
    allowed = (labels[:, None] == outcomes) | np.outer(labels == "plain", ~costly)
    allowed |= np.outer(labels == "unsure", worthy)
    other = (1 - UNSURE) * (labels == "unsure")

    def loss(sums: np.ndarray) -> tuple[float, np.ndarray]:
        scores = sums @ spread
        among = np.where(allowed, scores, -np.inf)
        value = logsumexp(scores, 1) - (1 - other) * logsumexp(among, 1) - other * scores[:, -1]
        errors = (
            softmax(scores, 1)
            - (1 - other[:, None]) * softmax(among, 1)
            - np.outer(other, outcomes == "other")
        )
        return shares @ value, (shares[:, None] * errors) @ spread.T

    counts = (matrix > 0).T @ shares
    penalties = [PENALTIES[table] for table, _ in names] * (1 + counts / COMMON) ** 0.7
    used = np.flatnonzero(counts >= 1)
    for _ in range(2):  # the second fit makes up for the features that the first finds too weak to keep
        best = minimum(loss, matrix[:, used], shares, penalties[used], len(spread)) @ spread
        best = best[:, :-1] - best[:, -1:]
        strongest = np.sort(np.argsort(-abs(best).max(1) * counts[used] ** 0.5)[:MAX_FEATURES])
        used, best = used[strongest], best[strongest]
    weights: dict[str, dict[str, list[int]]] = {table: {} for table in PENALTIES}
    for at, own in zip(used, np.rint(SCALE * best).astype(int).tolist(), strict=True):
        weights[names[at][0]][names[at][1]] = own
    return weights


if __name__ == "__main__":
    save(WEIGHTS, {"version": 2, "credit": CREDIT, "weights": fit(load(list(said_in(Path(sys.argv[1])))))})
