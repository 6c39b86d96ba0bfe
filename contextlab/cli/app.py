"""The `contextlab` command."""

import sys
from importlib import import_module

import typer

from contextlab.context.errors import ContextLabError
from contextlab.reports.output import plain

COMMANDS = (
    *("run", "backtest", "compare", "plot", "report", "explain", "check", "cost", "list"),
    *("compact", "audit"),
)
BROKEN = 2

app = typer.Typer(
    help="Measure what context compaction destroys, and compact by retention class instead.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.callback()(lambda: None)
for name in COMMANDS:
    app.command(name)(import_module(f"contextlab.cli.{name}").command)
app.add_typer(import_module("contextlab.cli.hook").app, name="hook")


def main() -> None:
    try:
        app(prog_name="contextlab")
    except (ContextLabError, OSError) as error:
        print(f"error: {plain(error)}", file=sys.stderr)
        sys.exit(BROKEN)
