"""Fit the rule model and write its weights into the package: python -m training.fit DATA_FOLDER."""

import json
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from contextlab.retention.rules.features import opening, outline, tokens, word
from contextlab.retention.rules.model import ALONE, OPENING, OUTLINE, SCALE, WEIGHTS, Weights, damping
from training.examples import Example, framed, joined, statements, written

PENALTY, STATEMENT_WEIGHT, SHARPNESS = 2.0, 4.0, 1.5
SMALLEST_WEIGHT = 60
"""In thousandths. Dropping smaller ones keeps the file under 1 MB."""
CREDIT = "Fitted on statements from ActPlane (eunomia-bpf/ActPlane, MIT) and on model-labelled sentences."


def fit(real: list[Example], own: list[Example]) -> Weights:
    """Logistic regression in which a statement scores the soft maximum of its sentences."""
    examples = [
        *(one._replace(weight=STATEMENT_WEIGHT) for one in real),
        *own,
        *joined(own),
        *framed(real + own),
    ]
    names, matrix = _matrix([sentence for example in examples for sentence in example.sentences])
    sizes = np.array([len(example.sentences) for example in examples])
    starts = sizes.cumsum() - sizes
    targets, shares = np.array([(example.target, example.weight) for example in examples]).T
    penalties = PENALTY * np.array([_stiffness(*name) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        sharpened = SHARPNESS * (matrix @ weights)
        pooled = np.logaddexp.reduceat(sharpened, starts)
        log_odds = pooled / SHARPNESS
        errors = np.repeat(shares * (expit(log_odds) - targets), sizes)
        gradient = matrix.T @ (errors * np.exp(sharpened - np.repeat(pooled, sizes)))
        value = shares @ (np.logaddexp(0, log_odds) - targets * log_odds)
        return value + penalties @ weights**2 / 2, gradient + penalties * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    fitted: Weights = {ALONE: {}, OPENING: {}, OUTLINE: {}}
    for (context, name), weight in zip(names, np.rint(best * SCALE).astype(int).tolist(), strict=True):
        if abs(weight) >= SMALLEST_WEIGHT:
            fitted.setdefault(context, {})[name] = weight
    return fitted


def features(sentence: str) -> list[tuple[str, str]]:
    """The context and name of each weight that `Model.score` adds up."""
    words = list(map(word, tokens(sentence)))
    found = [(ALONE, name) for one in words for name in one.features]
    found += [(OUTLINE, name) for name in outline(*words[:3], words[-3])]
    for at, (before, one) in enumerate(pairwise(words)):
        found += [(before.text, one.text), (before.part, one.part)]
        if before.opens:
            found += [(OPENING, name) for name in opening(before.opens, one, words[at + 2])]
    return found


def _stiffness(context: str, name: str) -> float:
    """Classes carry to other projects and languages, so they are freer than words. Their pairs are not."""
    if context == OUTLINE:
        return 2.0
    if context.startswith("=") or name.count("=") > 1:
        return 1.5
    return 0.35 if "=" in name else 1.0


def _matrix(sentences: list[str]) -> tuple[list[tuple[str, str]], csr_array]:
    rows = list(map(features, sentences))
    names = sorted({name for row in rows for name in row})
    column = {name: at for at, name in enumerate(names)}
    columns = [column[name] for row in rows for name in row]
    dampings = [damping(len(tokens(sentence))) for sentence in sentences]
    values = [
        1 if context == OUTLINE else own
        for row, own in zip(rows, dampings, strict=True)
        for context, _ in row
    ]
    return names, csr_array((values, columns, np.cumsum([0, *map(len, rows)])))


if __name__ == "__main__":
    fitted = fit(statements(Path(sys.argv[1]) / "statements-train.jsonl"), written())
    document = {"version": 1, "credit": CREDIT, "weights": fitted}
    WEIGHTS.write_text(json.dumps(document, ensure_ascii=False, separators=",:"), encoding="utf-8")
    print(f"{sum(map(len, fitted.values())):,} weights, {WEIGHTS.stat().st_size:,} bytes")
