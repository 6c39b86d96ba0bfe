from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
from contextlab.context.errors import ContextLabError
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
    from contextlab.experiment.results import Results, selected
    from contextlab.reports.backtest_page import write_backtest_plot
    from contextlab.reports.images import write_plots

    results = selected(runs, bundle, budget, condition)
    if isinstance(results, Results):
        print(*map(plain, write_plots(results, kind or (), out, format)), sep="\n")
    elif set(kind or ()) <= {Kind.COST}:
        print(plain(write_backtest_plot(results, out, format)))
    else:
        raise ContextLabError("a backtest has one plot, of misses against dollars. Leave out --kind.")
