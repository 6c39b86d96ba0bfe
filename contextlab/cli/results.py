"""The commands that show a run or a backtest: `compare`, `plot`, `report` and `explain`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from contextlab.cli import options
from contextlab.cli.options import option
from contextlab.reports.output import Format, plain, print_tables

PLOTS = Path("plots")
PlotKind = StrEnum("PlotKind", "rounds budgets heatmap outcomes cost")
ImageFormat = StrEnum("ImageFormat", "png svg")
KINDS = f"One of {', '.join(PlotKind)}. Repeatable. [default: rounds and budgets]"


def compare(
    runs: options.Runs = None,
    bundle: options.OnlyBundles = None,
    budget: options.OnlyBudgets = None,
    condition: options.OnlyConditions = None,
    full: options.Full = False,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Compare conditions: their survival, tasks and verdicts in a run, or their misses in a backtest.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import selected
    from contextlab.reports.comparison import comparison

    print_tables(comparison(selected(runs, bundle, budget, condition), full or format.for_programs), format)


def plot(
    runs: options.Runs = None,
    kind: Annotated[list[PlotKind] | None, option("KIND", KINDS, "--kind", case_sensitive=False)] = None,
    out: Annotated[Path, option("PATH", "A folder, or one .png or .svg file.")] = PLOTS,
    format: Annotated[
        ImageFormat, option("png|svg", "The type of the files in a folder.", case_sensitive=False)
    ] = ImageFormat.png,
    bundle: options.OnlyBundles = None,
    budget: options.OnlyBudgets = None,
    condition: options.OnlyConditions = None,
) -> None:
    """Draw survival curves by round and by budget, or a backtest's misses against dollars.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import selected
    from contextlab.reports.plots import write_plots

    written = write_plots(selected(runs, bundle, budget, condition), kind or (), out, format)
    print(*map(plain, written), sep="\n")


def report(
    runs: options.Runs = None,
    out: Annotated[Path, option("FILE", "The file to write.")] = Path("report.html"),
    bundle: options.OnlyBundles = None,
    budget: options.OnlyBudgets = None,
    condition: options.OnlyConditions = None,
) -> None:
    """Write a run's or a backtest's tables and plots as one self-contained HTML page.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.results import selected
    from contextlab.reports.page import write_page

    print(plain(write_page(selected(runs, bundle, budget, condition), out)))


def explain(
    condition: Annotated[str, option("NAME", "The condition to follow.")],
    runs: options.Runs = None,
    seed: Annotated[int, option("N", "The seed, from 0.")] = 0,
    item: Annotated[str | None, option("ID", "By default, list the items and follow the worst loss.")] = None,
    bundle: Annotated[
        str | None,
        option("NAME", "By default, the first bundle or the worst session.", "--bundle", "--session"),
    ] = None,
    budget: Annotated[
        str | None,
        option("SIZE", "By default, the first budget or the worst window.", "--budget", "--window"),
    ] = None,
    repeat: Annotated[int, option("N", "Which repeat, from 0.")] = 0,
    full: options.Full = False,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Follow one item through the rounds: what was done to it, why, and the task that needed it.

    For a backtest, list what each call needed and missed, and the compaction at which it left the view.

    A RUN is a run's folder, or a folder of runs. By default, the newest runs in ./results.
    """
    from contextlab.experiment.manifest import BacktestManifest
    from contextlab.experiment.results import BacktestResults, select_runs, selected
    from contextlab.experiment.trace import trace
    from contextlab.reports.explanation import explanation
    from contextlab.reports.misses import explain_misses

    if any(isinstance(run.manifest, BacktestManifest) for run in select_runs(runs or ()).values()):
        results = selected(runs, [bundle] if bundle else (), [budget] if budget else (), [condition])
        assert isinstance(results, BacktestResults)
        print_tables(explain_misses(results, full or format.for_programs), format)
    else:
        print_tables(explanation(trace(runs or (), condition, seed, bundle, budget, repeat), item), format)
