"""The commands that try policies: `run`, `backtest`, `check`, `cost` and `list`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import contextlab
from contextlab.cli import options
from contextlab.cli.options import CONDITION, Names, option, several
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import Format, Table, print_tables

REGRESSED = 1
FOR_BUNDLES = ("bundles", "rounds", "seeds", "memory", "split", "host")
USUAL = "typed retention, truncation, a summary, raw, the oracle and the controls"
FLOORS = "rules=90% and, for sessions, calls=90%, unless there is a baseline"
SIZE = "Tokens, or a share of the transcript."


def run(
    conditions: Annotated[Names, several("CONDITION", CONDITION, "--condition", default=USUAL)] = None,
    bundles: options.Bundles = None,
    budgets: Annotated[Names, several("SIZE", SIZE, "--budget", default="10%")] = None,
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
        print_tables([Table("estimate", "Estimated model calls", estimate.rows, {}, [str(estimate)])], format)
    else:
        print_finished(contextlab.run(**given), full, format)


def backtest(
    paths: options.Paths = None,
    conditions: options.ReplayConditions = None,
    windows: Annotated[Names, several("SIZE", SIZE, "--window", "--budget", default="32k, 64k, 128k")] = None,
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
    condition: Annotated[str, option("CONDITION", CONDITION, "--condition")],
    floors: Annotated[
        Names, several("FLOOR", "A minimum, as in tasks=80%.", "--floor", default=FLOORS)
    ] = None,
    baseline: Annotated[Path | None, option("FILE", "Fail on a regression from it.")] = None,
    save_baseline: Annotated[Path | None, option("FILE", "Save the figures, if all passes.")] = None,
    junit: Annotated[Path | None, option("FILE", "Write the checks as JUnit XML.")] = None,
    sessions: Annotated[list[Path] | None, several("PATH", "Backtest on this, and not on bundles.")] = None,
    low_water: options.LowWater = 0.5,
    bundles: options.Bundles = None,
    budgets: Annotated[
        Names, several("SIZE", SIZE, "--budget", "--window", default="10%; for sessions, 32k")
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
    source: Annotated[str, typer.Argument(metavar="SOURCE", hidden=True)] = "default",
    conditions: options.ReplayConditions = None,
    budget: Annotated[str, option("SIZE", SIZE, "--budget", "--window")] = "25%",
    low_water: options.LowWater = 0.5,
    prices: options.Prices = None,
    pause: Annotated[
        float | None, option("SECONDS", "Idle time before each user turn. [default: the file's times]", min=0)
    ] = None,
    seed: Annotated[int, option("N", "Which bundle to draw from a recipe.", min=0)] = 0,
    calls: Annotated[bool, typer.Option("--calls", help="List every call too.")] = False,
    index: options.Index = None,
    tokenizer: options.Tokenizer = "o200k_base",
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Price a session call by call under each condition.

    A SOURCE is a transcript, or a bundle's name or recipe. By default, the default bundle.
    """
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
