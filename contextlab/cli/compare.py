"""`contextlab compare`."""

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
    full: Annotated[
        bool, typer.Option("--full", help="Add the tables of each bundle and budget. JSON and CSV always do.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Compare conditions: survival, task outcomes, tokens, and the verdicts on the predictions."""
    from contextlab.reports.comparison import comparison
    from contextlab.reports.selection import selected

    results = selected(runs, bundle, budget, condition)
    print_tables(comparison(results, full or format in (Format.JSON, Format.CSV)), format)
