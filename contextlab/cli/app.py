"""The `contextlab` command."""

import sys
from collections.abc import Callable

import typer

from contextlab.cli import experiments, hook, results, sessions
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import plain

COMMANDS: dict[str, Callable[..., None]] = {
    "run": experiments.run,
    "backtest": experiments.backtest,
    "compare": results.compare,
    "plot": results.plot,
    "report": results.report,
    "explain": results.explain,
    "check": experiments.check,
    "cost": experiments.cost,
    "list": experiments.list_names,
    "compact": sessions.compact,
    "audit": sessions.audit,
}
BROKEN = 2

app = typer.Typer(
    help="Measure what context compaction destroys, and compact by retention class instead.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for name, command in COMMANDS.items():
    app.command(name)(command)
app.add_typer(hook.app, name="hook")


def main() -> None:
    try:
        app(prog_name="contextlab")
    except (ContextLabError, OSError) as error:
        print(f"error: {plain(error)}", file=sys.stderr)
        sys.exit(BROKEN)
