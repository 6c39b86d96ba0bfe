"""`contextlab cost`."""

from typing import Annotated

import typer

from contextlab.cli.options import (
    FormatOption,
    IndexOption,
    LowWaterOption,
    PricesOption,
    ReplayConditionsOption,
    TokenizerOption,
)
from contextlab.reports.output import Format, print_tables


def command(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A transcript, or a bundle's name or recipe.")
    ] = "default",
    conditions: ReplayConditionsOption = None,
    budget: Annotated[
        str,
        typer.Option("--budget", "--window", metavar="SIZE", help="Tokens, or a share of the transcript."),
    ] = "25%",
    low_water: LowWaterOption = 0.5,
    prices: PricesOption = None,
    pause: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="Idle time before each turn of the user's. [default: the file's times]",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Which bundle to draw from a recipe.")] = 0,
    calls: Annotated[bool, typer.Option("--calls", help="List every call too.")] = False,
    index: IndexOption = None,
    tokenizer: TokenizerOption = "o200k_base",
    format: FormatOption = Format.TABLE,
) -> None:
    """Price a bundle or a transcript call by call under each condition."""
    options = {name: value for name, value in locals().items() if name not in ("calls", "format")}
    from contextlab.experiment.replay import replay_costs
    from contextlab.reports.cost import cost_tables

    print_tables(cost_tables(*replay_costs(**options), calls), format)
