"""The losses that are most worth a look."""

import shlex
from dataclasses import dataclass

from contextlab.bundles.bundle import Category
from contextlab.experiment.records import Trial
from contextlab.reports.measures import TYPED, Measures
from contextlab.reports.wording import counted
from contextlab.scoring.tasks import Outcome

LOSSES = [Outcome.DESTROYED, Outcome.UNRECOVERED, Outcome.UNUSED]
GRAVEST_FIRST = [*LOSSES, Outcome.ERROR, Outcome.GUESSED, Outcome.SUCCESS]


@dataclass(frozen=True)
class Loss:
    trial: Trial
    item: str
    category: str
    outcome: str
    count: int
    """The condition's tasks that ended this way in this category."""

    def __str__(self) -> str:
        tasks = counted(self.count, "task")
        return f"{self.trial.condition}: {tasks} on {self.category} ended as {self.outcome}"


def gravity(outcome: str, category: str) -> tuple[int, int]:
    """Sorts the gravest first: by how the task failed, then by category, with rules leading."""
    return GRAVEST_FIRST.index(Outcome(outcome)), list(Category).index(Category(category))


def worst_losses(measures: Measures, most: int) -> list[Loss]:
    """The gravest failed task of the `most` worst conditions, and of typed retention wherever it ranks."""
    tasks = measures.results.tasks
    conditions = [name for name in measures.contenders if measures.policy(name) != "random"]
    failed = tasks[tasks.outcome.isin(LOSSES) & tasks.condition.isin(conditions)]
    groups = failed.groupby(["condition", "outcome", "category"], observed=True)
    examples = failed.assign(count=groups.item.transform("size"))[groups.cumcount() == 0].to_dict("records")
    worst: dict[str, Loss] = {}
    for row in sorted(examples, key=lambda row: (gravity(row["outcome"], row["category"]), -row["count"])):
        trial = Trial(*(row[key] for key in Trial._fields))
        worst.setdefault(
            trial.condition, Loss(trial, row["item"], row["category"], row["outcome"], row["count"])
        )
    return [loss for at, (name, loss) in enumerate(worst.items()) if at < most or name == TYPED]


def explain_command(measures: Measures, loss: Loss) -> str:
    trial, setup = loss.trial, measures.results.setup
    words = ["contextlab", "explain", str(measures.results.folders[trial.condition])]
    words += ["--condition", trial.condition, "--seed", str(trial.seed), "--item", loss.item]
    words += ["--bundle", trial.bundle] * (len(setup.bundles) > 1)
    words += ["--budget", trial.budget] * (len(setup.budgets) > 1)
    words += ["--repeat", str(trial.repeat)] * (trial.repeat > 0)
    return shlex.join(words)
