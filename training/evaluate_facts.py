"""Measure the fact model on unseen text: python -m training.evaluate_facts SESSIONS_FOLDER."""

import sys
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import numpy as np

from contextlab.context.tokens import token_counter
from contextlab.retention import statements
from contextlab.retention.rules.facts import WORTHY, FactModel, fitted_facts
from contextlab.retention.rules.model import THRESHOLD
from training.examples import FOLDS, HERE, Example, said_in, written
from training.fit_facts import fit, load

KINDS = {
    "decision": ["decision"],
    "finding": ["finding", "dead-end"],
    "state": ["state", "expiring"],
    "hypothesis": ["hypothesis"],
}
Read = list[tuple[str, statements.Statement]]
"""Each sentence's label, and what was made of it."""


def read(examples: list[Example], model: FactModel) -> Read:
    with patch.object(statements, "fitted_facts", lambda: model):
        return [
            (one.label, statements.statements(one.sentences[0], "assistant", None, token_counter())[0])
            for one in examples
            if one.label != "unsure"
        ]


def report(name: str, found: Read) -> None:
    labels, kinds = np.array([(label, one.kind) for label, one in found]).T
    worthy, worth = np.isin(labels, WORTHY), np.array([one.worth for _, one in found])
    ranked = worthy[np.argsort(-worth, kind="stable")]
    precisions = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    print(f"{name}: {worthy.sum()} of {len(found)} worthy, average precision {precisions[ranked].mean():.2f}")
    pairs = {"worth": (worthy, worth >= THRESHOLD)} | {
        kind: (np.isin(labels, own), kinds == kind) for kind, own in KINDS.items()
    }
    for what, (true, called) in pairs.items():
        right = (true & called).sum()
        print(f"  {what}: recall {right / true.sum():.2f}, precision {right / max(called.sum(), 1):.2f}")


def main(said: list[tuple[str, str, str]]) -> None:
    examples, real = load(said), []
    for fold in range(FOLDS):
        rest = [one for one in examples if one.fold != fold or one.kind not in ("random", "picked")]
        real += read(
            [one for one in examples if one.fold == fold and one.kind == "random"], FactModel(fit(rest))
        )
    report("random sentences of unseen owners", real)
    report("held-out written sentences", read(written(HERE / "facts/held-out"), fitted_facts()))
    agent = [Example([words], "", "", "", 0) for _, role, words in said if role == "assistant"]
    passing = fmean(one.worth >= THRESHOLD for _, one in read(agent, fitted_facts()))
    print(f"{passing:.1%} of the agents' sentences reach the threshold")


if __name__ == "__main__":
    main(list(said_in(Path(sys.argv[1]))))
