"""`contextlab plot`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.selection import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
from contextlab.reports.output import plain


class Kind(StrEnum):
    ROUNDS = "rounds"
    BUDGETS = "budgets"
    HEATMAP = "heatmap"
    OUTCOMES = "outcomes"
    COST = "cost"


class Image(StrEnum):
    PNG = "png"
    SVG = "svg"


def command(
    runs: RunsArgument = None,
    kind: Annotated[
        list[Kind] | None,
        typer.Option(
            case_sensitive=False, help="What to draw; may be repeated. By default, rounds and budgets."
        ),
    ] = None,
    out: Annotated[Path, typer.Option(help="A folder, or a .png or .svg file for a single plot.")] = Path(
        "plots"
    ),
    format: Annotated[
        Image, typer.Option(case_sensitive=False, help="The type of the files in a folder.")
    ] = Image.PNG,
    bundle: OnlyBundles = None,
    budget: OnlyBudgets = None,
    condition: OnlyConditions = None,
) -> None:
    """Draw survival curves by round and by budget, with their intervals."""
    from contextlab.reports.images import write_plots
    from contextlab.reports.selection import selected

    for path in write_plots(selected(runs, bundle, budget, condition), kind or (), out, format):
        print(plain(path))
