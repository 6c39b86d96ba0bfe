"""Bundles and scored trials that several test files share."""

from functools import cache

from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import Recipe, load_recipe
from contextlab.context.files import shipped
from contextlab.context.tokens import token_counter
from contextlab.experiment.rounds import oracle_view
from contextlab.scoring.survival import score_survival
from contextlab.scoring.tasks import run_task

SHIPPED = sorted(path.stem for path in shipped("bundles").glob("*.yaml"))
SPLITS = ["development", "sealed"]


@cache
def bundle_of(name, split="development", seed=0):
    return build_bundle(load_recipe(name), seed, 5, split)


def only(kind, seed=0, rounds=1, **entry):
    """A short bundle with items of one kind."""
    recipe = Recipe(tokens=1500, items=[{"kind": kind, "tokens": 300, **entry}])
    return build_bundle(recipe, seed, rounds, "development")


def raw(bundle, round):
    return [message for messages in bundle.rounds[:round] for message in messages]


def oracle(bundle, round):
    return oracle_view(bundle, round, sum(bundle.sizes) // 10, token_counter()).messages


def said(text, role="assistant"):
    return [{"role": role, "content": text}]


def results(bundle, view_at, store=None, budget=2000, **seats):
    """Every task's result, where `view_at(bundle, round)` gives the views."""
    found = []
    for round in sorted({task.due for task in bundle.key.tasks}):
        view = view_at(bundle, round)
        rows = score_survival(bundle, round, view, store)
        found += [
            run_task(bundle, task, view, rows, budget, token_counter(), store, **seats)
            for task in bundle.key.due(round)
        ]
    return found


def outcomes(bundle, view_at, store=None, **seats):
    return {result.outcome for result in results(bundle, view_at, store, **seats)}
