"""What `run`, `backtest` and `compare` print."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from contextlab.bundles.bundle import Category
from contextlab.experiment.results import AnyResults, BacktestResults
from contextlab.experiment.roles import ROLES
from contextlab.reports import instrument, leaderboard, predictions
from contextlab.reports.backtest import backtest_tables
from contextlab.reports.explanation import worst_loss_table
from contextlab.reports.measures import Measures, Scope
from contextlab.reports.output import Format, Table, plain, print_tables
from contextlab.reports.statistics import CONFIDENCE, MIN_SEEDS
from contextlab.reports.wording import counted, listed

MAX_LOSSES_NAMED = 4
HAS_STORE = "* has a store, from which the reader can fetch what left the view."
MORE = "`contextlab compare --full` adds survival by category, outcomes and tokens."
OFFLINE_READER = "The offline reader measures what can be retrieved, not what a model would do."


class Comparison(NamedTuple):
    """Every table of a run on bundles, for the terminal and for the page."""

    answer: Table
    overview: list[Table]
    settings: dict[Scope, list[Table]]
    trust: list[Table]
    verdicts: Table
    setup: Table


def comparison(results: AnyResults, full: bool = True) -> list[Table]:
    """The answer comes first. Without `full`, only about a screen follows it."""
    if isinstance(results, BacktestResults):
        return backtest_tables(results, full)
    measures = Measures(results)
    if full:
        parts = full_comparison(measures)
        figures = [
            replace(table, title=f"{scope}: {table.title}") if len(parts.settings) > 1 else table
            for scope, tables in parts.settings.items()
            for table in tables
        ]
        ending = [
            *parts.trust,
            parts.verdicts,
            *_finished(measures, [worst_loss_table(measures, 2)]),
            parts.setup,
        ]
        return [parts.answer, *parts.overview, *figures, *ending]
    trust = [instrument.reader_table, instrument.spending_table, instrument.fault_table]
    return [
        _answer(measures),
        *_finished(measures, [leaderboard.in_brief(measures), *(table(measures) for table in trust)]),
        predictions.overall_verdicts(measures, brief=True),
        *_finished(measures, [worst_loss_table(measures, 1)]),
        _setup(measures, MORE),
    ]


def full_comparison(measures: Measures) -> Comparison:
    settings = {}
    for scope in measures.settings:
        tasks, tokens = leaderboard.task_table(measures, scope), leaderboard.token_table(measures, scope)
        settings[scope] = _finished(measures, [*leaderboard.survival_tables(measures, scope), tasks, tokens])
        if len(measures.settings) > 1:  # or else the overview has them
            settings[scope] += [predictions.verdict_table(measures, scope), *_rivalry(measures, [scope])]
    boards = [leaderboard.leaderboard(measures, scope) for scope in measures.pooled]
    overview = [*_finished(measures, boards), *_rivalry(measures, measures.pooled)]
    trust, verdicts = instrument.trust_tables(measures), predictions.overall_verdicts(measures)
    return Comparison(
        _answer(measures), overview, settings, _finished(measures, trust), verdicts, _setup(measures)
    )


def print_finished(results: AnyResults, full: bool, format: Format) -> None:
    """The comparison, and then where the results are."""
    print_tables(comparison(results, full or format.for_programs), format)
    folder = next(iter(results.folders.values()))
    print(f"Results are in {plain(folder)}", file=sys.stdout if format is Format.TABLE else sys.stderr)


def _answer(measures: Measures) -> Table:
    """Which policy does best at the tightest budget. Policies with a store and without are kept apart."""
    scope = measures.scope()
    lines = [leaderboard.best_policy(measures, scope, store) for store in (True, False)]
    losses = leaderboard.loss_table(measures, [scope]).rows
    # The exclusions, which are named by their category alone, reward any policy that keeps less.
    lost = dict.fromkeys(row["measure"] for row in losses if row["measure"] not in list(Category))
    if lost:
        more = len(lost) - MAX_LOSSES_NAMED
        named = listed([*list(lost)[:MAX_LOSSES_NAMED], f"{more} more"] if more > 0 else lost)
        lines.append(f"A rival is ahead of typed or typed-no-recall on {named}.")
    if missing := measures.results.missing:
        lines.append(
            f"Unfinished run: {counted(missing, 'trial')} to go. Differences use the seeds that both "
            "conditions have. The same `contextlab run` command resumes it."
        )
    lines = list(filter(None, lines)) or ["No policy has a scored task in this run."]
    return Table("answer", f"The answer for {scope}", [{"text": line} for line in lines], None, lines)


def _setup(measures: Measures, *more: str) -> Table:
    results = measures.results
    setup = results.setup
    seeds = results.trials.groupby("condition", observed=True).seed.nunique()
    host = f", planted in {setup.host.get('name')}" if setup.host else ""
    title = f"{listed(measures.bundles)}{host}, at a budget of {listed(measures.budgets)}"
    roles = {role: setup.roles.get(role) for role in ROLES}
    models = [f"The {role} is {model}." for role, model in roles.items() if model]
    repeats = f", {setup.repeats} repeats" if setup.repeats > 1 else ""
    intervals = (
        f"Brackets are {CONFIDENCE:.0%} intervals over seeds."
        if seeds.max() >= MIN_SEEDS
        else f"Intervals and verdicts take {MIN_SEEDS} seeds, so any difference here may be chance."
    )
    size = f"{counted(setup.seeds, 'seed')}{repeats}, {counted(setup.rounds, 'round')}"
    offline = [] if roles["reader"] else [OFFLINE_READER]
    note = " ".join(
        [f"{size}, {setup.split} phrasings, {setup.memory} memory.", *models, intervals, *offline]
    )
    row = setup.model_dump(mode="json", exclude={"bundles", "budgets", "host", "roles"})
    return Table("setup", title, [row | roles | {"missing_trials": results.missing}], None, [note, *more])


def _rivalry(measures: Measures, scopes: list[Scope]) -> list[Table]:
    duels = _finished(measures, [leaderboard.best_rival_table(measures, scopes)])
    losses = [_with_stores(measures, leaderboard.loss_table(measures, scopes))] if duels else []
    return [*duels, *losses, *_finished(measures, [leaderboard.gap_table(measures, scopes)])]


def _finished(measures: Measures, tables: Iterable[Table]) -> list[Table]:
    return [_with_stores(measures, table) for table in tables if table.rows]


def _with_stores(measures: Measures, table: Table) -> Table:
    """Says which conditions have a store: to programs in a column, and to people with an asterisk."""
    stores = measures.stores
    rows = [{**row, "store": row["condition"] in stores} if "condition" in row else row for row in table.rows]
    named = {cell for line in table.cells()[1] for cell in line} & set(measures.conditions)
    note = HAS_STORE if named & set(stores) else "None of these has a store."
    return replace(table, rows=rows, starred=stores, notes=[note, *table.notes] if named else table.notes)
