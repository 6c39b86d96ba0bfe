"""`contextlab audit`."""

from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.model_options import BaseUrlOption, CacheOption, JudgeOption, MaxCostOption, WindowOption
from contextlab.cli.options import FormatOption, IndexOption
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import Format, plain, print_tables


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Session files or folders. By default, your coding agents' recent sessions.",
            show_default=False,
        ),
    ] = None,
    budget: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="Also show what fitting into 8000, 8k or 10% would cost."),
    ] = None,
    index: IndexOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every session and all that was checked.")
    ] = False,
    judge: JudgeOption = None,
    base_url: BaseUrlOption = None,
    window: WindowOption = None,
    max_cost: MaxCostOption = None,
    cache: CacheOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show what the compactions in real sessions lost, or where a session's tokens go."""
    from contextlab.audit.files import audit_files
    from contextlab.context.budgets import budget_label
    from contextlab.reports.audit import DETAILED_SESSIONS, audit_tables
    from contextlab.transcripts.discovery import AGENTS, find_sessions

    label, files = None if budget is None else budget_label(budget), find_sessions(paths or ())
    if not files:
        raise ContextLabError(f"found no session of {', '.join(AGENTS)}. Name a session file or a folder.")
    model = None
    if judge:
        from contextlab.experiment.roles import open_seats

        model = open_seats(
            judge=judge, base_url=base_url, window=window, max_cost=max_cost, cache=cache
        ).judge
    everything |= format.for_programs
    refusals: dict[Path, str] = {}
    with_spending = everything or len(files) <= DETAILED_SESSIONS
    audits = list(audit_files(files, refusals, index, label, model, with_spending))
    # A folder holds other JSON too, so only a file that the user named makes the command fail.
    errors = [refusals.pop(file) for file in list(refusals) if not audits or file in (paths or ())]
    for cause in refusals.values():
        typer.echo(f"skipped {plain(cause)}", err=True)
    if audits:
        print_tables(audit_tables(audits, everything, judge if model else None), format)
    if errors:
        raise ContextLabError("\n".join(errors))
