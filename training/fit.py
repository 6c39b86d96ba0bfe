"""Fit the rule model and write its weights: python -m training.fit DATA_FOLDER SESSIONS_FOLDER."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from contextlab.retention.rules import model
from contextlab.retention.rules.features import opening, outline, tokens, word
from contextlab.retention.rules.model import ALONE, OPENING, OUTLINE, Model, Weights, damping
from contextlab.retention.rules.turns import in_turn
from training.examples import Example, framed, joined, load, turns

SHARPNESS = 1.5
MIN_WEIGHT = 17
"""In hundredths. Dropping smaller ones keeps the file under 1 MB."""
TEACHER_SHARES = {"user": 0.2, "typed": 0.15, "written": 0.1, "agent": 0.05}
"""The weight of the squared distance from the teacher's log odds, by an example's kind."""
TEACHER_OFFSET = -1
"""In log odds. Rules are rarer in real turns than in the teacher's lessons."""
CREDIT = (
    "Fitted on statements from ActPlane (eunomia-bpf/ActPlane, MIT), on model-labelled turns of public "
    "agent sessions, on model-written sentences, and on the scores of a fine-tuned all-MiniLM-L12-v2."
)

Row = tuple[np.ndarray, np.ndarray]
"""Columns and their values."""
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""From the rows' sums to the loss and its gradient."""


class Task(NamedTuple):
    targets: dict[str, float]
    """By label. An example with another label is left out."""
    shares: dict[str, float]
    """The weight of an example, by its kind and label or else by its kind."""
    penalty: float
    by_clause: bool = False
    is_taught: bool = False

    def share(self, one: Example) -> float:
        return self.shares.get(f"{one.kind} {one.label}", self.shares.get(one.kind, 0)) * (
            one.label in self.targets
        )


IS_RULE = {"rule": 1, "task": 1, "request": 0, "other": 0}
READINGS = (
    Task(
        IS_RULE | {"request": 0.1},
        {"statement": 9, "written": 2, "typed": 0.5, "joined": 0.25, "framed": 0.3, "user": 0.3,
         "agent": 0.1},
        2,
        is_taught=True,
    ),
    Task(
        {"rule": 1, "task": 0, "request": 0},
        {"statement": 0.5, "written": 0.25, "typed": 3, "typed task": 2, "framed": 0.05, "pasted": 3,
         "passage": 3},
        3,
    ),
    Task(
        IS_RULE | {"disputed": 0.7},
        {"statement": 0.5, "written": 1.2, "typed": 4, "framed": 0.2, "pasted": 1, "user": 2, "passage": 12,
         "agent": 0.3},
        1.5,
        by_clause=True,
        is_taught=True,
    ),
)  # fmt: skip
"""In the order of a `Reading`."""
RULE = Task(
    IS_RULE,
    {"user": 1.5, "user rule": 7.5, "user task": 7.5, "pasted": 0.3, "statement": 2, "statement other": 3,
     "file": 0.3, "written": 0.1, "written rule": 0.15, "typed": 0.1, "talk": 0.01, "talk rule": 0.1,
     "prose": 0.3, "prose rule": 1.5},
    5,
)  # fmt: skip
STANDING = Task(
    {"rule": 1, "task": 0},
    {"user": 1, "user rule": 2, "pasted": 4, "statement": 0.2, "file": 0.1, "written": 0.02, "typed": 1,
     "talk": 0.02, "prose": 0.2},
    5,
)  # fmt: skip


def fit(examples: list[Example]) -> dict[str, Any]:
    """The second stage learns from readings of sentences that the first has not seen, as in use."""
    folds = {one.fold for one in examples}
    readers = {fold: Model(fit_words([one for one in examples if one.fold != fold])) for fold in folds}
    said, bags = [], []
    for role, turn in turns(examples):
        sentences = [sentence for one in turn for sentence in one.sentences]
        rows = in_turn(sentences, list(map(readers[turn[0].fold].read, sentences)), role)
        said += turn
        bags += [[next(rows) for _ in one.sentences] for one in turn]
    weights: dict[str, Any] = {"words": fit_words(examples)}
    for name, task in [("rule", RULE), ("standing", STANDING)]:
        used = [at for at, one in enumerate(said) if task.share(one)]
        matrix = csr_array(np.array([row for at in used for row in bags[at]], float))
        best = _regression(matrix, [len(bags[at]) for at in used], [said[at] for at in used], task)
        weights[name] = best.round(3).tolist()
    return weights


def fit_words(examples: list[Example]) -> Weights:
    examples = [*examples, *joined(examples), *framed(examples)]
    weights: Weights = defaultdict(dict, {ALONE: {}, OPENING: {}, OUTLINE: {}})
    for digit, task in enumerate(READINGS):
        used = [one for one in examples if task.share(one)]
        bags = [[row for text in one.sentences for row in rows_of(text, task.by_clause)] for one in used]
        matrix, names, stiffness = design([row for bag in bags for row in bag])
        best = np.rint(model.SCALE * _regression(matrix, list(map(len, bags)), used, task, stiffness))
        for at in np.flatnonzero(abs(best) >= MIN_WEIGHT):
            context, name = names[at]
            weights[context][name] = weights[context].get(name, 0) + int(best[at]) * model.BASE**digit
    return dict(weights)


def design(rows: list[Row]) -> tuple[csr_array, list[tuple[str, str]], np.ndarray]:
    """The matrix, and for each of its columns the context and name, and how hard it is held to zero."""
    columns, values = (np.concatenate(side) for side in zip(*rows, strict=True))
    seen, columns = np.unique(columns, return_inverse=True)
    matrix = csr_array((values, columns, np.cumsum([0, *(len(row[0]) for row in rows)])))
    known = list(_COLUMNS)
    names = [known[at] for at in seen]
    return matrix, names, np.array([_stiffness(*name) for name in names])


def minimum(
    loss: Loss, matrix: csr_array, shares: np.ndarray, penalties: Any, outputs: int = 1
) -> np.ndarray:
    """The weights, a column for each output, at which the loss and a ridge penalty are least together."""
    # Steps scaled by the curvature reach the same optimum several times sooner.
    scale = (penalties + 0.05 * (matrix.power(2).T @ shares))[:, None] ** -0.5

    def penalised(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled.reshape(-1, outputs) * scale
        value, errors = loss(matrix @ weights)
        pull = (penalties * weights.T).T
        return value + np.vdot(pull, weights) / 2, ((matrix.T @ errors + pull) * scale).ravel()

    options = {"maxcor": 5, "ftol": 1e-4 if len(scale) > 1000 else 1e-9}
    best = minimize(penalised, np.zeros(len(scale) * outputs), jac=True, method="L-BFGS-B", options=options)
    return best.x.reshape(-1, outputs) * scale


def _regression(
    matrix: csr_array, sizes: list[int], examples: list[Example], task: Task, stiffness: Any = 1.0
) -> np.ndarray:
    """Logistic regression in which an example scores the soft maximum of its rows.

    A label says only on which side an example lies. The teacher says how far, which steadies rare words.
    """
    targets, shares = np.array([(task.targets[one.label], task.share(one)) for one in examples]).T
    taught = np.array([one.taught or 0 for one in examples]) + TEACHER_OFFSET
    trust = task.is_taught * np.array(
        [0 if one.taught is None else TEACHER_SHARES.get(one.kind, 0) for one in examples]
    )
    starts, counts = np.cumsum(sizes) - sizes, np.array(sizes)

    def loss(sums: np.ndarray) -> tuple[float, np.ndarray]:
        sharpened = SHARPNESS * sums[:, 0]
        pooled = np.logaddexp.reduceat(sharpened, starts)
        log_odds = pooled / SHARPNESS
        errors = (shares * (expit(log_odds) - targets) + trust * (log_odds - taught)).repeat(counts)
        value = (
            shares @ (np.logaddexp(0, log_odds) - targets * log_odds) + trust @ (log_odds - taught) ** 2 / 2
        )
        return value, (errors * np.exp(sharpened - pooled.repeat(counts)))[:, None]

    return minimum(loss, matrix, (shares + 8 * trust).repeat(counts), task.penalty * stiffness)[:, 0]


_COLUMNS: dict[tuple[str, str], int] = {}
_word = cache(word)


@cache
def rows_of(sentence: str, by_clause: bool = False) -> list[Row]:
    """What a model adds up, for the whole sentence or for each clause."""
    words = list(map(_word, tokens(sentence)))
    ends = [0]
    for at, one in enumerate(words[:-3] if by_clause else [], 1):
        if one.opens and at - ends[-1] > model.MIN_CLAUSE_TOKENS:
            ends.append(at)
    rows = []
    for start, end in pairwise([*ends, len(words)]):
        share = damping(end - start)
        found = [] if by_clause else [(OUTLINE, name, 1.0) for name in outline(*words[:3], words[-3])]
        for at, one in enumerate(words[start:end], start):
            found += [(ALONE, name, share) for name in one.features]
            if at:
                before = words[at - 1]
                found += [(before.text, one.text, share), (before.part, one.part, share)]
                if before.opens:
                    names = opening(before.opens, one, words[at + 1])
                    found += [(OPENING, name, 1 if by_clause else share) for name in names]
        rows.append(row_of(found))
    return rows


def row_of(features: Sequence[tuple[str, str, float]]) -> Row:
    columns = [_COLUMNS.setdefault(feature[:2], len(_COLUMNS)) for feature in features]
    return np.array(columns, np.int32), np.array([feature[2] for feature in features])


def save(path: Path, document: dict[str, Any]) -> None:
    path.write_text(json.dumps(document, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
    print(f"{path.stat().st_size:,} bytes")


def _stiffness(context: str, name: str) -> float:
    """Classes carry to other projects and languages, so they are freer than words. Their pairs are not."""
    if context == OUTLINE:
        return 2.0
    if context.startswith("=") or name.count("=") > 1:
        return 1.5
    return 0.35 if "=" in name else 1.0


if __name__ == "__main__":
    save(model.WEIGHTS, {"version": 2, "credit": CREDIT, "weights": fit(load(*map(Path, sys.argv[1:])))})
