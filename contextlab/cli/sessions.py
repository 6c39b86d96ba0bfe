"""The commands that work on transcripts as they are: `compact` and `audit`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import contextlab
from contextlab.cli import options
from contextlab.cli.options import Names, option
from contextlab.context.errors import ContextLabError
from contextlab.context.text import squeeze
from contextlab.reports.output import Format, Table, plain, print_tables, short
from contextlab.reports.wording import Cell

LEDGER: dict[str, Cell] = {
    "Item": lambda row: f"{row['role']}: {short(squeeze(row['text'][:200]), 60)}",
    "Class": "{retention_class}",
    "Action and reason": lambda row: f"{row['action']}: {row['reason']} {row['pointer'] or ''}",
    "Tokens": "{tokens_before}→{tokens_after}",
}


def compact(
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True)],
    budget: Annotated[str, option("SIZE", "The view's size: 8000, 8k or 10% of the file.")],
    out: Annotated[Path | None, option("FILE", "Write the view here instead of printing it.")] = None,
    ledger: Annotated[bool, typer.Option("--ledger", help="Print what became of each item.")] = False,
    store: Annotated[Path | None, option("FOLDER", "A folder for what leaves, to recall later.")] = None,
    policy: Annotated[str, option("NAME", "A built-in policy.")] = "typed",
    pin: Annotated[Names, option("REGEX", "Pin the text that matches.")] = None,
    protect: Annotated[Names, option("TOOL", "Pin this tool's results.")] = None,
    repeatable: Annotated[Names, option("TOOL", "This tool is safe to repeat.")] = None,
    side_effect: Annotated[Names, option("TOOL", "This tool must not be repeated.")] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Accept a view that lacks pinned items.")
    ] = False,
    index: options.Index = None,
    tokenizer: options.Tokenizer = "o200k_base",
    summariser: options.Summariser = None,
    classifier: options.Classifier = None,
    base_url: options.BaseUrl = None,
    window: options.Window = None,
    max_cost: options.MaxCost = None,
    cache: options.Cache = None,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Fit a message list, request body or session into a token budget, and write the view as JSON."""
    from contextlab.context.store import Store
    from contextlab.retention.hints import Hints
    from contextlab.transcripts.compacting import compact_file

    given: dict[str, object] = {"policy": policy.lower(), "tokenizer": tokenizer}
    if pin or protect or repeatable or side_effect:
        given["hints"] = Hints(pin or (), protect or (), repeatable or (), side_effect or ())
    if summariser or classifier:
        limits = {"base_url": base_url, "window": window, "max_cost": max_cost, "cache": cache}
        roles = contextlab.open_seats(summariser=summariser, classifier=classifier, **limits)
        given |= {"summariser": roles.summariser, "classifier": roles.classifier}
    compacted = compact_file(file, budget, index, out, partial, store=store and Store(store), **given)
    if ledger:  # standard output holds one thing, the ledger or the view, so that it can be piped
        rows = [asdict(entry) | {"properties": " ".join(entry.properties)} for entry in compacted.view.ledger]
        print_tables([Table("ledger", "Ledger", rows, LEDGER)], format)
    elif not out:
        sys.stdout.write(compacted.document.decode())
    if skipped := ", ".join(f"{count} {plain(kind)}" for kind, count in compacted.skipped.items()):
        print(f"Skipped in the file: {skipped}.", file=sys.stderr)
    where = f"; the view is in {plain(out)}" if out else ""
    print(f"{compacted.tokens_before:,} -> {compacted.view.tokens:,} tokens{where}", file=sys.stderr)


def audit(
    paths: options.Paths = None,
    budget: Annotated[
        str | None, option("SIZE", "Also show what fitting into this budget would cost.")
    ] = None,
    index: options.Index = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every session and all that was checked.")
    ] = False,
    judge: options.Judge = None,
    base_url: options.BaseUrl = None,
    window: options.Window = None,
    max_cost: options.MaxCost = None,
    cache: options.Cache = None,
    format: options.OutputFormat = Format.TABLE,
) -> None:
    """Show what the compactions in real sessions lost, or where a session's tokens go.

    A PATH is a session's file or a folder of them. By default, the recent sessions of the coding agents on
    this machine.
    """
    from contextlab.audit.files import audit_files
    from contextlab.context.budgets import budget_label
    from contextlab.reports.audit import DETAILED_SESSIONS, audit_tables
    from contextlab.transcripts.discovery import AGENTS, find_sessions

    label, files = None if budget is None else budget_label(budget), find_sessions(paths or ())
    if not files:
        raise ContextLabError(f"found no session of {', '.join(AGENTS)}. Name a session file or a folder.")
    limits = {"base_url": base_url, "window": window, "max_cost": max_cost, "cache": cache}
    model = contextlab.open_seats(judge=judge, **limits).judge if judge else None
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
