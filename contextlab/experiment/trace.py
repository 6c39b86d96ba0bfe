"""One trial's stories, for `contextlab explain`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from contextlab.bundles.recipe import Recipe
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.experiment.conditions import Condition
from contextlab.experiment.folder import RunFolder
from contextlab.experiment.plan import Plan, budget_label
from contextlab.experiment.records import TABLES, Trial, fault_in
from contextlab.experiment.results import Location, select_runs
from contextlab.experiment.story import Story
from contextlab.experiment.trial import run_trial


@dataclass(frozen=True)
class Trace:
    trial: Trial
    folder: Path
    stories: dict[str, Story]
    """By item."""
    fault: str = ""
    """Why the trial ended early, if it did."""


def trace(
    path: Location | Iterable[Location],
    condition: str,
    seed: int,
    bundle: str | None = None,
    budget: str | int | None = None,
    repeat: int = 0,
) -> Trace:
    """Without a bundle or a budget, the run's first."""
    runs = select_runs(path)
    name = _one_of("condition", Path(condition).name.removesuffix(".yaml"), runs)
    run, setup = runs[name], runs[name].manifest.setup
    trial = Trial(
        _one_of("bundle", bundle, setup.bundles),
        seed,
        _one_of("budget", None if budget is None else budget_label(budget), setup.budgets),
        name,
        repeat,
    )
    if trial not in run.index:
        raise ContextLabError(
            f"{run.path} has no record of seed {seed}, repeat {repeat}. "
            f"It was planned with seeds 0 to {setup.seeds - 1} and repeats 0 to {setup.repeats - 1}."
        )
    (record,) = run.records([trial])
    if "stories" not in record:
        again = _run_again(run, trial)
        if not again or any(again[table] != record[table] for table in TABLES):
            raise ContextLabError(
                f"{run.path}: contextlab has changed since this run. Run it again to explain it."
            )
        record = again
    stories = TypeAdapter(dict[str, Story]).validate_python(record["stories"])
    return Trace(trial, run.path, stories, fault_in(record["events"]))


def _run_again(run: RunFolder, trial: Trial) -> dict[str, Any] | None:
    """An offline trial of a built-in policy is quick and deterministic, so its record keeps no text."""
    manifest = run.manifest
    try:
        recipe = Recipe.model_validate(manifest.setup.bundles[trial.bundle])
        condition = Condition(name=trial.condition, **manifest.conditions[trial.condition])
    except ValidationError:
        return None
    if condition.own:  # the folder may be someone else's, and reading it must not run the code that it names
        return None
    plan = Plan(manifest, {trial.bundle: recipe}, {trial.condition: condition})
    return dict(orjson.loads(run_trial(plan, trial, with_stories=True).line()))


def _one_of(kind: str, wanted: str | None, known: Iterable[str]) -> str:
    for name in known:
        if wanted is None or name.lower() == wanted.lower():
            return name
    raise unknown_name(f"{kind} in this run", str(wanted), known)
