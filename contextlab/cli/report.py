from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
from contextlab.reports.output import plain


def command(
    runs: RunsArgument = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")] = Path("report.html"),
    bundle: OnlyBundles = None,
    budget: OnlyBudgets = None,
    condition: OnlyConditions = None,
) -> None:
    """Write a run's or a backtest's tables and plots as one self-contained HTML page.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import selected
    from contextlab.reports.page import write_page

    print(plain(write_page(selected(runs, bundle, budget, condition), out)))
