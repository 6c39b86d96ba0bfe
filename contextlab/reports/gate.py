"""The gate: whether a policy gives valid views, meets its floors, and holds its own earlier figures."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import pandas as pd
from pydantic import BaseModel, Field

from contextlab import __version__
from contextlab.bundles.bundle import Category
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.files import write_whole
from contextlab.experiment.backtest import (
    DEFAULT_WINDOWS,
    BacktestPlan,
    counts_of,
    plan_backtest,
    replay_trial,
)
from contextlab.experiment.conditions import ConditionSpec
from contextlab.experiment.frames import frames_of
from contextlab.experiment.guard import POLICY_PROCESSES
from contextlab.experiment.history import ItemHistory
from contextlab.experiment.manifest import FORMAT_VERSION, differences, read_versioned
from contextlab.experiment.plan import RunPlan, digest, make_plan
from contextlab.experiment.records import fault_in
from contextlab.experiment.trial import checked_trial
from contextlab.reports.backtest import resampled_unit, window_text
from contextlab.reports.output import Table, plain, write_file
from contextlab.reports.statistics import MIN_SEEDS, by_seed, difference

DEFAULT_FLOOR = 0.9
TASKS = "tasks"
VIEWS = "valid views within budget"
# Each measure of a backtest: what went wrong, and out of what.
SESSION_MEASURES = {
    "calls": ("calls_affected", "calls"),
    "names": ("name_misses", "names"),
    "lines": ("line_misses", "lines"),
    "rules": ("rules_lost", "rules"),
}
Figures = dict[str, dict[str, dict[int, float]]]
"""For each bundle and budget, or each window: each measure's share in each seed, folder or session."""


class SavedFigures(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    package_version: str = __version__
    setup: dict[str, Any]
    conditions: dict[str, Any]
    bundle_hashes: dict[str, str] = {}
    """Of what each recipe gave. The generator can change while a recipe stays the same."""
    figures: Annotated[Figures, Field(min_length=1)]


@dataclass(frozen=True)
class GateCheck:
    name: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Measured:
    views: GateCheck
    figures: Figures
    overall: dict[str, dict[str, float]]
    example: Callable[[str, str, Any], str]
    """For a place, a measure and a seed: one thing that went wrong there."""


class _BadView(Exception):
    """The gate stops at the first, so that a policy that hangs costs one timeout."""


def gate(condition: ConditionSpec, junit: Path | None = None, **options: Any) -> list[GateCheck]:
    """Whatever stops the checks is raised as ContextLabError, so that it is never taken for a regression."""
    try:
        checks = _checks(condition, **options)
    except Exception as error:
        cause = str(error) if isinstance(error, ContextLabError | OSError) else f"the check broke: {error!r}"
        if junit:
            _write_junit(junit, str(condition), [GateCheck("the check runs", False, cause)], broke=True)
        raise ContextLabError(cause) from error
    if junit:
        _write_junit(junit, str(condition), checks)
    return checks


def gate_table(checks: Sequence[GateCheck]) -> Table:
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
    sessions: Sequence[Path] | None = None,
    **options: Any,
) -> list[GateCheck]:
    least = dict(
        _floor(text, [*SESSION_MEASURES] if sessions else [*Category, TASKS]) for text in floors or ()
    )
    paired, hashes = bool(baseline or save_baseline), {}
    plan: RunPlan | BacktestPlan
    if sessions:
        plan = plan_backtest(
            sessions, condition, options.pop("budgets", None) or DEFAULT_WINDOWS[0], **options
        )
    else:
        plan = make_plan(condition, **options)
        hashes = _bundle_hashes(plan) if paired else {}
    setup = plan.manifest.setup.model_dump(mode="json")
    saved = _read_baseline(baseline, setup, hashes) if baseline else {}
    try:
        with closing(POLICY_PROCESSES):
            found = _on_bundles(plan) if isinstance(plan, RunPlan) else _on_sessions(plan)
    except _BadView as bad:
        return [GateCheck(VIEWS, False, str(bad))]
    if not paired:
        present = {measure for shares in found.overall.values() for measure in shares}
        least = {measure: DEFAULT_FLOOR for measure in ("rules", "calls") if measure in present} | least
    if not (paired or least):
        raise ContextLabError("the bundle has no rules, so nothing would be checked. Give a --floor.")
    checks = [found.views, *_against_floors(found, least), *_against_baseline(found, saved)]
    if save_baseline and all(check.passed for check in checks):
        document = SavedFigures(
            setup=setup, conditions=plan.manifest.conditions, bundle_hashes=hashes, figures=found.figures
        )
        save_baseline.parent.mkdir(parents=True, exist_ok=True)
        write_whole(save_baseline, document.model_dump_json(indent=1).encode() + b"\n")
    return checks


def _floor(text: str, known: Sequence[str]) -> tuple[str, float]:
    match = re.fullmatch(r"([a-z-]+)=([0-9]*\.?[0-9]+)(%?)", text.lower().replace(" ", "")[:80])
    if not match or (share := float(match[2]) / (100 if match[3] else 1)) > 1:
        raise ContextLabError(f"floor {text!r}: expected a measure and a share, such as rules=95%.")
    if match[1] not in known:
        raise unknown_name("measure", match[1], map(str, known))
    return match[1], share


def _bundle_hashes(plan: RunPlan) -> dict[str, str]:
    def content(name: str, seed: int) -> str:
        bundle = plan.bundle_of(name, seed).bundle
        return digest([bundle.messages, [task.question.text for task in bundle.key.tasks]])

    seeds = range(plan.manifest.setup.seeds)
    if len(seeds) < MIN_SEEDS:
        raise ContextLabError(f"a baseline needs at least {MIN_SEEDS} seeds to show a regression.")
    return {name: digest([content(name, seed) for seed in seeds]) for name in plan.recipes}


def _read_baseline(path: Path, setup: dict[str, Any], hashes: dict[str, str]) -> Figures:
    saved = read_versioned(path, SavedFigures)
    again = "save it again, with --save-baseline in the place of --baseline"
    # Recipes are compared by what they give, so a new field with a default outdates no baseline.
    theirs, ours = (one | {"bundles": sorted(one.get("bundles", ()))} for one in (saved.setup, setup))
    if found := list(differences(theirs, ours)):
        raise ContextLabError(
            f"{path} and this check differ in {'; '.join(found[:4])}. Use the baseline's options, or {again}."
        )
    for name in hashes:
        if saved.bundle_hashes.get(name) != hashes[name]:
            raise ContextLabError(f"the bundle {name} has changed since {path} was saved, so {again}.")
    return saved.figures


def _on_bundles(plan: RunPlan) -> Measured:
    """Tasks count as one more category of survival."""
    records = []
    for trial in plan.manifest.trials():
        records.append(checked_trial(plan, trial))
        if fault := fault_in(records[-1].tables["events"]):
            raise _BadView(f"{trial.bundle} at {trial.budget}, seed {trial.seed}, {fault}")
    statuses = Counter(status for record in records for status in record.tables["events"]["status"])
    frames = frames_of({"trial": record.trial, **record.tables} for record in records)
    tasks = frames["tasks"].assign(category=TASKS, survived=frames["tasks"].outcome == "success")
    rows = pd.concat([frames["survival"], tasks], join="inner").astype({"category": str})
    rows["place"] = rows.bundle.astype(str) + " at " + rows.budget.astype(str)
    figures: dict[str, Any] = {}
    overall: dict[str, Any] = {}
    for (place, measure), found in rows.groupby(["place", "category"]):
        shares = by_seed(found, "survived")
        figures.setdefault(str(place), {})[measure] = shares.to_dict()
        overall.setdefault(str(place), {})[measure] = shares.mean()
    views = GateCheck(VIEWS, True, ", ".join(f"{n} {status}" for status, n in statuses.items()))
    return Measured(views, figures, overall, partial(_example, plan, rows))


def _on_sessions(plan: BacktestPlan) -> Measured:
    rows = []
    for trial in plan.manifest.trials():
        if not (done := replay_trial(plan, trial)):
            raise ContextLabError(f"{trial.bundle} changed during the check.")
        place = f"sessions at {window_text(trial.budget)}"
        if done[1].fault:
            raise _BadView(f"{place}, {trial.bundle}, {done[1].fault.status}: {done[1].fault}")
        where = {"place": place, "session": trial.bundle, "folder": str(Path(trial.bundle).parent)}
        rows.append(where | counts_of(*done))
    trials = pd.DataFrame(rows)
    unit = resampled_unit(trials)
    figures: dict[str, Any] = {}
    overall: dict[str, Any] = {}
    for place in trials.place.unique():
        own = trials[trials.place == place]
        if not own.compactions.any():
            raise ContextLabError(f"{place}: none fills the window, so nothing would be checked.")
        sums = own.groupby(unit).sum(numeric_only=True).reset_index()
        for measure, (bad, whole) in SESSION_MEASURES.items():
            if sums[whole].any():
                figures.setdefault(place, {})[measure] = (1 - sums[bad] / sums[whole]).dropna().to_dict()
                overall.setdefault(place, {})[measure] = 1 - sums[bad].sum() / sums[whole].sum()
    views = GateCheck(VIEWS, True, f"{trials.compactions.sum():,} compactions")
    return Measured(views, figures, overall, lambda _, __, at: f". The worst is {sums[unit][at]}")


def _example(plan: RunPlan, rows: pd.DataFrame, place: str, measure: str, seed: int) -> str:
    failed = rows[(rows.place == place) & (rows.category == measure) & (rows.seed == seed) & ~rows.survived]
    for bundle, item, number in failed[["bundle", "item", "round"]].itertuples(index=False):
        text = ItemHistory.of(plan.bundle_of(bundle, seed).bundle.key.item(item)).text
        return f". Seed {seed} fails on {item} in round {number}: {shorten(text, 160, placeholder='…')}"
    return ""


def _against_floors(found: Measured, floors: dict[str, float]) -> Iterator[GateCheck]:
    for measure, floor in floors.items():
        shares = {place: own[measure] for place, own in found.overall.items() if measure in own}
        if not shares:
            raise ContextLabError(f"there is a floor for {measure}, but there are no such items.")
        for place, share in shares.items():
            passed, each = bool(round(share, 9) >= floor), pd.Series(found.figures[place][measure])
            worst = "" if passed else found.example(place, measure, each.idxmin())
            yield GateCheck(
                f"{measure} floor, {place}", passed, f"{share:.1%}; the floor is {floor:.1%}{worst}"
            )


def _against_baseline(found: Measured, saved: Figures) -> Iterator[GateCheck]:
    """Rules may not fall at all. Another measure fails when its whole interval lies below the baseline."""
    # An empty view scores full marks on these, so a policy that keeps more would seem to regress.
    exclusions = {category for category in Category if category.is_exclusion}
    for place, measures in saved.items():
        for measure in (one for one in measures if one not in exclusions):
            now = pd.Series(found.figures[place].get(measure), dtype=float)
            before = pd.Series(measures[measure])
            if now.index.intersection(before.index).empty:  # such as rules that face no compaction any more
                continue
            change = difference(now, before)
            bound = change.value if measure == Category.RULES or change.high is None else change.high
            passed = bound is not None and bound >= 0
            worst = "" if passed else found.example(place, measure, (now - before).idxmin())
            detail = f"{now.mean():.1%}; the baseline has {before.mean():.1%}{worst}"
            yield GateCheck(f"{measure}, {place}", passed, detail)


def _write_junit(path: Path, condition: str, checks: Sequence[GateCheck], broke: bool = False) -> None:
    """A check that did not pass is a failure of the policy, or an error if the check itself `broke`."""
    bad, tag = sum(not check.passed for check in checks), "error" if broke else "failure"
    counts = {"tests": str(len(checks)), "failures": "0", "errors": "0", f"{tag}s": str(bad)}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name="contextlab check")
    for check in checks:
        case = SubElement(suite, "testcase", classname=_xml_text(condition), name=_xml_text(check.name))
        detail = _xml_text(check.detail)
        result = SubElement(case, "system-out") if check.passed else SubElement(case, tag, message=detail)
        result.text = detail
    indent(root)
    write_file(path, tostring(root, "utf-8", xml_declaration=True) + b"\n")


def _xml_text(text: str) -> str:
    """XML has no way to write control characters or the two last code points of the basic plane."""
    return plain(text).translate({0xFFFE: None, 0xFFFF: None})
