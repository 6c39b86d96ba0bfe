"""Fit the fact model and write its weights into the package: python -m training.fit_facts SESSIONS_FOLDER.

The sentences in `facts/` are model-written and model-labelled. `facts/sessions.tsv` has model labels for
sentences of public sessions, by hash: some drawn at random from each owner, some picked as hard cases.
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import logsumexp, softmax

from contextlab.retention.rules.facts import CUES, LABELS, SCALE, WEIGHTS, WORTHY
from contextlab.retention.rules.model import ALONE, OUTLINE
from contextlab.retention.statements import wording_of
from training.examples import FOLDS, HERE, Example, said_in, written
from training.fit import design, minimum, row_of, rows_of, save

SHARES = {"written": 1.0, "random": 1.0, "picked": 1.0, "request": 0.1}
"""The weight of an example, by its kind."""
PENALTY = 1.2
UNSURE = 0.45
"""The worth of a sentence that is labelled `unsure`."""
MIN_WEIGHT = 0.15
"""In log odds. Dropping features with none larger keeps the file under 500 KB."""
CREDIT = "Fitted on model-written sentences, and on model-labelled sentences of public agent sessions."


def key_of(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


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
    return [*labelled(said), *written(HERE / "facts"), *requests]


def fit(examples: list[Example]) -> dict[str, dict[str, list[int]]]:
    """Multinomial logistic regression. The worthy labels have one more weight, which they share."""
    rows = []
    for one in examples:
        (sentence,) = one.sentences
        cues = row_of([(CUES, cue, 1) for cue in sorted(wording_of(sentence)[2])])
        (words,) = rows_of(sentence, openings=False)
        rows.append((np.append(words[0], cues[0]), np.append(words[1], cues[1])))
    matrix, names, stiffness = design(rows)
    outcomes = np.array([*LABELS, "other"])
    worthy = np.isin(outcomes, WORTHY)
    spread = np.vstack([np.eye(len(outcomes)), worthy])
    shares, labels = (
        np.array([SHARES[one.kind] for one in examples]),
        np.array([one.label for one in examples]),
    )
    unsure = labels == "unsure"
    known = (labels[:, None] == outcomes) + (1 - UNSURE) * np.outer(unsure, outcomes == "other")

    def loss(sums: np.ndarray) -> tuple[float, np.ndarray]:
        scores = sums @ spread
        among_worthy, any_worthy = np.where(worthy, scores, -np.inf), UNSURE * unsure
        value = logsumexp(scores, 1) - (known * scores).sum(1) - any_worthy * logsumexp(among_worthy, 1)
        errors = softmax(scores, 1) - known - any_worthy[:, None] * softmax(among_worthy, 1)
        return shares @ value, (shares[:, None] * errors) @ spread.T

    best = minimum(loss, matrix, shares, PENALTY * stiffness, len(spread)) @ spread
    weights: dict[str, dict[str, list[int]]] = defaultdict(dict, {ALONE: {}, OUTLINE: {}, CUES: {}})
    for (context, name), own in zip(names, best[:, :-1] - best[:, -1:], strict=True):
        if abs(own).max() >= MIN_WEIGHT:
            weights[context][name] = np.rint(SCALE * own).astype(int).tolist()
    return dict(weights)


if __name__ == "__main__":
    save(WEIGHTS, {"version": 1, "credit": CREDIT, "weights": fit(load(list(said_in(Path(sys.argv[1])))))})
