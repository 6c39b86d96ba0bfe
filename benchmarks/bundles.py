"""How much of the default bundle a ranking by rare words finds, and the time to build and score it."""

import math
import random
import re
from collections import Counter
from statistics import fmean

from timing import cpu_seconds, report, tokenising_seconds

from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import make_policy
from contextlab.context.memo import forget
from contextlab.context.messages import Kind, parts_of, text_of
from contextlab.context.store import Store
from contextlab.context.text import sentences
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
        text = [{"role": "user", "content": text_of(view)}]  # as a trial hands it to the offline reader
        for task in bundle.key.due(number):
            run_task(bundle, task, text, rows, sum(bundle.sizes) // 10, COUNTER, store)


def found_by_rarity(bundle):
    """For each ranking, the share of the prose items that it keeps in a 10% budget of prose."""
    said = [(part, line.strip()) for part in parts_of(bundle.messages) for line in sentences(part.text)]
    words = {line: set(re.findall(r"\w[\w.-]*\w|\w", line.lower())) for _, line in said if line}
    counts = Counter(word for _, line in said if line for word in words[line])
    rarity = {line: [math.log(len(said) / counts[word]) for word in words[line]] or [0] for line in words}
    rankings = {
        "at random": lambda line: 0,
        "by rarest word": lambda line: max(rarity[line]),
        "by mean rarity": lambda line: fmean(rarity[line]),
        "by rarity for each token": lambda line: math.fsum(rarity[line]) / (COUNTER.text(line) + 1),
        "by a rare value": lambda line: any(
            counts[word] <= 2 and re.search(r"\d", word) for word in words[line]
        ),
    }
    prose = sorted(
        {line for part, line in said if line and part.role != "tool" and part.kind is not Kind.CALL}
    )
    random.Random(0).shuffle(prose)
    items = [item for item in bundle.key.items if item.role != "tool" and not item.category.is_exclusion]
    for name, worth in rankings.items():
        room = sum(bundle.sizes) // 10
        ranked = sorted(prose, key=worth, reverse=True)
        kept = {line for line in ranked if (room := room - COUNTER.text(line) - 1) >= 0}
        yield name, fmean(kept.issuperset(item.evidence) for item in items)


def main():
    for split in ("development", "sealed"):
        found = [dict(found_by_rarity(build_bundle(RECIPE, seed, ROUNDS, split))) for seed in range(30)]
        shares = (f"{fmean(one[name] for one in found):.0%} {name}" for name in found[0])
        print(f"{split} items found: {', '.join(shares)}")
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
