"""The gate: whether a policy gives valid views, meets its floors, and holds its own earlier figures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any, NamedTuple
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
from contextlab.reports.statistics import MIN_SEEDS, difference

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


class GateCheck(NamedTuple):
    name: str
    passed: bool
    detail: str


class Share(NamedTuple):
    """One measure in one seed, folder or session."""

    place: str
    measure: str
    seed: int
    share: float
    weight: int
    example: str
    """Of what went wrong there."""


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
        {"check": name, "result": "pass" if ok else "FAIL", "detail": detail} for name, ok, detail in checks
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
    measures = [*SESSION_MEASURES] if sessions else [*Category, TASKS]
    least = dict(_floor(text, measures) for text in floors or ())
    paired, hashes = bool(baseline or save_baseline), {}
    plan: RunPlan | BacktestPlan
    if sessions:
        windows = options.pop("budgets", None) or DEFAULT_WINDOWS[0]
        plan = plan_backtest(sessions, condition, windows, **options)
    else:
        plan = make_plan(condition, **options)
        hashes = _bundle_hashes(plan) if paired else {}
    setup = plan.manifest.setup.model_dump(mode="json")
    saved = _read_baseline(baseline, setup, hashes) if baseline else {}
    try:
        with closing(POLICY_PROCESSES):
            detail, shares = _on_bundles(plan) if isinstance(plan, RunPlan) else _on_sessions(plan)
    except _BadView as bad:
        return [GateCheck(VIEWS, False, str(bad))]
    found = pd.DataFrame(shares).set_index("seed")
    if not paired:
        least = {
            measure: DEFAULT_FLOOR for measure in ("rules", "calls") if measure in set(found.measure)
        } | least
    if not (paired or least):
        raise ContextLabError("the bundle has no rules, so nothing would be checked. Give a --floor.")
    checks = [
        GateCheck(VIEWS, True, detail),
        *_against_floors(found, least),
        *_against_baseline(found, saved),
    ]
    if save_baseline and all(check.passed for check in checks):
        figures: Figures = {}
        for one in shares:
            figures.setdefault(one.place, {}).setdefault(one.measure, {})[one.seed] = one.share
        conditions = plan.manifest.conditions
        document = SavedFigures(setup=setup, conditions=conditions, bundle_hashes=hashes, figures=figures)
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


def _on_bundles(plan: RunPlan) -> tuple[str, list[Share]]:
    """Tasks count as one more category of survival."""
    shares, statuses = [], Counter[str]()
    for trial in plan.manifest.trials():
        tables, place = checked_trial(plan, trial).tables, f"{trial.bundle} at {trial.budget}"
        if fault := fault_in(tables["events"]):
            raise _BadView(f"{place}, seed {trial.seed}, {fault}")
        statuses.update(tables["events"]["status"])
        frames = frames_of([{"trial": trial, **tables}])
        tasks = frames["tasks"].assign(category=TASKS, survived=frames["tasks"].outcome == "success")
        for measure, own in pd.concat([frames["survival"], tasks], join="inner").groupby("category"):
            example = ""
            for item, number in own.loc[~own.survived, ["item", "round"]].head(1).itertuples(index=False):
                planted = plan.bundle_of(trial.bundle, trial.seed).bundle.key.item(item)
                text = shorten(ItemHistory.of(planted).text, 160, placeholder="…")
                example = f". Seed {trial.seed} fails on {item} in round {number}: {text}"
            shares.append(Share(place, str(measure), trial.seed, own.survived.mean(), 1, example))
    return ", ".join(f"{count} {status}" for status, count in statuses.items()), shares


def _on_sessions(plan: BacktestPlan) -> tuple[str, list[Share]]:
    rows = []
    for trial in plan.manifest.trials():
        if not (done := replay_trial(plan, trial)):
            raise ContextLabError(f"{trial.bundle} changed during the check.")
        place = f"sessions at {window_text(trial.budget)}"
        if done[1].fault:
            raise _BadView(f"{place}, {trial.bundle}, {done[1].fault.status}: {done[1].fault}")
        where = {"place": place, "session": trial.bundle, "folder": str(Path(trial.bundle).parent)}
        rows.append(where | counts_of(*done))
    trials, shares = pd.DataFrame(rows), []
    for name, own in trials.groupby("place", sort=False):
        if not own.compactions.any():
            raise ContextLabError(f"{name}: none fills the window, so nothing would be checked.")
        sums = own.groupby(resampled_unit(trials)).sum(numeric_only=True)
        shares += [
            Share(str(name), measure, at, 1 - row[bad] / row[whole], row[whole], f". The worst is {unit}")
            for measure, (bad, whole) in SESSION_MEASURES.items()
            for at, (unit, row) in enumerate(sums.iterrows())
            if row[whole]
        ]
    return f"{trials.compactions.sum():,} compactions", shares


def _against_floors(found: pd.DataFrame, floors: dict[str, float]) -> Iterator[GateCheck]:
    for measure, floor in floors.items():
        if measure not in set(found.measure):
            raise ContextLabError(f"there is a floor for {measure}, but there are no such items.")
        for place, own in found[found.measure == measure].groupby("place", sort=False):
            share = (own.share * own.weight).sum() / own.weight.sum()
            passed, detail = bool(round(share, 9) >= floor), f"{share:.1%}; the floor is {floor:.1%}"
            worst = "" if passed else own.example.iloc[own.share.argmin()]
            yield GateCheck(f"{measure} floor, {place}", passed, detail + worst)


def _against_baseline(found: pd.DataFrame, saved: Figures) -> Iterator[GateCheck]:
    """Rules may not fall at all. Another measure fails when its whole interval lies below the baseline."""
    # An empty view scores full marks on these, so a policy that keeps more would seem to regress.
    exclusions = {category for category in Category if category.is_exclusion}
    for place, measures in saved.items():
        for measure in (one for one in measures if one not in exclusions):
            now = found[(found.place == place) & (found.measure == measure)]
            before = pd.Series(measures[measure])
            change = difference(now.share, before)
            if change.value is not None:  # rules may face no compaction any more
                passed = (change.value if measure == "rules" or change.high is None else change.high) >= 0
                worst = "" if passed else now.example.iloc[(now.share - before.reindex(now.index)).argmin()]
                detail = f"{now.share.mean():.1%}; the baseline has {before.mean():.1%}{worst}"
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
