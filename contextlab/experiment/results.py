"""Choosing the runs that can be compared, and loading them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from contextlab.bundles.bundle import Category
from contextlab.context.errors import ContextLabError
from contextlab.experiment.folder import MANIFEST, RESULTS, RunFolder, run_paths
from contextlab.experiment.frames import frames_of
from contextlab.experiment.manifest import Setup
from contextlab.experiment.plan import budget_label
from contextlab.experiment.records import Status
from contextlab.judging.verdict import Verdict
from contextlab.scoring.tasks import Outcome

Location = str | PathLike[str]
WORDS: dict[tuple[str, str], type[StrEnum]] = {
    ("survival", "category"): Category,
    ("survival", "verdict"): Verdict,
    ("tasks", "outcome"): Outcome,
    ("events", "status"): Status,
}


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Every frame starts with `bundle, seed, budget, condition, repeat`. docs/running.md has the columns."""

    survival: pd.DataFrame
    tasks: pd.DataFrame
    events: pd.DataFrame
    compactions: pd.DataFrame
    classes: pd.DataFrame
    trials: pd.DataFrame
    setup: Setup
    conditions: dict[str, dict[str, Any]]
    """Each condition's definition, in the order that they were asked for."""
    folders: dict[str, Path]
    """The run that each condition comes from."""
    missing: int
    """Trials that were planned and have no record, because a run is unfinished."""

    def __repr__(self) -> str:
        return f"<Results: {len(self.trials)} trials of {', '.join(self.conditions)}>"


def load_results(path: Location | Iterable[Location] = RESULTS) -> Results:
    """The results in a run's folder, a folder of runs, or several of either."""
    runs = select_runs(path)
    with as_damage(runs.values()):
        frames = checked_frames(_records(runs))
    setup = next(iter(runs.values())).manifest.setup
    return Results(
        **frames,
        setup=setup,
        conditions={name: run.manifest.conditions[name] for name, run in runs.items()},
        folders={name: run.path for name, run in runs.items()},
        missing=setup.trials_each * len(runs) - len(frames["trials"]),
    )


def as_stored(kind: str, name: str, known: Iterable[str]) -> str:
    """The results' own spelling of a bundle, budget or condition that the user names."""
    names = list(known)
    wanted = budget_label(name) if kind == "budget" else name
    for spelling in (wanted, Path(wanted).name, Path(wanted).stem):  # as `run` takes it, it may be a file
        if matches := [one for one in names if one.lower() == spelling.lower()]:
            return spelling if spelling in matches else matches[0]
    raise ContextLabError(f"these results have no {kind} {name!r}. They have: {', '.join(names)}.")


def select_runs(path: Location | Iterable[Location]) -> dict[str, RunFolder]:
    """The run that stands for each condition. No path at all means ./results."""
    paths = [path] if isinstance(path, str | PathLike) else list(path) or [RESULTS]
    chosen: dict[str, RunFolder] = {}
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


def _runs_at(path: Path) -> dict[str, RunFolder]:
    """In a folder of runs: the newest run of each condition that shares the newest run's set-up."""
    folder = path.parent if path.is_file() else path
    paths = [folder] if (folder / MANIFEST).exists() else run_paths(folder)
    chosen: dict[str, RunFolder] = {}
    for run in sorted(map(RunFolder.read, paths), key=lambda run: run.manifest.started, reverse=True):
        newest = next(iter(chosen.values()), run)
        wanted = [name for name in run.manifest.conditions if name not in chosen]
        if wanted and not newest.manifest.differences(run.manifest):
            recorded = {trial.condition for trial in run.index}
            chosen |= {name: run for name in wanted if name in recorded}
    if not chosen:
        raise ContextLabError(f"no results in {path}. `contextlab run` makes some.")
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


def _records(runs: dict[str, RunFolder]) -> Iterator[dict[str, Any]]:
    """In the plan's order, which does not depend on when each trial finished."""
    for name, run in runs.items():
        trials = (trial for trial in run.manifest.trials() if trial.condition == name)
        yield from run.records(trial for trial in trials if trial in run.index)
