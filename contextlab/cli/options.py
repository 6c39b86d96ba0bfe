"""Options that several commands share."""

from typing import Annotated

import typer

from contextlab.reports.output import Format

FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the figures.")
]
IndexOption = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Which conversation, from 0, in a file that holds several.", show_default=False
    ),
]
TokenizerOption = Annotated[str, typer.Option(metavar="NAME", help="o200k_base, cl100k_base or hf:NAME.")]
