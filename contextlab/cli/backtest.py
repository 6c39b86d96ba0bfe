from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli import options as shared
from contextlab.cli.options import TimeoutOption
from contextlab.reports.output import Format


def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH", hidden=True)] = None,
    conditions: shared.ReplayConditionsOption = None,
    windows: Annotated[
        list[str] | None,
        typer.Option(
            "--window",
            "--budget",
            metavar="SIZE",
            help="Tokens, or a share of each session. Repeatable. [default: 32k, 64k, 128k]",
        ),
    ] = None,
    low_water: shared.LowWaterOption = 0.5,
    prices: shared.PricesOption = None,
    tokenizer: shared.TokenizerOption = "o200k_base",
    index: shared.IndexOption = None,
    timeout: TimeoutOption = None,
    out: shared.OutOption = Path("results"),
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    full: shared.FullOption = False,
    format: shared.FormatOption = Format.TABLE,
) -> None:
    """Find the policy and window to use, by replaying your own sessions.

    A PATH is a session's file or a folder of them. By default, the recent sessions of the coding agents on
    this machine.
    """
    options = {name: value for name, value in locals().items() if name not in ("full", "format")}
    from contextlab.experiment.backtest import backtest
    from contextlab.reports.comparison import print_finished

    print_finished(backtest(**options), full, format)
