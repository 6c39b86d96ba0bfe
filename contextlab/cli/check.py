from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import FormatOption, IndexOption, TokenizerOption
from contextlab.cli.run_options import (
    BudgetsOption,
    BundlesOption,
    HostOption,
    MemoryOption,
    RoundsOption,
    SeedsOption,
    SplitOption,
    TimeoutOption,
)
from contextlab.reports.output import Format, print_tables

REGRESSED = 1


def command(
    condition: Annotated[
        str,
        typer.Option(
            "--condition",
            metavar="CONDITION",
            help="A name, a YAML file, module:function or file.py:function.",
        ),
    ],
    floors: Annotated[
        list[str] | None,
        typer.Option(
            "--floor",
            metavar="FLOOR",
            help="The least for a category or for tasks, as in state=80%. Repeatable. "
            "[default: rules=90%, unless there is a baseline]",
        ),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fail on a regression from it.")
    ] = None,
    save_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the figures, if all passes.")
    ] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the checks as JUnit XML.")] = None,
    bundles: BundlesOption = None,
    budgets: BudgetsOption = None,
    rounds: RoundsOption = 5,
    seeds: SeedsOption = 10,
    memory: MemoryOption = "carry",
    split: SplitOption = "development",
    tokenizer: TokenizerOption = "o200k_base",
    host: HostOption = None,
    index: IndexOption = None,
    timeout: TimeoutOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Gate a policy in CI. Exits 0 if it passes, 1 if it regressed, and 2 if the check broke."""
    options = {name: value for name, value in locals().items() if name != "format"}
    from contextlab.reports.gate import gate, gate_table

    checks = gate(**options)
    print_tables([gate_table(checks)], format)
    if not all(check.passed for check in checks):
        raise typer.Exit(REGRESSED)
