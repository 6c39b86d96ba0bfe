"""Plots of results, as matplotlib figures. Bundles weigh the same; `budget` defaults to the tightest."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, MaxNLocator, PercentFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from contextlab.context.errors import ContextLabError
from contextlab.experiment.results import AnyResults, BacktestResults, Results
from contextlab.reports.backtest import backtest_rows, window_text
from contextlab.reports.measures import KEPT, SETTING, Measure, Measures, Scope
from contextlab.reports.output import write_file
from contextlab.reports.statistics import estimate, mean
from contextlab.reports.style import image, label, literal, look, new_figure
from contextlab.reports.wording import counted, percent
from contextlab.scoring.tasks import Outcome

PANELS_ACROSS = 4
INTERVALS = "Bars are 95% intervals over seeds, when there are five or more."
TASKS = "tasks passed"
FROM_VIEW = "passed from view"
AFTER_FETCH = "passed after a fetch"
OUTCOME_COLOURS = {
    FROM_VIEW: "#2166AC",
    AFTER_FETCH: "#92C5DE",
    Outcome.GUESSED: "#F2E394",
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
    survived = Measure(cohort, "survived", measures.seeds, ["category", "compactions"])
    figure, panels = _panels(measures, f"Survival of the earliest items: {scope}", measures.kept(scope))
    for category, axes in panels.items():
        steps = np.unique(cohort.compactions[cohort.category == category])
        for name, offset in _offsets(measures, 0.4).items():
            _curve(axes, name, steps + offset, [survived(scope, name, category, at) for at in steps])
        axes.set(xlabel="compactions faced", xlim=(0.6, results.setup.rounds + 0.4))
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    return figure


def fixed_cohort(results: Results) -> pd.DataFrame:
    """The survival rows of each category's earliest and longest-scored items, while all are scored."""
    rows = results.survival[results.survival.category.isin(KEPT)]
    group = ["bundle", "seed", "category"]
    rows = rows[rows.planted == rows.groupby(group, observed=True).planted.transform("min")]
    last = rows.groupby([*group, "item"], observed=True).compactions.transform("max")
    longest = last == last.groupby([rows[column] for column in group], observed=True).transform("max")
    rows, last = rows[longest], last[longest]
    horizon = last.groupby(rows.category, observed=True).transform("min")
    # A trial cut short by a failed model call leaves altogether, or a curve would change its cohort.
    reached = rows.groupby([*SETTING, "seed", "repeat", "item"], observed=True).compactions.transform("max")
    return rows[(rows.compactions <= horizon) & (reached >= horizon)]


def budget_curves(results: Results) -> Figure:
    """Survival in meaning when needed by category, and task success, against the budget."""
    measures = Measures(results)
    scopes = measures.pooled
    title = f"Survival when needed, and tasks passed: {scopes[0].where}"
    figure, panels = _panels(measures, title, [*measures.kept(scopes[0]), TASKS])
    for category, axes in panels.items():
        for name, offset in _offsets(measures, 0.3 if len(scopes) > 1 else 0.8).items():
            values = [_share(measures, scope, name, category) for scope in scopes]
            _curve(axes, name, np.arange(len(scopes)) + offset, values)
        axes.set(xlabel="budget", xlim=(-0.45, len(scopes) - 0.55))
        axes.set_xticks(
            range(len(scopes)), map(literal, measures.budgets), fontsize=min(10, 40 / len(scopes))
        )
    return figure


def heat_map(results: Results, budget: str | None = None) -> Figure:
    """Survival in meaning when needed, by condition and category."""
    measures = Measures(results)
    scope = measures.scope(budget)
    categories = measures.kept(scope)
    names = measures.conditions
    shares = [[mean(_share(measures, scope, name, one)) for one in categories] for name in names]
    figure, axes = _rows(
        measures, names, f"Survival when needed: {scope}", "% of items that survive in meaning."
    )
    if categories:
        edges = np.arange(len(categories) + 1) - 0.5, np.arange(len(shares) + 1) - 0.5
        axes.pcolormesh(*edges, np.array(shares, float), cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for y, row in enumerate(shares):
        for x, share in enumerate(row):
            ink = "white" if (share or 0) > 0.6 else "black"
            axes.text(x, y, percent(share), ha="center", va="center", color=ink)
    axes.set_xticks(range(len(categories)), categories)
    return figure


def outcome_split(results: Results, budget: str | None = None) -> Figure:
    """How each condition's tasks ended, errors included."""
    measures = Measures(results)
    scope = measures.scope(budget)
    names, tasks = measures.on_tasks(scope), results.tasks
    figure, axes = _rows(measures, names, f"How the tasks ended: {scope}", "% of tasks.")
    passed = np.where(tasks.fetches > 0, AFTER_FETCH, FROM_VIEW)
    endings = np.where(tasks.outcome == Outcome.SUCCESS, passed, tasks.outcome)
    left = np.zeros(len(names))
    for ending, colour in OUTCOME_COLOURS.items():
        ended = Measure(tasks.assign(ended=endings == ending), "ended", measures.seeds)
        shares = [mean(ended(scope, name)) or 0 for name in names]
        bars = axes.barh(range(len(shares)), shares, left=left, color=colour, label=ending)
        ink = "white" if ending in (FROM_VIEW, Outcome.DESTROYED) else "black"
        labels = [percent(share) if share >= 0.04 else "" for share in shares]
        axes.bar_label(bars, labels, label_type="center", color=ink)
        left += shares
    axes.set(xlim=(0, 1), xticks=[])
    figure.legend(loc="lower center", ncols=len(OUTCOME_COLOURS), frameon=False, fontsize=9, columnspacing=1)
    return figure


def success_against_cost(results: Results) -> Figure:
    """Task success against the tokens in a view and those that a task fetches. A point is a budget."""
    measures = Measures(results)
    scopes = measures.pooled
    title = f"Success against cost: {scopes[0].where}"
    figure = new_figure(
        title, f"One point for each budget. {INTERVALS}", 3.2, measures.conditions, measures.stores
    )
    axes = _tidied(figure.subplots(gridspec_kw={"left": 0.1, "right": 0.96}))
    axes.set_xscale("symlog", linthresh=100, linscale=0.3)
    axes.xaxis.set_major_locator(FixedLocator([0, *np.outer(10 ** np.arange(2, 8), [1, 2, 5]).ravel()]))
    for name in measures.conditions:
        costs = [measures("view_tokens", one, name) + measures("fetched_tokens", one, name) for one in scopes]
        passed = [_share(measures, one, name, TASKS) for one in scopes]
        _curve(axes, name, np.array(list(map(mean, costs)), float), passed)
    for line in axes.lines:
        line.set_markersize(8)
    axes.set(xlabel="tokens in the view and fetched by a task (log scale)", ylabel=TASKS)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return figure


def misses_against_dollars(results: BacktestResults) -> Figure:
    """A line for each condition through its windows. A condition that failed has no dollars, and no line."""
    rows = [row for row in backtest_rows(results) if row["dollars"] is not None]
    names = list(dict.fromkeys(row["condition"] for row in rows))
    title = f"Misses against dollars: {counted(results.trials.session.nunique(), 'session')}"
    caption = "Lower left is better. Bars are 95% intervals of the difference from the window's best."
    figure = new_figure(title, caption, 4.2, names, [row["condition"] for row in rows if row["store"]])
    axes = figure.subplots(gridspec_kw={"left": 0.1})
    for name in names:
        dollars, misses, across, up = (
            [row[key] or 0 for row in rows if row["condition"] == name]
            for key in ("dollars", "misses", "dollars_margin", "misses_margin")
        )
        axes.errorbar(dollars, misses, up, across, elinewidth=0.4, **asdict(look(name)))
    for best in {row["window"]: row for row in reversed(rows)}.values():
        text, place = literal(window_text(best["window"])), (best["dollars"], best["misses"])
        axes.annotate(text, place, (-6, -11), textcoords="offset points", ha="right", fontsize=9)
    axes.set(xlabel="dollars, with re-reads", ylabel="names and lines missed")
    axes.set_ylim(-0.06 * axes.get_ylim()[1])
    axes.margins(x=0.08)
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.2)
    return figure


def write_plots(results: AnyResults, kinds: Sequence[str], out: Path, format: str = "png") -> list[Path]:
    """Into the folder `out`, or as the one file `out` if it ends in .png or .svg."""
    suffix = out.suffix.lower()[1:]
    if suffix in ("png", "svg"):
        if len(kinds) > 1:
            raise ContextLabError(f"{out} can hold one plot. Give one --kind, or a folder as --out.")
        return [write_file(out, image(next(_figures(results, kinds))[1], suffix))]
    if suffix in FigureCanvasBase.get_supported_filetypes():
        raise ContextLabError(f"{out}: plots are written as .png or .svg.")
    return [
        write_file(out / f"{name}.{format}", image(one, format)) for name, one in _figures(results, kinds)
    ]


def _figures(results: AnyResults, kinds: Sequence[str]) -> Iterator[tuple[str, Figure]]:
    if isinstance(results, BacktestResults):
        if set(kinds) - {"cost"}:
            raise ContextLabError("a backtest has one plot, of misses against dollars. Leave out --kind.")
        yield "misses", misses_against_dollars(results)
        return
    budgets = Measures(results).budgets
    at_one_budget = {"rounds": survival_curves, "heatmap": heat_map, "outcomes": outcome_split}
    for kind in kinds or ("rounds", "budgets"):
        if kind not in at_one_budget:
            yield kind, {"budgets": budget_curves, "cost": success_against_cost}[kind](results)
            continue
        for budget in budgets:
            ending = f"-{budget.replace('%', 'pct')}" if len(budgets) > 1 else ""
            yield kind + ending, at_one_budget[kind](results, budget)


def _share(measures: Measures, scope: Scope, condition: str, panel: str) -> ArrayLike:
    """Each seed's survival in a category, or its tasks passed."""
    if panel != TASKS:
        return measures("survived", scope, condition, category=panel)
    return measures("success", scope, condition) if condition in measures.on_tasks(scope) else []


def _curve(axes: Axes, condition: str, x: ArrayLike, per_seed: Sequence[ArrayLike]) -> None:
    estimates = [(one.value, one.low, one.high) for one in map(estimate, per_seed)]
    value, low, high = np.array(estimates, float).reshape(-1, 3).T
    style = look(condition)
    axes.vlines(x, low, high, color=style.color, linewidth=1.2, alpha=0.6)
    axes.plot(x, value, **asdict(style), markersize=4.5, linewidth=1.4, label=label(condition))


def _offsets(measures: Measures, width: float) -> dict[str, float]:
    """Conditions stand side by side, so that no interval hides another."""
    places = np.linspace(-width / 2, width / 2, len(measures.conditions) + 2)[1:-1]
    return dict(zip(measures.conditions, places, strict=True))


def _panels(measures: Measures, title: str, names: Sequence[str]) -> tuple[Figure, dict[str, Axes]]:
    down = max(-(-len(names) // PANELS_ACROSS), 1)
    across = -(-len(names) // down)
    figure = new_figure(title, INTERVALS, 2.7 * down - 0.8, measures.conditions, measures.stores)
    panels = {}
    for at, name in enumerate(names):
        panels[name] = axes = _tidied(figure.add_subplot(down, across, at + 1, title=name))
        axes.tick_params(labelleft=at % across == 0)
    return figure, panels


def _rows(measures: Measures, names: Sequence[str], title: str, caption: str) -> tuple[Figure, Axes]:
    figure = new_figure(title, caption, 0.34 * max(len(names), 1), stores=measures.stores)
    labels = [label(name, measures.stores) for name in names]
    axes = figure.subplots(gridspec_kw={"left": 0.03 + 0.0095 * max(map(len, labels), default=0)})
    axes.set_yticks(range(len(names)), labels)
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure, axes


def _tidied(axes: Axes) -> Axes:
    axes.set(ylim=(-0.04, 1.04), yticks=[0, 0.5, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#E5E5E5")
    return axes
