from typing import Annotated

import typer

from contextlab.cli.options import FormatOption, FullOption, RunsArgument
from contextlab.reports.output import Format, print_tables


def command(
    condition: Annotated[str, typer.Option(metavar="NAME", help="The condition to follow.")],
    runs: RunsArgument = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed, from 0.")] = 0,
    item: Annotated[
        str | None, typer.Option(metavar="ID", help="By default, list the items and follow the worst loss.")
    ] = None,
    bundle: Annotated[
        str | None,
        typer.Option(
            "--bundle", "--session", metavar="NAME", help="By default, the first bundle or the worst session."
        ),
    ] = None,
    budget: Annotated[
        str | None,
        typer.Option(
            "--budget", "--window", metavar="SIZE", help="By default, the first budget or the worst window."
        ),
    ] = None,
    repeat: Annotated[int, typer.Option(metavar="N", help="Which repeat, from 0.")] = 0,
    full: FullOption = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Follow one item through the rounds: what was done to it, why, and the task that needed it.

    For a backtest, list what each call needed and missed, and the compaction at which it left the view.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import BacktestResults, is_backtest, select_runs, selected
    from contextlab.experiment.trace import trace
    from contextlab.reports.explanation import explanation
    from contextlab.reports.misses import explain_misses

    if is_backtest(select_runs(runs or ())):
        results = selected(runs, [bundle] if bundle else (), [budget] if budget else (), [condition])
        assert isinstance(results, BacktestResults)
        print_tables(explain_misses(results, full or format.for_programs), format)
    else:
        print_tables(explanation(trace(runs or (), condition, seed, bundle, budget, repeat), item), format)
