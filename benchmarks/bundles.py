"""Building the default bundle and scoring one trial, against tokenising the bundle once."""

from timing import cpu_seconds, report, tokenising_seconds

from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import make_policy
from contextlab.context.memo import forget
from contextlab.context.store import Store
from contextlab.context.tokens import token_counter
from contextlab.scoring.survival import score_survival
from contextlab.scoring.tasks import run_task

ROUNDS, SEEDS = 5, range(6)
COUNTER, RECIPE = token_counter(), load_recipe("default")


def build(seed, recipe=RECIPE, rounds=ROUNDS):
    return build_bundle(recipe, seed, rounds, "development")


def views(bundle, policy, store):
    reduce = make_policy(policy, Resources(store=store))
    view = []
    for new in bundle.rounds:
        view = reduce(view + new, sum(bundle.sizes) // 10).messages
        yield view


def score(bundle, trial_views, store):
    for number, view in enumerate(trial_views, 1):
        rows = score_survival(bundle, number, view, store)
        for task in bundle.key.due(number):
            run_task(bundle, task, view, rows, sum(bundle.sizes) // 10, COUNTER, store)


def main():
    bundles = [build(seed) for seed in SEEDS]
    tokenising = sum(tokenising_seconds(bundle.messages) for bundle in bundles)
    building = cpu_seconds(lambda: [build(seed) for seed in SEEDS], before=forget)
    report("build a bundle", building, "tokenising it", tokenising, "5x")
    for policy, store in (
        ("raw", None),
        ("uniform-summary", None),
        ("truncation", None),
        ("truncation", Store()),
    ):
        trials = [(bundle, list(views(bundle, policy, store)), store) for bundle in bundles]
        # Once only: the judge remembers the statements that it has read.
        scoring = cpu_seconds(lambda trials=trials: [score(*trial) for trial in trials], repeats=1)
        report(
            f"score a trial of {policy}{' with a store' if store else ''}",
            scoring,
            "tokenising it",
            tokenising,
            "8x",
        )
    larger = RECIPE.model_copy(update={"tokens": 10 * RECIPE.tokens})
    seconds = cpu_seconds(lambda: build(0, larger, 10 * ROUNDS), before=forget)
    report("build ten times the tokens and rounds", seconds, "the default", building / len(SEEDS), "12x")


if __name__ == "__main__":
    main()
