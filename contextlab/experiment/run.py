"""`contextlab.run`: plan, resume or start, run, and load."""

import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import fields
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, Literal, overload

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.tokens import token_counter
from contextlab.experiment import runner
from contextlab.experiment.conditions import ConditionSpec
from contextlab.experiment.estimate import Estimate, estimate
from contextlab.experiment.folder import RESULTS, RunFolder, claim_folder
from contextlab.experiment.own_policy import POLICY_PROCESSES
from contextlab.experiment.plan import Plan, make_plan
from contextlab.experiment.records import Trial
from contextlab.experiment.results import Results, load_results
from contextlab.experiment.seats import SeatPlan, Seats
from contextlab.experiment.trial import run_trial

Conditions = ConditionSpec | Iterable[ConditionSpec]
PLAN_OPTIONS = set(signature(make_plan).parameters) - {"conditions", "seats"}
SEAT_OPTIONS = {"model", *(field.name for field in fields(SeatPlan))}


@overload
def run(conditions: Conditions = (), *, dry_run: Literal[False] = False, **options: Any) -> Results: ...
@overload
def run(conditions: Conditions = (), *, dry_run: Literal[True], **options: Any) -> Estimate: ...
def run(
    conditions: Conditions = (),
    *,
    dry_run: bool = False,
    out: str | Path = RESULTS,
    workers: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Results | Estimate:
    """Run the experiment, or resume it, as `contextlab run` does. A condition may also be a function.

    The options are the command's: `bundles` and `budgets` (one or a list), `rounds`, `seeds`, `repeats`,
    `memory`, `split`, `tokenizer`, `host`, `index`, `timeout`, and `model` with the other seats' options.
    """
    for name in options.keys() - PLAN_OPTIONS - SEAT_OPTIONS:
        raise unknown_name("option", name, PLAN_OPTIONS | SEAT_OPTIONS)
    seat_plan = SeatPlan.of(**{name: options.pop(name) for name in SEAT_OPTIONS & options.keys()})
    if scheduler and seat_plan.models:
        raise ContextLabError(
            "a run with a model stays in one process, which holds its cost limit. Drop --scheduler."
        )
    if workers is not None and workers < 1:
        raise ContextLabError(f"workers: expected 1 or more, not {workers}.")
    plan = make_plan(conditions, seats=seat_plan.setup(), **options)
    with closing(POLICY_PROCESSES):
        if dry_run:
            return _estimate(plan, seat_plan, list(plan.manifest.trials()))
        with (
            closing(Seats(seat_plan)) as seats,
            claim_folder(Path(out), plan.manifest, resume=not seat_plan.replay) as folder,
        ):
            _fill(folder, plan, seats, workers, scheduler)
    results = load_results(folder.path)
    if seat_plan.models and (results.tasks.outcome == "error").all():
        causes = ", ".join(results.tasks.cause.unique())
        raise ContextLabError(f"every task failed ({causes}). The same command tries {folder.path} again.")
    return results


def _fill(folder: RunFolder, plan: Plan, seats: Seats, workers: int | None, scheduler: str | None) -> None:
    console = Console(stderr=True, force_jupyter=False, markup=False, highlight=False, soft_wrap=True)
    pending, planned = folder.pending(), plan.manifest.setup.trials_each * len(plan.conditions)
    if folder.index:
        console.print(f"Resuming {folder.path}: {len(pending):,} of {planned:,} trials are left.")
    if seats.paid:
        console.print(str(_estimate(plan, seats.plan, pending)))
    columns = "trials", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # Without a terminal the bar cannot move, and it would leave a stray line in a notebook or a log.
    shown = sys.stderr.isatty()
    with Progress(
        *columns, console=console, transient=True, disable=not shown, redirect_stdout=False
    ) as progress:
        bar = progress.add_task("", total=planned, completed=planned - len(pending))
        appending = threading.Lock()

        def keep(line: bytes) -> None:
            with appending:
                folder.append(line)
            progress.advance(bar)

        try:
            if seats.plan.models:
                runner.with_models(plan, pending, keep, seats)
            elif scheduler:
                runner.on_cluster(plan, pending, keep, scheduler)
            else:
                runner.on_cores(plan, pending, keep, workers)
        except KeyboardInterrupt:
            console.print("Stopped. Finished trials are kept; the same command resumes the run.")
            raise
        finally:
            if seats.plan.models:
                console.print(seats.summary())


def _estimate(plan: Plan, seat_plan: SeatPlan, trials: Sequence[Trial]) -> Estimate:
    """From a rehearsal of the first seed, scaled to the number of trials."""
    sample = [trial for trial in plan.manifest.trials() if trial.seed == trial.repeat == 0]
    rehearsals = [partial(run_trial, plan, trial) for trial in sample]
    counter = token_counter(plan.manifest.setup.tokenizer)
    return estimate(seat_plan, counter, rehearsals, len(trials) / len(sample))
