"""`contextlab compact`."""

from pathlib import Path
from typing import Annotated

import typer

from contextlab.cli.model_options import (
    BaseUrlOption,
    CacheOption,
    ClassifierOption,
    MaxCostOption,
    SummariserOption,
    WindowOption,
)
from contextlab.cli.options import FormatOption, IndexOption, TokenizerOption
from contextlab.reports.output import Format

Names = list[str] | None


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A message list, request body or session.")],
    budget: Annotated[
        str, typer.Option(metavar="SIZE", help="The view's size: 8000, 8k or 10% of the file.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the view here instead of printing it.")
    ] = None,
    ledger: Annotated[bool, typer.Option("--ledger", help="Print what became of each item.")] = False,
    store: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="A folder for what leaves, to recall later.")
    ] = None,
    policy: Annotated[str, typer.Option(metavar="NAME", help="A built-in policy.")] = "typed",
    pin: Annotated[Names, typer.Option(metavar="REGEX", help="Pin the text that matches.")] = None,
    protect: Annotated[Names, typer.Option(metavar="TOOL", help="Pin this tool's results.")] = None,
    repeatable: Annotated[Names, typer.Option(metavar="TOOL", help="This tool is safe to repeat.")] = None,
    side_effect: Annotated[
        Names, typer.Option(metavar="TOOL", help="This tool must not be repeated.")
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Accept a view that lacks pinned items.")
    ] = False,
    index: IndexOption = None,
    tokenizer: TokenizerOption = "o200k_base",
    summariser: SummariserOption = None,
    classifier: ClassifierOption = None,
    base_url: BaseUrlOption = None,
    window: WindowOption = None,
    max_cost: MaxCostOption = None,
    cache: CacheOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Fit a transcript into a token budget, and write the view as JSON."""
    from contextlab.context.store import Store
    from contextlab.reports.compaction import show_compaction
    from contextlab.retention.hints import Hints
    from contextlab.transcripts.compacting import compact_file

    options: dict[str, object] = {"policy": policy.lower(), "tokenizer": tokenizer}
    if pin or protect or repeatable or side_effect:
        options["hints"] = Hints(pin or (), protect or (), repeatable or (), side_effect or ())
    if summariser or classifier:
        from contextlab.experiment.roles import open_seats

        roles = open_seats(
            summariser=summariser,
            classifier=classifier,
            base_url=base_url,
            window=window,
            max_cost=max_cost,
            cache=cache,
        )
        options |= {"summariser": roles.summariser, "classifier": roles.classifier}
    compacted = compact_file(file, budget, index, out, partial, store=store and Store(store), **options)
    show_compaction(compacted, out, ledger, format)
