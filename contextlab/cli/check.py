from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.options import (
    BundlesOption,
    FormatOption,
    HostOption,
    IndexOption,
    LowWaterOption,
    MemoryOption,
    RoundsOption,
    SeedsOption,
    SplitOption,
    TimeoutOption,
    TokenizerOption,
)
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import Format, print_tables

REGRESSED = 1
FOR_BUNDLES = ("bundles", "rounds", "seeds", "memory", "split", "host")


def command(
    context: typer.Context,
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
            help="The least for a measure, as in tasks=80%. Repeatable. "
            "[default: rules=90% and, for sessions, calls=90%, unless there is a baseline]",
        ),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fail on a regression from it.")
    ] = None,
    save_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the figures, if all passes.")
    ] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the checks as JUnit XML.")] = None,
    sessions: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Backtest on this file or folder, and not on bundles. Repeatable."),
    ] = None,
    low_water: LowWaterOption = 0.5,
    bundles: BundlesOption = None,
    budgets: Annotated[
        list[str] | None,
        typer.Option(
            "--budget",
            "--window",
            metavar="SIZE",
            help="Tokens, or a share of the transcript. Repeatable. [default: 10%; for sessions, 32k]",
        ),
    ] = None,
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
    options = {name: value for name, value in locals().items() if name not in ("context", "format")}
    for name in FOR_BUNDLES if sessions else ["low_water"]:
        del options[name]
        if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
            flag = "--bundle" if name == "bundles" else f"--{name.replace('_', '-')}"
            raise ContextLabError(f"{flag} {'does not go with' if sessions else 'needs'} --sessions.")
    from contextlab.reports.gate import gate, gate_table

    checks = gate(**options)
    print_tables([gate_table(checks)], format)
    if not all(check.passed for check in checks):
        raise typer.Exit(REGRESSED)
