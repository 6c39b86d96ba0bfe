"""`contextlab explain`."""

from typing import Annotated

import typer

from contextlab.cli.options import FormatOption
from contextlab.cli.selection import RunsArgument
from contextlab.reports.output import Format, print_tables


def command(
    condition: Annotated[str, typer.Option(help="The condition to follow.")],
    runs: RunsArgument = None,
    seed: Annotated[int, typer.Option(help="The seed, from 0.")] = 0,
    item: Annotated[
        str | None, typer.Option(help="By default, list the items and follow the worst loss.")
    ] = None,
    bundle: Annotated[str | None, typer.Option(help="Which bundle, if the run has several.")] = None,
    budget: Annotated[str | None, typer.Option(help="Which budget, if the run has several.")] = None,
    repeat: Annotated[int, typer.Option(help="Which repeat, from 0.")] = 0,
    format: FormatOption = Format.TABLE,
) -> None:
    """Follow one item through the rounds: what was done to it, why, and the task that needed it."""
    from contextlab.experiment.trace import trace
    from contextlab.reports.explanation import explanation

    print_tables(explanation(trace(runs or (), condition, seed, bundle, budget, repeat), item), format)
