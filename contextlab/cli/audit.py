"""`contextlab audit`."""

from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.model_options import BaseUrlOption, CacheOption, JudgeOption, MaxCostOption, WindowOption
from contextlab.cli.options import FormatOption, IndexOption
from contextlab.context.errors import ContextLabError
from contextlab.reports.output import Format, print_tables


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Sessions, trajectories or message lists.")
    ],
    budget: Annotated[
        int | None,
        typer.Option(min=1, metavar="TOKENS", help="Also show what fitting into this would cost."),
    ] = None,
    index: IndexOption = None,
    everything: Annotated[bool, typer.Option("--all", help="List every item, not only the worst.")] = False,
    judge: JudgeOption = None,
    base_url: BaseUrlOption = None,
    window: WindowOption = None,
    max_cost: MaxCostOption = None,
    cache: CacheOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show what each compaction in a real transcript lost, or where its tokens go."""
    from contextlab.audit.files import audit_files
    from contextlab.reports.audit import audit_tables

    model = None
    if judge:
        from contextlab.experiment.seats import open_seats

        model = open_seats(
            judge=judge, base_url=base_url, window=window, max_cost=max_cost, cache=cache
        ).judge
    everything |= format in (Format.JSON, Format.CSV)
    refusals: list[str] = []
    audits = audit_files(files, refusals, index, budget, model)
    if tables := [
        table for audit in audits for table in audit_tables(audit, everything, judge if model else None)
    ]:
        print_tables(tables, format)
    if refusals:
        raise ContextLabError("\n".join(refusals))
