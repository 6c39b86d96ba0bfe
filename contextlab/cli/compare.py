from typing import Annotated

import typer

from contextlab.cli.options import FormatOption
from contextlab.cli.selection import OnlyBudgets, OnlyBundles, OnlyConditions, RunsArgument
from contextlab.reports.output import Format, print_tables


def command(
    runs: RunsArgument = None,
    bundle: OnlyBundles = None,
    budget: OnlyBudgets = None,
    condition: OnlyConditions = None,
    full: Annotated[bool, typer.Option("--full", help="Print every table. JSON and CSV always do.")] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Compare conditions: survival, task outcomes, tokens, and the verdicts on the predictions.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.reports.comparison import comparison
    from contextlab.reports.selection import selected

    results = selected(runs, bundle, budget, condition)
    print_tables(comparison(results, full or format.for_programs), format)
