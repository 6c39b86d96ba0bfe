"""One trial's histories, for `contextlab explain`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import orjson
import pandas as pd
from pydantic import TypeAdapter, ValidationError

from contextlab.bundles.recipe import EDITION, Recipe
from contextlab.context.errors import ContextLabError
from contextlab.experiment.conditions import Condition
from contextlab.experiment.folder import RunFolder
from contextlab.experiment.history import ItemHistory, Step, TaskHistory
from contextlab.experiment.manifest import Manifest
from contextlab.experiment.plan import RunPlan
from contextlab.experiment.records import TABLES, Trial, fault_in
from contextlab.experiment.results import Location, as_damage, as_stored, checked_frames, select_runs
from contextlab.experiment.trial import run_trial


@dataclass(frozen=True)
class Trace:
    trial: Trial
    histories: dict[str, ItemHistory]
    """By item."""
    fault: str = ""
    """Why the trial ended early, if it did."""
    has_text: bool = True
    """False if the record keeps no text and today's code gives another result."""
    bundle_changed: bool = False
    """Whether the run's recipe and seed give another bundle today."""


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
    name = as_stored("condition", condition, runs)
    run, setup = runs[name], runs[name].manifest.setup
    bundle = as_stored("bundle", bundle or next(iter(setup.bundles)), setup.bundles)
    budget = as_stored("budget", str(budget or setup.budgets[0]), setup.budgets)
    trial = Trial(bundle, seed, budget, name, repeat)
    if trial not in run.index:
        raise ContextLabError(
            f"{run.path} has no record of seed {seed}, repeat {repeat}. "
            f"It was planned with seeds 0 to {setup.seeds - 1} and repeats 0 to {setup.repeats - 1}."
        )
    (record,) = run.records([trial])
    with as_damage([run]):
        frames = checked_frames([record])
        recipe = dict(setup.bundles[trial.bundle])
        changed = recipe.pop("edition", None) != EDITION
        told = record.get("stories") or (not changed and _run_again(run, trial, recipe, record))
        histories = TypeAdapter(dict[str, ItemHistory]).validate_python(told) if told else _outlines(frames)
        return Trace(trial, histories, fault_in(record["events"]), bool(told), changed)


def _run_again(run: RunFolder, trial: Trial, stored_recipe: dict[str, Any], record: dict[str, Any]) -> Any:
    """An offline trial of a built-in policy is quick and deterministic, so its record keeps no histories."""
    manifest = cast(Manifest, run.manifest)
    with suppress(ValidationError, ContextLabError):  # a recipe, policy or option that is no more
        recipe = Recipe.model_validate(stored_recipe)
        condition = Condition.model_validate(manifest.conditions[trial.condition] | {"name": trial.condition})
        if not condition.own:  # the folder may be someone else's: reading it must not run the code it names
            plan = RunPlan(manifest, {trial.bundle: recipe}, {trial.condition: condition})
            again = orjson.loads(run_trial(plan, trial, with_histories=True).line())
            if all(again[table] == record[table] for table in TABLES):
                return again["stories"]
    return None


def _outlines(frames: dict[str, pd.DataFrame]) -> dict[str, ItemHistory]:
    """Each item's verdicts and outcomes, which are all that the tables know."""
    histories: dict[str, ItemHistory] = {}
    for row in frames["survival"].to_dict("records"):
        about = row["item"], row["kind"], row["category"], row["retention_class"], row["planted"]
        step = Step(row["round"], row["verdict"], row["survived"], "", "", "", "", row["shown"])
        histories.setdefault(row["item"], ItemHistory(*about, "")).steps.append(step)
    for row in frames["tasks"].to_dict("records"):
        if row["item"] in histories:
            task = TaskHistory(row["task"], row["round"], "", "", "", row["outcome"], row["cause"])
            histories[row["item"]].tasks.append(task)
    return histories
