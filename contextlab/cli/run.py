from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli import model_options as models
from contextlab.cli.options import (
    BudgetsOption,
    BundlesOption,
    FormatOption,
    FullOption,
    HostOption,
    IndexOption,
    MemoryOption,
    OutOption,
    RoundsOption,
    SchedulerOption,
    SeedsOption,
    SplitOption,
    TimeoutOption,
    TokenizerOption,
    WorkersOption,
)
from contextlab.reports.output import Format, Table, print_tables


def command(
    conditions: Annotated[
        list[str] | None,
        typer.Option(
            "--condition",
            metavar="CONDITION",
            help="A name, a YAML file, module:function or file.py:function. Repeatable. "
            "[default: the five conditions, their controls with and without a store, empty and random]",
        ),
    ] = None,
    bundles: BundlesOption = None,
    budgets: BudgetsOption = None,
    rounds: RoundsOption = 5,
    seeds: SeedsOption = 30,
    memory: MemoryOption = "carry",
    split: SplitOption = "sealed",
    tokenizer: TokenizerOption = "o200k_base",
    host: HostOption = None,
    index: IndexOption = None,
    timeout: TimeoutOption = None,
    out: OutOption = Path("results"),
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    model: models.ModelOption = None,
    summariser: models.SummariserOption = None,
    reader: models.ReaderOption = None,
    classifier: models.ClassifierOption = None,
    judge: models.JudgeOption = None,
    base_url: models.BaseUrlOption = None,
    window: models.WindowOption = None,
    text_tools: models.TextToolsOption = False,
    concurrency: models.ConcurrencyOption = None,
    repeats: models.RepeatsOption = 1,
    max_cost: models.MaxCostOption = None,
    cache: models.CacheOption = None,
    replay: models.ReplayOption = False,
    dry_run: models.DryRunOption = False,
    full: FullOption = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Run the experiment, or resume it, and print the comparison."""
    options = {name: value for name, value in locals().items() if name not in ("dry_run", "full", "format")}
    from contextlab.experiment.run import run

    if dry_run:
        estimate = run(dry_run=True, **options)
        print_tables(
            [Table("estimate", "Estimated model calls", estimate.rows, notes=[str(estimate)])], format
        )
        return
    results = run(**options)
    from contextlab.reports.comparison import print_finished

    print_finished(results, full, format)
