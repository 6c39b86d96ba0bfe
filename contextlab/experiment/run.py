"""`contextlab.run`: plan, resume or start, run, and load."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import fields
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, cast

from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.tokens import token_counter
from contextlab.experiment.conditions import ConditionSpec
from contextlab.experiment.estimate import CostEstimate, estimate
from contextlab.experiment.folder import RESULTS, say
from contextlab.experiment.guard import POLICY_PROCESSES
from contextlab.experiment.plan import RunPlan, make_plan
from contextlab.experiment.records import Trial
from contextlab.experiment.results import Results, load_results
from contextlab.experiment.roles import ModelOptions, Models
from contextlab.experiment.runner import Keep, in_threads, launcher, run_trials
from contextlab.experiment.trial import checked_trial

PLAN_OPTIONS = set(signature(make_plan).parameters) - {"conditions", "roles"}
MODEL_OPTIONS = {"model", *(field.name for field in fields(ModelOptions))}


def run(
    conditions: ConditionSpec | Iterable[ConditionSpec] = (),
    *,
    dry_run: bool = False,
    out: str | Path = RESULTS,
    workers: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Results | CostEstimate:
    """Run the experiment, or resume it, as `contextlab run` does. A condition may also be a function.

    The options are the command's: `bundles` and `budgets` (one or a list), `rounds`, `seeds`, `repeats`,
    `memory`, `split`, `tokenizer`, `host`, `index`, `timeout`, and `model` with the other options for models.
    """
    for name in options.keys() - PLAN_OPTIONS - MODEL_OPTIONS:
        raise unknown_name("option", name, PLAN_OPTIONS | MODEL_OPTIONS)
    wanted = ModelOptions.of(**{name: options.pop(name) for name in MODEL_OPTIONS & options.keys()})
    if scheduler and wanted.endpoints:
        raise ContextLabError(
            "a run with a model stays in one process, which holds its cost limit. Drop --scheduler."
        )
    plan = make_plan(conditions, roles=wanted.setup(), **options)
    offline = launcher(lambda trial: checked_trial(plan, trial).line(), workers, scheduler)
    if dry_run:
        with closing(POLICY_PROCESSES):
            return estimate(plan, wanted, len(plan.manifest.trials()))
    if not wanted.endpoints:
        return cast(Results, load_results(run_trials(plan.manifest, Path(out), offline)))
    models = Models(wanted)
    with closing(models.caller):
        folder = run_trials(plan.manifest, Path(out), partial(_with_models, plan, models), not wanted.replay)
    results = cast(Results, load_results(folder))
    if (results.tasks.outcome == "error").all():
        causes = ", ".join(results.tasks.cause.unique())
        raise ContextLabError(f"every task failed ({causes}). The same command tries {folder} again.")
    return results


def _with_models(plan: RunPlan, models: Models, trials: Sequence[Trial], keep: Keep) -> None:
    """In one process, because the limits on cost, concurrency and failures are the whole run's."""

    def work(trial: Trial) -> None:
        roles = models.for_trial(token_counter(plan.manifest.setup.tokenizer), trial.repeat)
        keep(checked_trial(plan, trial, roles).line())

    if models.paid:
        say(str(estimate(plan, models.options, len(trials))))
    try:
        in_threads(work, trials, models.options.concurrency, models.caller.close)
    finally:
        say(models.summary())
