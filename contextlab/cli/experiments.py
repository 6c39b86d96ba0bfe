"""The commands that try policies: `run`, `backtest`, `check`, `cost` and `list`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import contextlab
from contextlab.cli import options
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import Format, Table, print_tables

REGRESSED = 1
FOR_BUNDLES = ("bundles", "rounds", "seeds", "memory", "split", "host")


def run(
    conditions: Annotated[
        list[str] | None,
        typer.Option(
            "--condition",
            metavar="CONDITION",
            help="A name, a YAML file, module:function or file.py:function. Repeatable. "
            "[default: the five conditions, their controls with and without a store, empty and random]",
        ),
    ] = None,
    bundles: options.Bundles = None,
    budgets: options.Budgets = None,
    rounds: options.Rounds = 5,
    seeds: options.Seeds = 30,
    memory: options.Memory = "carry",
    split: options.Split = "sealed",
    tokenizer: options.Tokenizer = "o200k_base",
    host: options.Host = None,
    index: options.Index = None,
    timeout: options.Timeout = None,
    out: options.Out = Path("results"),
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    model: options.Model = None,
    summariser: options.Summariser = None,
    reader: options.Reader = None,
    classifier: options.Classifier = None,
    judge: options.Judge = None,
    base_url: options.BaseUrl = None,
    window: options.Window = None,
    text_tools: options.TextTools = False,
    concurrency: options.Concurrency = None,
    repeats: options.Repeats = 1,
    max_cost: options.MaxCost = None,
    cache: options.Cache = None,
    replay: options.Replay = False,
    dry_run: options.DryRun = False,
    full: options.Full = False,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Run the experiment, or resume it, and print the comparison."""
    given = {name: value for name, value in locals().items() if name not in ("dry_run", "full", "format")}
    from contextlab.reports.comparison import print_finished

    if dry_run:
        estimate = contextlab.run(dry_run=True, **given)
        print_tables(
            [Table("estimate", "Estimated model calls", estimate.rows, notes=[str(estimate)])], format
        )
    else:
        print_finished(contextlab.run(**given), full, format)


def backtest(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="PATH", hidden=True)] = None,
    conditions: options.ReplayConditions = None,
    windows: Annotated[
        list[str] | None,
        typer.Option(
            "--window",
            "--budget",
            metavar="SIZE",
            help="Tokens, or a share of each session. Repeatable. [default: 32k, 64k, 128k]",
        ),
    ] = None,
    low_water: options.LowWater = 0.5,
    prices: options.Prices = None,
    tokenizer: options.Tokenizer = "o200k_base",
    index: options.Index = None,
    timeout: options.Timeout = None,
    out: options.Out = Path("results"),
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    full: options.Full = False,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Find the policy and window to use, by replaying your own sessions.

    A PATH is a session's file or a folder of them. By default, the recent sessions of the coding agents on
    this machine.
    """
    given = {name: value for name, value in locals().items() if name not in ("full", "format")}
    from contextlab.reports.comparison import print_finished

    print_finished(contextlab.backtest(**given), full, format)


def check(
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
    low_water: options.LowWater = 0.5,
    bundles: options.Bundles = None,
    budgets: Annotated[
        list[str] | None,
        typer.Option(
            "--budget",
            "--window",
            metavar="SIZE",
            help="Tokens, or a share of the transcript. Repeatable. [default: 10%; for sessions, 32k]",
        ),
    ] = None,
    rounds: options.Rounds = 5,
    seeds: options.Seeds = 10,
    memory: options.Memory = "carry",
    split: options.Split = "development",
    tokenizer: options.Tokenizer = "o200k_base",
    host: options.Host = None,
    index: options.Index = None,
    timeout: options.Timeout = None,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Gate a policy in CI. Exits 0 if it passes, 1 if it regressed, and 2 if the check broke."""
    given = {name: value for name, value in locals().items() if name not in ("context", "format")}
    for name in FOR_BUNDLES if sessions else ["low_water"]:
        del given[name]
        if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
            flag = "--bundle" if name == "bundles" else f"--{name.replace('_', '-')}"
            raise ContextLabError(f"{flag} {'does not go with' if sessions else 'needs'} --sessions.")
    from contextlab.reports.gate import gate, gate_table

    checks = gate(**given)
    print_tables([gate_table(checks)], format)
    if not all(check.passed for check in checks):
        raise typer.Exit(REGRESSED)


def cost(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A transcript, or a bundle's name or recipe.")
    ] = "default",
    conditions: options.ReplayConditions = None,
    budget: Annotated[
        str,
        typer.Option("--budget", "--window", metavar="SIZE", help="Tokens, or a share of the transcript."),
    ] = "25%",
    low_water: options.LowWater = 0.5,
    prices: options.Prices = None,
    pause: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="Idle time before each turn of the user's. [default: the file's times]",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Which bundle to draw from a recipe.")] = 0,
    calls: Annotated[bool, typer.Option("--calls", help="List every call too.")] = False,
    index: options.Index = None,
    tokenizer: options.Tokenizer = "o200k_base",
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Price a bundle or a transcript call by call under each condition."""
    given = {name: value for name, value in locals().items() if name not in ("calls", "format")}
    from contextlab.experiment.replay import replay_costs
    from contextlab.reports.cost import cost_tables

    print_tables(cost_tables(*replay_costs(**given), calls), format)


def list_names(format: options.OutputFormat = Format.TABLE) -> None:
    """Show the bundles and conditions, with your own from ./bundles and ./conditions."""
    from contextlab.bundles.recipe import load_recipe
    from contextlab.context.files import named_files
    from contextlab.experiment.conditions import load_condition

    tables = []
    for folder, load in (("bundles", load_recipe), ("conditions", load_condition)):
        files = sorted(named_files(folder).items())
        rows = [{"name": name, "description": _description(load, path)} for name, path in files]
        tables.append(Table(folder, folder.capitalize(), rows))
    print_tables(tables, format)


def _description(load: Callable[[Path], Any], path: Path) -> str:
    try:
        return str(load(path).description).strip()
    except ContextLabError as error:  # one bad file should not hide the rest
        return f"Cannot be used: {error}"
