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
    from contextlab.experiment.results import Results, selected
    from contextlab.reports.backtest_page import write_backtest_page
    from contextlab.reports.page import write_page

    results = selected(runs, bundle, budget, condition)
    path = write_page(results, out) if isinstance(results, Results) else write_backtest_page(results, out)
    print(plain(path))
