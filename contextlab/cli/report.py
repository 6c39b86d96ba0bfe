from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.selection import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
from contextlab.reports.output import plain


def command(
    runs: RunsArgument = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")] = Path("report.html"),
    bundle: OnlyBundles = None,
    budget: OnlyBudgets = None,
    condition: OnlyConditions = None,
) -> None:
    """Write the comparison, its plots and examples of losses as one self-contained HTML page.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.reports.page import write_page
    from contextlab.reports.selection import selected

    print(plain(write_page(selected(runs, bundle, budget, condition), out)))
