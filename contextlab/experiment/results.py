"""Choosing the runs that can be compared, and loading them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from contextlab.bundles.bundle import Category
from contextlab.context.budgets import budget_label
from contextlab.context.errors import ContextLabError, check_type
from contextlab.experiment.folder import RESULTS, RunFolder, run_paths
from contextlab.experiment.frames import frames_of
from contextlab.experiment.manifest import BacktestManifest, BacktestSetup, Setup
from contextlab.experiment.records import Status
from contextlab.judging.verdict import Verdict
from contextlab.scoring.tasks import Outcome

Location = str | PathLike[str]
Names = Sequence[str] | None
Runs = dict[str, RunFolder]
"""The run that stands for each condition."""
COUNTS = [
    *("compactions", "name_misses", "line_misses", "rules_lost", "dollars", "refetch_dollars"),
    *("reread_misses", "recall_misses", "gone_misses", "calls", "calls_affected", "names", "lines", "rules"),
    "exhausted",
]
WORDS: dict[tuple[str, str], type[StrEnum]] = {
    ("survival", "category"): Category,
    ("survival", "verdict"): Verdict,
    ("tasks", "outcome"): Outcome,
    ("events", "status"): Status,
}


@dataclass(frozen=True, eq=False, repr=False)
class _Loaded:
    trials: pd.DataFrame
    setup: Any
    conditions: dict[str, dict[str, Any]]
    """Each condition's definition, in the order that they were asked for."""
    folders: dict[str, Path]
    """The run that each condition comes from."""
    missing: int
    """A run's unfinished trials, or the sessions of a backtest that are unfinished or changed during it."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.trials)} trials of {', '.join(self.conditions)}>"


@dataclass(frozen=True, eq=False, repr=False)
class Results(_Loaded):
    """Every frame starts with `bundle, seed, budget, condition, repeat`. docs/running.md has the columns."""

    setup: Setup
    survival: pd.DataFrame
    tasks: pd.DataFrame
    events: pd.DataFrame
    compactions: pd.DataFrame
    classes: pd.DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class BacktestResults(_Loaded):
    """`trials` has the counts of each session, window and condition. docs/backtest.md has the columns."""

    setup: BacktestSetup
    skipped: int
    """Files that could not be read."""
    root: Path
    """The folder that the sessions' names start from."""

    @property
    def summary(self) -> pd.DataFrame:
        """The totals of each condition and window. A condition that failed anywhere has no dollars."""
        rows = self.trials.assign(sessions=1, failed=self.trials.status != Status.OK)
        keys = ["condition", "window"]
        totals = rows.groupby(keys, sort=False)[["sessions", *COUNTS, "failed"]].sum().reset_index()
        totals.insert(6, "calls_unaffected", 1 - totals.calls_affected / totals.calls)
        return totals.assign(dollars=totals.dollars.where(totals.failed == 0))


AnyResults = Results | BacktestResults


def load_results(path: Location | Iterable[Location] = RESULTS) -> AnyResults:
    """The results in a run's folder, a folder of runs, or several of either."""
    runs = select_runs(path)
    manifest = next(iter(runs.values())).manifest
    conditions = {name: run.manifest.conditions[name] for name, run in runs.items()}
    shared = manifest.setup, conditions, {name: run.path for name, run in runs.items()}
    with as_damage(runs.values()):
        if isinstance(manifest, BacktestManifest):
            trials = _backtest_trials(runs, len(manifest.setup.windows))
            missing = len(manifest.setup.sessions) - trials.session.nunique()
            return BacktestResults(trials, *shared, missing, manifest.skipped, manifest.root)
        frames: dict[str, Any] = checked_frames(_records(runs))
    trials, planned = frames.pop("trials"), len(manifest.trials()) // len(manifest.conditions) * len(runs)
    return Results(trials, *shared, planned - len(trials), **frames)


def selected(runs: Sequence[Path] | None, bundles: Names, budgets: Names, conditions: Names) -> AnyResults:
    """The results with just the named bundles, budgets and conditions. Naming none keeps all."""
    results = load_results(runs or ())
    columns = ("bundle", "budget") if isinstance(results, Results) else ("session", "window")
    for column, names in zip((*columns, "condition"), (bundles, budgets, conditions), strict=True):
        if names:
            wanted = [as_stored(column, name, results.trials[column].astype(str).unique()) for name in names]
            frames = {key: frame for key, frame in vars(results).items() if isinstance(frame, pd.DataFrame)}
            kept: dict[str, Any] = {
                key: frame[frame[column].astype(str).isin(wanted)] for key, frame in frames.items()
            }
            results = replace(results, **kept)
    return results


def _backtest_trials(runs: Runs, windows: int) -> pd.DataFrame:
    rows = []
    for record in _records(runs):
        session, _, window, condition, _ = record["trial"]
        if counts := record["counts"]:
            size = int(window) if window.isdigit() else window
            row = [session, str(PurePosixPath(session).parent), size, condition, Status(counts["status"])]
            rows.append([*row, *(counts[column] for column in COUNTS)])
    trials = pd.DataFrame(rows, columns=["session", "folder", "window", "condition", "status", *COUNTS])
    trials = trials.astype({"status": str} | {name: float if "dollars" in name else int for name in COUNTS})
    # Totals can be compared only over the same sessions.
    trials = trials[trials.groupby("session").session.transform("size") == len(runs) * windows]
    if trials.empty:
        raise ContextLabError("no session is finished under every condition. Run the same backtest again.")
    return trials.reset_index(drop=True)


def as_stored(kind: str, name: str, known: Iterable[str]) -> str:
    """The results' own spelling of a bundle, session, budget, window or condition that the user names."""
    names = list(known)
    wanted = budget_label(name, kind) if kind in ("budget", "window") else name
    for spelling in (wanted, Path(wanted).name, Path(wanted).stem):  # as `run` takes it, it may be a file
        if matches := [one for one in names if one.lower() == spelling.lower()]:
            return spelling if spelling in matches else matches[0]
    raise ContextLabError(f"these results have no {kind} {name!r}. They have: {', '.join(names)}.")


def select_runs(path: Location | Iterable[Location]) -> Runs:
    """No path at all means ./results."""
    check_type("results", path, PathLike | Iterable, "a path or a list of paths")
    paths = [path] if isinstance(path, str | PathLike) else list(path) or [RESULTS]
    chosen: Runs = {}
    for runs in (_runs_at(Path(one)) for one in paths):
        for name, run in runs.items():
            first = next(iter(chosen.values()), run)
            if differences := first.manifest.differences(run.manifest):
                raise ContextLabError(
                    f"cannot pair {first.path} with {run.path}: they differ in {'; '.join(differences[:4])}."
                )
            rival = chosen.setdefault(name, run)
            if rival.manifest.conditions[name] != run.manifest.conditions[name]:
                raise ContextLabError(
                    f"{rival.path} and {run.path} define {name!r} differently. Compare them one at a time, "
                    "or give each version a name of its own."
                )
            chosen[name] = max(rival, run, key=lambda run: run.manifest.started)
    return chosen


def _runs_at(path: Path) -> Runs:
    """In a folder of runs: the newest run of each condition that shares the newest run's set-up."""
    folder = path.parent if path.is_file() else path
    runs = map(RunFolder.read, run_paths(folder, ".") or run_paths(folder))
    chosen: Runs = {}
    for run in sorted(runs, key=lambda run: run.manifest.started, reverse=True):
        newest = next(iter(chosen.values()), run)
        wanted = [name for name in run.manifest.conditions if name not in chosen]
        if wanted and not newest.manifest.differences(run.manifest):
            recorded = {trial.condition for trial in run.index}
            chosen |= {name: run for name in wanted if name in recorded}
    if not chosen:
        raise ContextLabError(f"no results in {path}. `contextlab run` or `contextlab backtest` makes some.")
    return chosen


def checked_frames(records: Iterable[dict[str, Any]]) -> dict[str, pd.DataFrame]:
    """A word that this release does not know would drop out of every rate unnoticed."""
    frames = frames_of(records)
    if frames["trials"].empty:
        raise ValueError("none belongs to the manifest's plan")
    for (table, column), kind in WORDS.items():
        for word in frames[table][column].cat.categories:
            kind(word)
    return frames


@contextmanager
def as_damage(runs: Iterable[RunFolder]) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, IndexError, OverflowError) as error:
        places, cause = ", ".join({str(run.path): None for run in runs}), str(error).partition("\n")[0]
        raise ContextLabError(
            f"{places}: a trial record is damaged, or from a later release ({cause}). Run it again."
        ) from None


def _records(runs: Runs) -> Iterator[dict[str, Any]]:
    """In the plan's order, which does not depend on when each trial finished."""
    for name, run in runs.items():
        trials = (trial for trial in run.manifest.trials() if trial.condition == name)
        yield from run.records(trial for trial in trials if trial in run.index)
