from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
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
            "--kind",
            case_sensitive=False,
            metavar="KIND",
            help=f"One of {', '.join(Kind)}. Repeatable. [default: rounds and budgets]",
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="PATH", help="A folder, or one .png or .svg file.")] = Path(
        "plots"
    ),
    format: Annotated[
        Image,
        typer.Option(case_sensitive=False, metavar="png|svg", help="The type of the files in a folder."),
    ] = Image.PNG,
    bundle: OnlyBundles = None,
    budget: OnlyBudgets = None,
    condition: OnlyConditions = None,
) -> None:
    """Draw survival curves by round and by budget, or a backtest's misses against dollars.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import selected
    from contextlab.reports.plots import write_plots

    written = write_plots(selected(runs, bundle, budget, condition), kind or (), out, format)
    print(*map(plain, written), sep="\n")
