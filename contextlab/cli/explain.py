from typing import Annotated

import typer

from contextlab.cli.options import FormatOption
from contextlab.cli.selection import RunsArgument
from contextlab.reports.output import Format, print_tables


def command(
    condition: Annotated[str, typer.Option(metavar="NAME", help="The condition to follow.")],
    runs: RunsArgument = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed, from 0.")] = 0,
    item: Annotated[
        str | None, typer.Option(metavar="ID", help="By default, list the items and follow the worst loss.")
    ] = None,
    bundle: Annotated[str | None, typer.Option(metavar="NAME", help="By default, the run's first.")] = None,
    budget: Annotated[str | None, typer.Option(metavar="SIZE", help="By default, the run's first.")] = None,
    repeat: Annotated[int, typer.Option(metavar="N", help="Which repeat, from 0.")] = 0,
    format: FormatOption = Format.TABLE,
) -> None:
    """Follow one item through the rounds: what was done to it, why, and the task that needed it.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.trace import trace
    from contextlab.reports.explanation import explanation

    print_tables(explanation(trace(runs or (), condition, seed, bundle, budget, repeat), item), format)
