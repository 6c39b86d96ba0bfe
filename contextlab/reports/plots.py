"""Plots of results, as matplotlib figures. Bundles weigh the same; `budget` defaults to the tightest."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from contextlab.experiment.results import Results
from contextlab.reports.measures import KEPT, SETTING, Measures
from contextlab.reports.statistics import Estimate, estimate, mean
from contextlab.reports.style import label, literal, look, new_figure
from contextlab.reports.wording import percent
from contextlab.scoring.tasks import Outcome

PANELS_ACROSS = 4
OUTCOME_COLOURS = {
    Outcome.SUCCESS: "#2166AC",
    Outcome.GUESSED: "#92C5DE",
    Outcome.UNUSED: "#FDDBC7",
    Outcome.UNRECOVERED: "#E8896B",
    Outcome.DESTROYED: "#8C1425",
    Outcome.ERROR: "#BBBBBB",
}


def survival_curves(results: Results, budget: str | None = None) -> Figure:
    """Survival in meaning by category, of one fixed cohort, against the compactions that it has faced."""
    measures = Measures(results)
    scope = measures.scope(budget)
    cohort = fixed_cohort(results)
    survived = measures.measure(cohort, "survived", ["category", "compactions"])
    figure, panels = _panels(measures, f"Survival of the earliest items: {scope}", measures.kept(scope))
    for category, axes in panels.items():
        steps = sorted(cohort.compactions[cohort.category == category].unique())
        for name in measures.conditions:
            _curve(axes, name, steps, [estimate(survived(scope, name, category, step)) for step in steps])
        axes.set(xlabel="compactions faced", xlim=(0.7, results.setup.rounds + 0.3))
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    return figure


def fixed_cohort(results: Results) -> pd.DataFrame:
    """The survival rows of each category's earliest items, for as long as all of them are scored."""
    rows = results.survival[results.survival.category.isin(KEPT)]
    group = ["bundle", "seed", "category"]
    rows = rows[rows.planted == rows.groupby(group, observed=True).planted.transform("min")]
    last = rows.groupby([*group, "item"], observed=True).compactions.transform("max")
    horizon = last.groupby(rows.category, observed=True).transform("min")
    # A trial that broke off leaves altogether, or a curve would change its cohort half way.
    reached = rows.groupby([*SETTING, "seed", "repeat", "item"], observed=True).compactions.transform("max")
    return rows[(rows.compactions <= horizon) & (reached >= horizon)]


def budget_curves(results: Results) -> Figure:
    """Survival in meaning when needed by category, and task success, against the budget."""
    measures = Measures(results)
    scopes = measures.pooled
    title = f"Survival when needed, and tasks passed: {scopes[0].where}"
    figure, panels = _panels(measures, title, [*measures.kept(scopes[0]), "tasks passed"])
    offsets = np.linspace(-0.1, 0.1, len(measures.conditions) + 2)[1:-1] * (4 if len(scopes) == 1 else 1)
    for category, axes in panels.items():
        for name, offset in zip(measures.conditions, offsets, strict=True):
            values = [
                measures.survived(scope, name, category)
                if category in KEPT
                else measures.success(scope, name)
                for scope in scopes
            ]
            _curve(axes, name, list(np.arange(len(scopes)) + offset), list(map(estimate, values)))
        axes.set(xlabel="budget", xlim=(-0.45, len(scopes) - 0.55))
        axes.set_xticks(
            range(len(scopes)), map(literal, measures.budgets), rotation=0 if len(scopes) < 5 else 60
        )
    return figure


def heat_map(results: Results, budget: str | None = None) -> Figure:
    """Survival in meaning when needed, by condition and category."""
    measures = Measures(results)
    scope = measures.scope(budget)
    categories = measures.kept(scope)
    shares = [
        [mean(measures.survived(scope, name, one)) for one in categories] for name in measures.conditions
    ]
    figure, axes = _rows(measures, f"Survival when needed, %: {scope}")
    if categories:
        edges = np.arange(len(categories) + 1) - 0.5, np.arange(len(shares) + 1) - 0.5
        axes.pcolormesh(*edges, np.array(shares, float), cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for y, row in enumerate(shares):
        for x, share in enumerate(row):
            axes.text(
                x,
                y,
                percent(share),
                ha="center",
                va="center",
                color="white" if (share or 0) > 0.6 else "black",
            )
    axes.set_xticks(range(len(categories)), categories)
    axes.xaxis.tick_top()
    return figure


def outcome_split(results: Results, budget: str | None = None) -> Figure:
    """How each condition's tasks ended, errors included."""
    measures = Measures(results)
    scope = measures.scope(budget)
    figure, axes = _rows(measures, f"How the tasks ended: {scope}")
    left = np.zeros(len(measures.conditions))
    for outcome, colour in OUTCOME_COLOURS.items():
        ended = measures.measure(results.tasks.assign(ended=results.tasks.outcome == outcome), "ended")
        shares = [mean(ended(scope, name)) or 0 for name in measures.conditions]
        bars = axes.barh(range(len(shares)), shares, left=left, color=colour, label=outcome.value)
        ink = "white" if outcome in (Outcome.SUCCESS, Outcome.DESTROYED) else "black"
        axes.bar_label(
            bars,
            [percent(share) if share >= 0.04 else "" for share in shares],
            label_type="center",
            color=ink,
        )
        left += shares
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower center", ncols=len(OUTCOME_COLOURS), frameon=False)
    return figure


def success_against_cost(results: Results) -> Figure:
    """Task success against the tokens in a view and those that a task fetches. A point is a budget."""
    measures = Measures(results)
    figure = new_figure(f"Success against cost: {measures.pooled[0].where}", 4.4, measures.conditions)
    axes = _tidied(figure.subplots())
    axes.set_xscale("symlog", linthresh=100, linscale=0.3)
    for name in measures.conditions:
        costs = [
            mean(measures.view_tokens(one, name) + measures.fetched_tokens(one, name))
            for one in measures.pooled
        ]
        _curve(axes, name, costs, [estimate(measures.success(one, name)) for one in measures.pooled])
    axes.set(xlabel="tokens in the view and fetched by a task (log scale)", ylabel="tasks passed")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return figure


def _curve(axes: Axes, condition: str, xs: Sequence[float | None], estimates: Sequence[Estimate]) -> None:
    x = np.array(xs, float)
    value, low, high = np.array([(one.value, one.low, one.high) for one in estimates], float).reshape(-1, 3).T
    style = look(condition)
    axes.vlines(x, low, high, color=style.color, linewidth=1.2, alpha=0.6)
    axes.plot(x, value, **asdict(style), markersize=5, linewidth=1.4, label=label(condition))


def _panels(measures: Measures, title: str, names: Sequence[str]) -> tuple[Figure, dict[str, Axes]]:
    down = max(-(-len(names) // PANELS_ACROSS), 1)
    across = -(-len(names) // down)
    figure = new_figure(title, 0.5 + 2.4 * down, measures.conditions)
    panels = {}
    for at, name in enumerate(names):
        panels[name] = axes = _tidied(figure.add_subplot(down, across, at + 1, title=name))
        axes.tick_params(labelleft=at % across == 0)
    return figure, panels


def _rows(measures: Measures, title: str) -> tuple[Figure, Axes]:
    figure = new_figure(title, 1.1 + 0.34 * len(measures.conditions))
    axes = figure.subplots()
    axes.set_yticks(range(len(measures.conditions)), map(label, measures.conditions))
    axes.set_ylim(len(measures.conditions) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure, axes


def _tidied(axes: Axes) -> Axes:
    axes.set(ylim=(-0.04, 1.04), yticks=[0, 0.5, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#E5E5E5")
    return axes
