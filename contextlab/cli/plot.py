from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
from contextlab.reports.output import plain


class PlotKind(StrEnum):
    ROUNDS = "rounds"
    BUDGETS = "budgets"
    HEATMAP = "heatmap"
    OUTCOMES = "outcomes"
    COST = "cost"


class ImageFormat(StrEnum):
    PNG = "png"
    SVG = "svg"


def command(
    runs: RunsArgument = None,
    kind: Annotated[
        list[PlotKind] | None,
        typer.Option(
            "--kind",
            case_sensitive=False,
            metavar="KIND",
            help=f"One of {', '.join(PlotKind)}. Repeatable. [default: rounds and budgets]",
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="PATH", help="A folder, or one .png or .svg file.")] = Path(
        "plots"
    ),
    format: Annotated[
        ImageFormat,
        typer.Option(case_sensitive=False, metavar="png|svg", help="The type of the files in a folder."),
    ] = ImageFormat.PNG,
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
