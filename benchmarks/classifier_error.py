"""How much classifier error erases typed retention's lead: python benchmarks/classifier_error.py.

Each sentence's rule score is turned round with a given probability, on top of the model's own errors.
"""

import random
import tempfile
from dataclasses import replace
from pathlib import Path

import contextlab
from contextlab.compactor.policy import Typed
from contextlab.reports.output import Format, Table, print_tables
from contextlab.retention.rules.model import rule_scores

RATES, BUDGETS, SEEDS = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5), ("5%", "10%"), 20


def noisy(resources, rate):
    def scorer(sentences):
        flips = (random.Random(f"{resources.seed} {sentence}").random() < rate for sentence in sentences)
        return [
            1 - score if flip else score for score, flip in zip(rule_scores(sentences), flips, strict=True)
        ]

    return Typed(replace(resources, classifier=scorer))


def main(folder):
    conditions = ["uniform-summary", "rolling-summary-with-recall", "typed"]
    for rate in RATES:
        path = Path(folder, f"typed-{rate * 100:02.0f}-percent-flipped.yaml")
        path.write_text(f"policy: {__file__}:noisy\noptions: {{rate: {rate}}}\nstore: true\n")
        conditions.append(str(path))
    results = contextlab.run(conditions, budgets=BUDGETS, seeds=SEEDS, out=folder)
    keys = ["condition", "budget"]
    rules = (
        results.survival.query("category == 'rules' and round == due").groupby(keys, observed=True).survived
    )
    tasks = (
        results.tasks.assign(success=results.tasks.outcome == "success").groupby(keys, observed=True).success
    )
    rows = [
        {"condition": condition}
        | {f"rules in view, {budget}": f"{rules.mean()[condition, budget]:.0%}" for budget in BUDGETS}
        | {f"tasks, {budget}": f"{tasks.mean()[condition, budget]:.0%}" for budget in BUDGETS}
        for condition in (Path(name).stem for name in conditions)
    ]
    print_tables([Table("classifier_error", "Added classifier error", rows)], Format.MARKDOWN)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
