"""Measure the rule model on sentences that it was not fitted on: python -m training.evaluate DATA_FOLDER."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from scipy.stats import mannwhitneyu

from contextlab.retention.rules.model import THRESHOLD, Model, rule_scores
from contextlab.retention.rules.sections import in_context
from training.examples import HERE, TARGETS, Example, statements, written
from training.fit import fit

FOLDS = 5


def by_repository(real: list[Example]) -> None:
    """Each statement is scored by a model that saw nothing of its repository."""
    repositories, own = sorted({example.source for example in real}), written()
    alone: dict[float, list[float]] = defaultdict(list)
    together: dict[float, list[float]] = defaultdict(list)
    for fold in range(FOLDS):
        unseen = repositories[fold::FOLDS]
        model = Model(fit([example for example in real if example.source not in unseen], own))
        for example in real:
            if example.source in unseen:
                scores = list(map(model.score, example.sentences))
                alone[example.target].append(max(scores))
                together[example.target].append(max(in_context(example.sentences, scores)))
    for name, best in [("sentences alone", alone), ("in their sections", together)]:
        recall, alarms = share_above(best[1]), share_above(best[0])
        area = mannwhitneyu(best[1], best[0]).statistic / len(best[1]) / len(best[0])
        print(
            f"{name}: balanced accuracy {(recall + 1 - alarms) / 2:.3f}, recall {recall:.3f},"
            f" false alarms {alarms:.3f}, area under the ROC curve {area:.3f}"
        )


def held_out() -> None:
    """The shipped model, on sentences that were written after it was fitted."""
    scores: dict[str, dict[float, list[float]]] = defaultdict(lambda: defaultdict(list))
    for example in written(HERE / "held-out"):
        for name in (example.source, "all"):
            scores[name][example.target] += rule_scores(example.sentences)
    for name, own in sorted(scores.items()):
        shares = (f"{label} {share_above(own[y]):.0%} of {len(own[y])}" for label, y in TARGETS.items())
        print(f"{name}, taken for rules:", ", ".join(shares))


def share_above(scores: Sequence[float]) -> float:
    return fmean(score >= THRESHOLD for score in scores)


if __name__ == "__main__":
    by_repository(statements(Path(sys.argv[1]) / "statements-train.jsonl"))
    held_out()
