"""The gate: whether a policy keeps the rules of the game, its floors, and its own earlier figures."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

import pandas as pd
from pydantic import Field

from contextlab.bundles.bundle import Category
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.files import write_whole
from contextlab.experiment.conditions import ConditionSpec
from contextlab.experiment.frames import frames_of
from contextlab.experiment.manifest import Manifest, read_versioned
from contextlab.experiment.own_policy import POLICY_PROCESSES
from contextlab.experiment.plan import Plan, make_plan
from contextlab.experiment.records import Record, fault_in
from contextlab.experiment.story import Story
from contextlab.experiment.trial import run_trial
from contextlab.reports.junit import Check, write_junit
from contextlab.reports.output import Table
from contextlab.reports.statistics import FEWEST_SEEDS, by_seed, difference

DEFAULT_FLOORS = {"rules": 0.9}
TASKS = "tasks"
Figures = dict[str, dict[str, dict[int, float]]]
"""For each bundle and budget, each measure's share in each seed."""
Example = Callable[[str, str, Any], str]
"""For a bundle and budget, a measure and a seed: one thing that went wrong there."""


class Baseline(Manifest, frozen=True):
    figures: Annotated[Figures, Field(min_length=1)]


def gate(condition: ConditionSpec, junit: Path | None = None, **options: Any) -> list[Check]:
    """Whatever stops the checks is raised as ContextLabError, so that it is never taken for a regression."""
    try:
        checks = _checks(condition, **options)
    except Exception as error:
        cause = str(error) if isinstance(error, ContextLabError | OSError) else f"the check broke: {error!r}"
        if junit:
            write_junit(junit, str(condition), [Check("the check runs", False, cause)], broke=True)
        raise ContextLabError(cause) from error
    if junit:
        write_junit(junit, str(condition), checks)
    return checks


def gate_table(checks: Sequence[Check]) -> Table:
    rows = [
        {"check": check.name, "result": "pass" if check.passed else "FAIL", "detail": check.detail}
        for check in checks
    ]
    failed = sum(not check.passed for check in checks)
    verdict = f"Failed {failed} of {len(checks)} checks." if failed else "Passed."
    return Table("checks", "The gate", rows, notes=[verdict])


def _checks(
    condition: ConditionSpec,
    floors: Sequence[str] | None = None,
    baseline: Path | None = None,
    save_baseline: Path | None = None,
    **options: Any,
) -> list[Check]:
    least = ({} if baseline or save_baseline else DEFAULT_FLOORS) | dict(map(_floor, floors or ()))
    plan = make_plan(condition, **options)
    if (baseline or save_baseline) and plan.manifest.setup.seeds < FEWEST_SEEDS:
        raise ContextLabError(f"a baseline needs at least {FEWEST_SEEDS} seeds to show a regression.")
    saved = _read_baseline(baseline, plan) if baseline else {}
    records, views = _run(plan)
    if not views.passed:
        return [views]
    rows = _rows(records)
    figures: dict[str, Any] = {}
    for (place, measure), found in rows.groupby(["place", "category"]):
        figures.setdefault(str(place), {})[str(measure)] = by_seed(found, "survived").to_dict()
    example = partial(_example, plan, rows)
    checks = [views, *_against_floors(figures, least, example), *_against_baseline(figures, saved, example)]
    if save_baseline and all(check.passed for check in checks):
        save_baseline.parent.mkdir(parents=True, exist_ok=True)
        document = Baseline(**dict(plan.manifest), figures=figures).model_dump_json(
            indent=1, exclude={"started"}
        )
        write_whole(save_baseline, document.encode() + b"\n")
    return checks


def _floor(text: str) -> tuple[str, float]:
    match = re.fullmatch(r"([a-z-]+)=([0-9]*\.?[0-9]+)(%?)", text.lower().replace(" ", "")[:80])
    if not match or (share := float(match[2]) / (100 if match[3] else 1)) > 1:
        raise ContextLabError(f"floor {text!r}: expected a measure and a share, such as rules=95%.")
    if match[1] not in (known := [*Category, TASKS]):
        raise unknown_name("measure", match[1], map(str, known))
    return match[1], share


def _read_baseline(path: Path, plan: Plan) -> Figures:
    saved = read_versioned(path, Baseline)
    if differences := saved.setup.differences(plan.manifest.setup):
        raise ContextLabError(
            f"{path} and this check differ in {'; '.join(differences[:4])}. "
            "Use the baseline's options, or save it again."
        )
    return saved.figures


def _run(plan: Plan) -> tuple[list[Record], Check]:
    """Stops at the first bad view, so that a policy that hangs costs one timeout."""
    name, records = "valid views within budget", []
    with closing(POLICY_PROCESSES):
        for trial in plan.manifest.trials():
            records.append(run_trial(plan, trial))
            if fault := fault_in(records[-1].tables["events"]):
                return records, Check(
                    name, False, f"{trial.bundle} at {trial.budget}, seed {trial.seed}, {fault}"
                )
    statuses = Counter(status for record in records for status in record.tables["events"]["status"])
    return records, Check(name, True, ", ".join(f"{n} {status}" for status, n in statuses.items()))


def _rows(records: Sequence[Record]) -> pd.DataFrame:
    """Survival, and tasks as if they were one more category of it."""
    frames = frames_of({"trial": record.trial, **record.tables} for record in records)
    tasks = frames["tasks"].assign(category=TASKS, survived=frames["tasks"].outcome == "success")
    rows = pd.concat([frames["survival"], tasks], join="inner").astype({"category": str})
    return rows.assign(place=rows.bundle.astype(str) + " at " + rows.budget.astype(str))


def _example(plan: Plan, rows: pd.DataFrame, place: str, measure: str, seed: int) -> str:
    failed = rows[(rows.place == place) & (rows.category == measure) & (rows.seed == seed) & ~rows.survived]
    for bundle, item, number in failed[["bundle", "item", "round"]].itertuples(index=False):
        text = Story.of(plan.stage(bundle, seed).bundle.key.item(item)).text
        return f". Seed {seed} fails on {item} in round {number}: {shorten(text, 160, placeholder='…')}"
    return ""


def _against_floors(figures: Figures, floors: dict[str, float], example: Example) -> Iterator[Check]:
    for measure, floor in floors.items():
        shares = {place: pd.Series(found[measure]) for place, found in figures.items() if measure in found}
        if not shares:
            raise ContextLabError(f"there is a floor for {measure}, but the bundle has no such items.")
        for place, now in shares.items():
            passed = bool(round(now.mean(), 9) >= floor)
            worst = "" if passed else example(place, measure, now.idxmin())
            yield Check(
                f"{measure} floor, {place}", passed, f"{now.mean():.1%}; the floor is {floor:.1%}{worst}"
            )


def _against_baseline(figures: Figures, saved: Figures, example: Example) -> Iterator[Check]:
    """Rules may not fall at all. Another measure fails when its whole interval lies below the baseline."""
    for place, measures in saved.items():
        for measure in measures:
            # An empty view scores full marks on these, so a policy that keeps more would seem to regress.
            if measure != TASKS and Category(measure).is_exclusion:
                continue
            now, before = pd.Series(figures[place][measure]), pd.Series(measures[measure])
            change = difference(now, before)
            bound = change.value if measure == Category.RULES or change.high is None else change.high
            passed = bound is not None and bound >= 0
            worst = "" if passed else example(place, measure, (now - before).idxmin())
            detail = f"{now.mean():.1%}; the baseline has {before.mean():.1%}{worst}"
            yield Check(f"{measure}, {place}", passed, detail)
