"""The options that choose which results a report covers."""

from pathlib import Path
from typing import Annotated

import typer

RunsArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Run folders, or folders of runs. By default, the newest runs in ./results.", show_default=False
    ),
]
OnlyBundles = Annotated[list[str] | None, typer.Option("--bundle", help="Only this bundle; may be repeated.")]
OnlyBudgets = Annotated[list[str] | None, typer.Option("--budget", help="Only this budget; may be repeated.")]
OnlyConditions = Annotated[
    list[str] | None, typer.Option("--condition", help="Only this condition; may be repeated.")
]
