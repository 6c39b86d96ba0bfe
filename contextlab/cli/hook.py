"""`contextlab hook`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from contextlab.context.errors import ContextLabError
from contextlab.reports.output import plain

if TYPE_CHECKING:
    from contextlab.integrations.hook.settings import Change

AgentArgument = Annotated[str, typer.Argument(metavar="AGENT", help="claude-code or codex.")]
ERROR_CHARACTERS = 300

app = typer.Typer(
    help="Put back what a compaction in Claude Code or Codex left out.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def install(agent: AgentArgument) -> None:
    """Add the hook to the settings of claude-code or codex."""
    from contextlab.integrations.hook import settings

    change = settings.install(agent)
    _show(change, "Installed the hook in", "The hook is already in")
    if change.diff and agent == "codex":
        typer.echo("Codex runs it once you trust it: start Codex and enter /hooks.")


@app.command()
def remove(agent: AgentArgument) -> None:
    """Take the hook out of the agent's settings."""
    from contextlab.integrations.hook import settings

    _show(settings.remove(agent), "Removed the hook from", "The hook is not in")


@app.command()
def run() -> None:
    """Answer the agent's event on standard input. It always exits with 0."""
    try:
        from contextlab.integrations.hook.event import answer

        if sys.stdin.isatty():
            raise ContextLabError("it reads an agent's event on standard input. See hook install.")
        sys.stdout.write(answer(sys.stdin.buffer.read()))
    except Exception as error:  # whatever went wrong here must not disturb the agent
        cause = str(error) if isinstance(error, ContextLabError) else f"{type(error).__name__}: {error}"
        typer.echo(f"contextlab hook: {' '.join(plain(cause).split())[:ERROR_CHARACTERS]}", err=True)


def _show(change: "Change", changed: str, unchanged: str) -> None:
    opening = f"{changed} {change.path}:" if change.diff else f"{unchanged} {change.path}."
    typer.echo("\n".join(map(plain, [opening, *change.diff])))
