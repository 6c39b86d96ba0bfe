"""`contextlab cost`."""

from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import FormatOption, IndexOption, TokenizerOption
from contextlab.reports.output import Format, print_tables


def command(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A transcript, or a bundle's name or recipe.")
    ] = "default",
    conditions: Annotated[
        list[str] | None,
        typer.Option(
            "--condition",
            metavar="CONDITION",
            help="Repeatable. [default: truncation, masking, rolling-summary, typed]",
        ),
    ] = None,
    budget: Annotated[
        str, typer.Option(metavar="BUDGET", help="The window: a share of the transcript, or tokens.")
    ] = "25%",
    prices: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A YAML file of prices and the cache's terms.")
    ] = None,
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
    from contextlab.experiment.replay import replay_costs
    from contextlab.reports.cost import cost_tables

    replay, bills = replay_costs(
        source,
        conditions or (),
        budget,
        prices=prices,
        pause=pause,
        seed=seed,
        index=index,
        tokenizer=tokenizer,
    )
    print_tables(cost_tables(replay, bills, calls), format)
