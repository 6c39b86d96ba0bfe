"""Fit the rule model and write its weights into the package: python -m training.fit DATA_FOLDER."""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from contextlab.retention.rules.features import features
from contextlab.retention.rules.model import SCALE, WEIGHTS, damping
from training.examples import Example, joined, statements, written

PENALTY, STATEMENT_WEIGHT, SHARPNESS, SMALLEST_WEIGHT = 4.0, 2.0, 2.0, 20
CREDIT = "Fitted on statements from ActPlane (eunomia-bpf/ActPlane, MIT) and on model-labelled sentences."


def fit(real: list[Example], own: list[Example]) -> dict[str, int]:
    """Logistic regression in which a statement scores the soft maximum of its sentences."""
    examples = [*(one._replace(weight=STATEMENT_WEIGHT) for one in real), *own, *joined(own)]
    names, matrix = _matrix([sentence for example in examples for sentence in example.sentences])
    sizes = np.array([len(example.sentences) for example in examples])
    starts = sizes.cumsum() - sizes
    targets, shares = np.array([(example.target, example.weight) for example in examples]).T
    penalties = PENALTY * np.array([_stiffness(name) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        sharpened = SHARPNESS * (matrix @ weights)
        pooled = np.logaddexp.reduceat(sharpened, starts)
        log_odds = pooled / SHARPNESS
        errors = np.repeat(shares * (expit(log_odds) - targets), sizes)
        gradient = matrix.T @ (errors * np.exp(sharpened - np.repeat(pooled, sizes)))
        value = shares @ (np.logaddexp(0, log_odds) - targets * log_odds)
        return value + penalties @ weights**2 / 2, gradient + penalties * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    whole = zip(names, np.rint(best * SCALE).astype(int).tolist(), strict=True)
    return {name: weight for name, weight in whole if abs(weight) >= SMALLEST_WEIGHT}


def _stiffness(name: str) -> float:
    """Pairs of classes are many and overlap, so they are held closer to zero than the rest."""
    return 3.0 if "&" in name or "+" in name else 0.5 if name[0] in "=>" else 1.0


def _matrix(sentences: list[str]) -> tuple[list[str], csr_array]:
    rows = [sorted(features(sentence)) for sentence in sentences]
    names = sorted({name for row in rows for name in row})
    column = {name: at for at, name in enumerate(names)}
    columns = [column[name] for row in rows for name in row]
    present = csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])))
    return names, diags_array([damping(len(row)) for row in rows]) @ present


if __name__ == "__main__":
    fitted = fit(statements(Path(sys.argv[1]) / "statements-train.jsonl"), written())
    document = {"version": 1, "credit": CREDIT, "weights": fitted}
    WEIGHTS.write_text(json.dumps(document, ensure_ascii=False, indent=0, separators=",:"), encoding="utf-8")
    print(f"{len(fitted):,} weights, {WEIGHTS.stat().st_size:,} bytes")
