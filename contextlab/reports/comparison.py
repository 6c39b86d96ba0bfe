"""What `contextlab compare` prints."""

from dataclasses import replace

from contextlab.experiment.results import Results
from contextlab.experiment.seats import SEATS
from contextlab.reports import conditions, instrument, leaderboard
from contextlab.reports.measures import Measures, Scope
from contextlab.reports.output import Table
from contextlab.reports.statistics import CONFIDENCE, FEWEST_SEEDS
from contextlab.reports.verdicts import overall_verdicts, verdict_table
from contextlab.reports.wording import counted, listed
from contextlab.reports.worst import explain_command, worst_losses

MORE = "For survival and outcomes: `contextlab compare --bundle NAME --budget SIZE`, or `--full`."


def comparison(results: Results, full: bool = False) -> list[Table]:
    """With several bundles or budgets, a leaderboard stands in for each pair's own tables, unless `full`."""
    measures = Measures(results)
    tables = [setup_table(measures)]
    if len(measures.settings) == 1:
        tables += setting_tables(measures, measures.scope())
    else:
        board, *rivalry = overview_tables(measures)
        tables += [board if full else replace(board, notes=[*board.notes, MORE]), *rivalry]
        for scope in measures.settings if full else ():
            own = [*setting_tables(measures, scope), verdict_table(measures, scope)]
            tables += [replace(table, title=f"{scope}: {table.title}") for table in own]
    return [*tables, *trust_tables(measures), overall_verdicts(measures), *_worst_loss(measures)]


def setup_table(measures: Measures) -> Table:
    results = measures.results
    setup = results.setup
    seeds = results.trials.groupby("condition", observed=True).seed.nunique()
    host = f", planted in {setup.host.get('name')}" if setup.host else ""
    title = f"{listed(measures.bundles)}{host}, at a budget of {listed(measures.budgets)}"
    seats = {seat: setup.seats.get(seat) for seat in SEATS}
    models = [f"The {seat} is {model}." for seat, model in seats.items() if model]
    repeats = f", {setup.repeats} repeats" if setup.repeats > 1 else ""
    intervals = (
        f"Brackets are {CONFIDENCE:.0%} intervals over seeds."
        if seeds.max() >= FEWEST_SEEDS
        else f"Intervals and verdicts take {FEWEST_SEEDS} seeds, so any difference here may be chance."
    )
    size = f"{counted(setup.seeds, 'seed')}{repeats}, {counted(setup.rounds, 'round')}"
    notes = [" ".join([f"{size}, {setup.split} phrasings, {setup.memory} memory.", *models, intervals])]
    if "reader" not in setup.seats:
        notes.append(
            "The offline reader measures what can be retrieved from a view, not what a model would do."
        )
    if results.missing:
        notes.append(
            f"Unfinished run: {counted(results.missing, 'trial')} to go. "
            f"Differences use the seeds that both conditions have, and intervals take {FEWEST_SEEDS}. "
            "The same `contextlab run` command resumes it."
        )
    row = setup.model_dump(
        mode="json", include={"rounds", "seeds", "repeats", "memory", "split", "tokenizer"}
    )
    return Table("setup", title, [row | seats | {"missing_trials": results.missing}], None, notes)


def condition_tables(measures: Measures, scope: Scope) -> list[Table]:
    survival = conditions.survival_tables(measures, scope)
    return _filled(
        [*survival, conditions.task_table(measures, scope), conditions.token_table(measures, scope)]
    )


def setting_tables(measures: Measures, scope: Scope) -> list[Table]:
    return [*condition_tables(measures, scope), *_rivalry(measures, [scope])]


def overview_tables(measures: Measures) -> list[Table]:
    return [leaderboard.leaderboard(measures), *_rivalry(measures, measures.pooled)]


def trust_tables(measures: Measures) -> list[Table]:
    return _filled(
        [
            instrument.confusion_table(measures),
            instrument.reader_table(measures),
            instrument.unseen_table(measures),
            *instrument.spread_tables(measures),
            instrument.spending_table(measures),
            instrument.fault_table(measures),
        ]
    )


def _rivalry(measures: Measures, scopes: list[Scope]) -> list[Table]:
    duels = _filled([leaderboard.best_rival_table(measures, scopes)])
    losses = [leaderboard.loss_table(measures, scopes)] if duels else []
    return [*duels, *losses, *_filled([leaderboard.gap_table(measures, scopes)])]


def _worst_loss(measures: Measures) -> list[Table]:
    losses = worst_losses(measures, 1)
    commands = [explain_command(measures, loss) for loss in losses]
    rows = [
        {**loss.trial._asdict(), "item": loss.item, "command": command}
        for loss, command in zip(losses, commands, strict=True)
    ]
    notes = [f"{loss}." for loss in losses]
    return _filled([Table("worst_loss", "The worst loss, and how to follow it", rows, None, notes, commands)])


def _filled(tables: list[Table]) -> list[Table]:
    return [table for table in tables if table.rows]
