"""What `contextlab compare` prints."""

from dataclasses import replace

from contextlab.experiment.results import Results
from contextlab.experiment.seats import SEATS
from contextlab.reports import conditions, instrument, leaderboard
from contextlab.reports.brief import typed_in_brief
from contextlab.reports.measures import Measures, Scope
from contextlab.reports.output import Table
from contextlab.reports.statistics import CONFIDENCE, FEWEST_SEEDS
from contextlab.reports.verdicts import overall_verdicts, verdict_table
from contextlab.reports.wording import counted, listed
from contextlab.reports.worst import explain_command, worst_losses

MORE = "For survival and outcomes: `contextlab compare --bundle NAME --budget SIZE`, or `--full`."
OFFLINE_READER = "The offline reader measures what can be retrieved, not what a model would do."


def comparison(results: Results, full: bool = False) -> list[Table]:
    """Unless `full`, a few sentences sum up typed retention, and a leaderboard sums up several pairs."""
    measures = Measures(results)
    scopes, trust = measures.settings, trust_tables(measures, full)
    if len(scopes) == 1:
        figures = condition_tables(measures, scopes[0])
        rivalry = _rivalry(measures, scopes) if full else _filled([typed_in_brief(measures, scopes[0])])
    else:
        board, *rivalry = overview_tables(measures)
        figures = [board if full else replace(board, notes=[*board.notes, MORE])]
        for scope in scopes if full else ():
            figures += [
                replace(table, title=f"{scope}: {table.title}") for table in setting_tables(measures, scope)
            ]
    verdicts = overall_verdicts(measures)
    return [setup_table(measures), *figures, *trust, verdicts, *rivalry, *_worst_loss(measures)]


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
    offline = [] if seats["reader"] else [OFFLINE_READER]
    notes = [
        " ".join([f"{size}, {setup.split} phrasings, {setup.memory} memory.", *models, intervals, *offline])
    ]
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
    return [*condition_tables(measures, scope), verdict_table(measures, scope), *_rivalry(measures, [scope])]


def overview_tables(measures: Measures) -> list[Table]:
    return [leaderboard.leaderboard(measures), *_rivalry(measures, measures.pooled)]


def trust_tables(measures: Measures, full: bool = True) -> list[Table]:
    return _filled(
        [
            *([instrument.confusion_table(measures)] if full else []),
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
