from contextlab.cli.options import (
    FormatOption,
    FullOption,
    OnlyBudgets,
    OnlyBundles,
    OnlyConditions,
    RunsArgument,
)
from contextlab.reports.output import Format, print_tables


def command(
    runs: RunsArgument = None,
    bundle: OnlyBundles = None,
    budget: OnlyBudgets = None,
    condition: OnlyConditions = None,
    full: FullOption = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Compare conditions: their survival, tasks and verdicts in a run, or their misses in a backtest.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import selected
    from contextlab.reports.comparison import comparison

    print_tables(comparison(selected(runs, bundle, budget, condition), full or format.for_programs), format)
