"""Results reduced to one number a seed, which is what every table and plot is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from contextlab.bundles.bundle import Category
from contextlab.experiment.records import Status
from contextlab.experiment.results import Results, as_stored
from contextlab.reports.statistics import Estimate, by_seed, difference, mean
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
        wide = by_seed(frame, column, [*SETTING, *by]).dropna().unstack("seed").reindex(columns=range(seeds))
        self._rows = dict(zip(wide.index, wide.to_numpy(dtype=float), strict=True))
        self._measured = {(bundle, *further) for bundle, _, _, *further in self._rows}
        self._nothing = np.full(seeds, np.nan)
        if column in ("survived", "verbatim"):  # where the oracle lost something, it is no upper bound
            self._rows = {key: row for key, row in self._rows.items() if key[2] != ORACLE or mean(row) == 1}

    def __call__(self, scope: Scope, condition: str, *further: object) -> NDArray[np.float64]:
        """NaN for a seed that one of the bundles lacks, so that no condition gets an easier mix of them."""
        rows = [
            self._rows.get((bundle, scope.budget, condition, *further), self._nothing)
            for bundle in scope.bundles
            if (bundle, *further) in self._measured
        ]
        return sum(rows[1:], rows[0]) / len(rows) if rows else self._nothing


class Measures:
    """`measures("success", scope, "typed")` gives each seed's mean of a column of one of the frames here."""

    def __init__(self, results: Results) -> None:
        self.results, self.roles, self.seeds = results, results.setup.roles, results.setup.seeds
        trials, tasks, events, survival = results.trials, results.tasks, results.events, results.survival
        self.bundles = [name for name in results.setup.bundles if (trials.bundle == name).any()]
        self.budgets = list(events.groupby("budget", observed=True).budget_tokens.mean().sort_values().index)
        self.conditions = [name for name in results.conditions if (trials.condition == name).any()]
        self.policies = {name: results.conditions[name].get("policy") for name in self.conditions}
        self.contenders = [name for name, policy in self.policies.items() if policy not in BOUNDS]
        self.rivals = [name for name in self.contenders if self.policies[name] != TYPED]
        self.stores = [name for name in self.conditions if results.conditions[name].get("store")]
        self.settings = [Scope((bundle,), budget) for bundle in self.bundles for budget in self.budgets]
        self.pooled = [Scope(tuple(self.bundles), budget) for budget in self.budgets]

        # An item counts in the round that needs it. Later, a policy is right to let it go.
        self.when_due = survival[survival["round"] == survival.due]
        self.rounds = events.assign(
            over_budget=events.tokens_before > events.budget_tokens,
            view_tokens=events.tokens_after.where(events.status.isin([one for one in Status if one.scored])),
        )
        # A provider's error is no answer, but a policy that breaks has failed its tasks.
        self.tasks = tasks.assign(error=tasks.outcome == Outcome.ERROR)
        scored = tasks[~self.tasks.error | tasks.cause.isin(POLICY_FAULTS)]
        passed = scored.outcome == Outcome.SUCCESS
        self._scored = scored.assign(
            **{one.value: scored.outcome == one for one in Outcome if one is not Outcome.ERROR},
            failed=~passed,
            from_view=passed & (scored.fetches == 0),
            after_fetch=passed & (scored.fetches > 0),
            unprompted_failed=(~passed).astype(float).where(scored.unprompted),
        )
        self._categories = set(self.when_due.groupby(["bundle", "category"], observed=True).size().index)
        self._measure = cache(self._new_measure)

    def __call__(self, column: str, scope: Scope, condition: str, **only: str) -> NDArray[np.float64]:
        return self._measure(column, *only)(scope, condition, *only.values())

    def mean(self, column: str, scope: Scope, condition: str, **only: str) -> float | None:
        return mean(self(column, scope, condition, **only))

    def lead(self, column: str, scope: Scope, ahead: str, behind: str, **only: str) -> Estimate:
        return difference(self(column, scope, ahead, **only), self(column, scope, behind, **only))

    def _new_measure(self, column: str, *by: str) -> Measure:
        frame = next(one for one in (self._scored, self.tasks, self.rounds, self.when_due) if column in one)
        return Measure(frame, column, self.seeds, by)

    def scope(self, budget: str | None = None) -> Scope:
        """Every bundle at one budget, which by default is the tightest."""
        return Scope(tuple(self.bundles), as_stored("budget", str(budget or self.budgets[0]), self.budgets))

    def on_tasks(self, scope: Scope) -> list[str]:
        """The conditions to show. The oracle is one if it had all the evidence and nothing did better."""
        lacked = self.mean("destroyed", scope, ORACLE) or self.mean("guessed", scope, ORACLE)
        beaten = any(
            (mean(1 - self(column, scope, name)) or 0) > (mean(1 - self(column, scope, ORACLE)) or 0)
            for column in ("failed", "unprompted_failed")
            for name in self.conditions
        )
        return [name for name in self.conditions if name != ORACLE or not (lacked or beaten)]

    def kept(self, scope: Scope) -> list[str]:
        return [name for name in self.categories(scope) if name in KEPT]

    def categories(self, scope: Scope) -> list[str]:
        known = self._categories
        return [one.value for one in Category if any((bundle, one) in known for bundle in scope.bundles)]
