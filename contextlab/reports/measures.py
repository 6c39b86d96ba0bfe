"""Results reduced to one number a seed, which is what every table and plot is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from contextlab.bundles.bundle import Category
from contextlab.experiment.records import Status
from contextlab.experiment.results import Results, as_stored
from contextlab.reports.statistics import by_seed, mean
from contextlab.scoring.tasks import Outcome

TYPED = "typed"
TYPED_NO_STORE = "typed-no-recall"
TRUNCATION = "truncation"
ORACLE = "oracle"
SETTING = ["bundle", "budget", "condition"]
KEPT = [category.value for category in Category if not category.is_exclusion]
POLICY_FAULTS = [status.value for status in Status if not status.scored and status is not Status.MODEL_ERROR]
BOUNDS = ("raw", ORACLE, "empty")
"""Policies that frame the others, and that nobody could ship."""


@dataclass(frozen=True)
class Scope:
    """One budget, on one bundle or on several that weigh the same."""

    bundles: tuple[str, ...]
    budget: str

    @property
    def row(self) -> dict[str, str]:
        return {"bundle": self.bundles[0] if len(self.bundles) == 1 else "all", "budget": self.budget}

    @property
    def where(self) -> str:
        return self.bundles[0] if len(self.bundles) == 1 else f"{len(self.bundles)} bundles"

    def __str__(self) -> str:
        return f"{self.where} at {self.budget}"


class Measure:
    """The mean of one column in each seed, by bundle, budget, condition and any further columns."""

    def __init__(self, frame: pd.DataFrame, column: str, seeds: int, by: Sequence[str] = ()) -> None:
        wide = by_seed(frame, column, [*SETTING, *by]).unstack("seed").reindex(columns=range(seeds))
        self._rows = dict(zip(wide.index, wide.to_numpy(dtype=float), strict=True))
        self._measured = {(bundle, *further) for bundle, _, _, *further in self._rows}
        self._nothing = np.full(seeds, np.nan)

    def where_oracle_is_whole(self) -> "Measure":
        """Without the figures in which the oracle lost something, since it is no upper bound there."""
        self._rows = {key: row for key, row in self._rows.items() if key[2] != ORACLE or mean(row) == 1}
        return self

    def __call__(self, scope: Scope, condition: str, *further: object) -> NDArray[np.float64]:
        """NaN for a seed that one of the bundles lacks, so that no condition gets an easier mix of them."""
        rows = [
            self._rows.get((bundle, scope.budget, condition, *further), self._nothing)
            for bundle in scope.bundles
            if (bundle, *further) in self._measured
        ]
        return sum(rows[1:], rows[0]) / len(rows) if rows else self._nothing


class Measures:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.roles = results.setup.roles
        self.bundles = _present(results.trials, "bundle", list(results.setup.bundles))
        self.budgets = list(
            results.events.groupby("budget", observed=True).budget_tokens.mean().sort_values().index
        )
        self.conditions = _present(results.trials, "condition", list(results.conditions))
        self.contenders = [name for name in self.conditions if self.policy(name) not in BOUNDS]
        self.rivals = [name for name in self.contenders if self.policy(name) != TYPED]
        self.stores = [name for name in self.conditions if results.conditions[name].get("store")]

    def policy(self, condition: str) -> object:
        return self.results.conditions[condition].get("policy")

    def measure(self, frame: pd.DataFrame, column: str, by: Sequence[str] = ()) -> Measure:
        return Measure(frame, column, self.results.setup.seeds, by)

    @property
    def settings(self) -> list[Scope]:
        return [Scope((bundle,), budget) for bundle in self.bundles for budget in self.budgets]

    @property
    def pooled(self) -> list[Scope]:
        return [self.scope(budget) for budget in self.budgets]

    def scope(self, budget: str | None = None) -> Scope:
        """Every bundle at one budget, which by default is the tightest."""
        return Scope(tuple(self.bundles), as_stored("budget", str(budget or self.budgets[0]), self.budgets))

    def on_tasks(self, scope: Scope) -> list[str]:
        """The conditions to show. The oracle is one if it had all the evidence and nothing did better."""
        lacked = mean(sum(self.outcomes[one](scope, ORACLE) for one in (Outcome.DESTROYED, Outcome.GUESSED)))
        beaten = any(
            (mean(measure(scope, name)) or 0) > (mean(measure(scope, ORACLE)) or 0)
            for measure in (self.success, self.unprompted_success)
            for name in self.conditions
        )
        return [name for name in self.conditions if name != ORACLE or not (lacked or beaten)]

    def kept(self, scope: Scope) -> list[str]:
        return [name for name in self.categories(scope) if name in KEPT]

    def categories(self, scope: Scope) -> list[str]:
        known = self._categories
        return [one.value for one in Category if any((bundle, one) in known for bundle in scope.bundles)]

    @cached_property
    def _categories(self) -> set[tuple[str, str]]:
        return set(self.when_due.groupby(["bundle", "category"], observed=True).size().index)

    @cached_property
    def when_due(self) -> pd.DataFrame:
        """Each item in the round that needs it. Later, a policy is right to let it go."""
        survival = self.results.survival
        return survival[survival["round"] == survival.due]

    @cached_property
    def scored(self) -> pd.DataFrame:
        """A provider's error is no answer, but a policy that breaks has failed its tasks."""
        tasks = self.results.tasks
        tasks = tasks[(tasks.outcome != Outcome.ERROR) | tasks.cause.isin(POLICY_FAULTS)]
        return tasks.assign(**{outcome.value: tasks.outcome == outcome for outcome in Outcome})

    @cached_property
    def survived(self) -> Measure:
        return self.measure(self.when_due, "survived", ["category"]).where_oracle_is_whole()

    @cached_property
    def verbatim(self) -> Measure:
        return self.measure(self.when_due, "verbatim", ["category"]).where_oracle_is_whole()

    @cached_property
    def truncated(self) -> Measure:
        """Survival under truncation in every round, by class and by whether the item is recent."""
        survival, trial = self.results.survival, ["bundle", "seed", "budget"]
        rows = survival[(survival.condition == TRUNCATION) & survival.category.isin(KEPT)]
        rows = rows.join(self.results.events.groupby(trial, observed=True).budget_tokens.first(), on=trial)
        rows = rows.assign(recent=rows.distance < rows.budget_tokens)
        return self.measure(rows, "survived", ["retention_class", "recent"])

    @cached_property
    def outcomes(self) -> dict[Outcome, Measure]:
        return {outcome: self.measure(self.scored, outcome.value) for outcome in Outcome}

    @property
    def success(self) -> Measure:
        return self.outcomes[Outcome.SUCCESS]

    @cached_property
    def success_after_fetch(self) -> Measure:
        return self.measure(self.scored.assign(late=self.scored.success & (self.scored.fetches > 0)), "late")

    def success_split(self, scope: Scope, condition: str) -> dict[str, float | None]:
        after_fetch = self.success_after_fetch(scope, condition)
        return {
            "from_view": mean(self.success(scope, condition) - after_fetch),
            "after_fetch": mean(after_fetch),
        }

    @cached_property
    def unprompted_success(self) -> Measure:
        return self.measure(self.scored[self.scored.unprompted], Outcome.SUCCESS.value)

    @cached_property
    def success_by_category(self) -> Measure:
        return self.measure(self.scored, Outcome.SUCCESS.value, ["category"])

    @cached_property
    def errors(self) -> Measure:
        """The share of all tasks that ended in an error of either kind."""
        tasks = self.results.tasks
        return self.measure(tasks.assign(error=tasks.outcome == Outcome.ERROR), "error")

    @cached_property
    def error_counts(self) -> dict[Any, int]:
        tasks = self.results.tasks
        return tasks[tasks.outcome == Outcome.ERROR].groupby(SETTING, observed=True).size().to_dict()

    @cached_property
    def budget_tokens(self) -> Measure:
        return self.measure(self.results.events, "budget_tokens")

    @cached_property
    def over_budget(self) -> Measure:
        """The share of rounds that had something to reduce."""
        events = self.results.events
        return self.measure(events.assign(over=events.tokens_before > events.budget_tokens), "over")

    @cached_property
    def views(self) -> pd.DataFrame:
        events = self.results.events
        return events[events.status.isin([status.value for status in Status if status.scored])]

    @cached_property
    def view_tokens(self) -> Measure:
        return self.measure(self.views, "tokens_after")

    @cached_property
    def fetched_tokens(self) -> Measure:
        return self.measure(self.scored, "fetched_tokens")


def _present(frame: pd.DataFrame, column: str, order: Sequence[str]) -> list[str]:
    present = set(frame[column].unique())
    return [name for name in order if name in present]
