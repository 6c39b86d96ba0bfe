"""`contextlab.run`: plan, resume or start, run, and load."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import fields
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, Literal, overload

from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.tokens import token_counter
from contextlab.experiment.code_version import same_code
from contextlab.experiment.conditions import ConditionSpec
from contextlab.experiment.estimate import Estimate, estimate
from contextlab.experiment.folder import RESULTS, claim_folder, say
from contextlab.experiment.own_policy import POLICY_PROCESSES
from contextlab.experiment.plan import Plan, make_plan
from contextlab.experiment.records import Trial
from contextlab.experiment.results import Results, load_run
from contextlab.experiment.runner import Keep, fill, in_threads, launcher
from contextlab.experiment.seats import SeatPlan, Seats
from contextlab.experiment.trial import OFFLINE, run_trial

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
    plan = make_plan(conditions, seats=seat_plan.setup(), **options)
    offline = launcher(partial(_record, plan), workers, scheduler)
    with closing(POLICY_PROCESSES):
        if dry_run:
            return _estimate(plan, seat_plan, list(plan.manifest.trials()))
        with (
            closing(Seats(seat_plan)) as seats,
            claim_folder(Path(out), plan.manifest, resume=not seat_plan.replay) as folder,
        ):
            fill(folder, partial(_with_models, plan, seats) if seat_plan.models else offline)
    results = load_run(folder.path)
    if seat_plan.models and (results.tasks.outcome == "error").all():
        causes = ", ".join(results.tasks.cause.unique())
        raise ContextLabError(f"every task failed ({causes}). The same command tries {folder.path} again.")
    return results


def _record(plan: Plan, trial: Trial, seats: Seats = OFFLINE) -> bytes:
    with same_code(plan.manifest.code_hash, plan.own_files):
        return run_trial(plan, trial, seats).line()


def _with_models(plan: Plan, seats: Seats, trials: Sequence[Trial], keep: Keep) -> None:
    """In one process, because the limits on cost, concurrency and failures are the whole run's."""
    if seats.paid:
        say(str(_estimate(plan, seats.plan, trials)))
    try:
        in_threads(lambda one: keep(_record(plan, one, seats)), trials, seats.plan.concurrency, seats.close)
    finally:
        say(seats.summary())


def _estimate(plan: Plan, seat_plan: SeatPlan, trials: Sequence[Trial]) -> Estimate:
    """From a rehearsal of the first seed, scaled to the number of trials."""
    sample = [trial for trial in plan.manifest.trials() if trial.seed == trial.repeat == 0]
    rehearsals = [partial(run_trial, plan, trial) for trial in sample]
    counter = token_counter(plan.manifest.setup.tokenizer)
    return estimate(seat_plan, counter, rehearsals, len(trials) / len(sample))
