"""The options that choose which results a report covers."""

from pathlib import Path
from typing import Annotated, Any

import typer

# Hidden, because typer would list it with its Python type. Each command's own text says what a RUN is.
RunsArgument = Annotated[list[Path] | None, typer.Argument(metavar="RUN", hidden=True)]


def _only(kind: str) -> Any:
    return typer.Option(f"--{kind}", metavar=kind.upper(), help=f"Only this {kind}. Repeatable.")


OnlyBundles = Annotated[list[str] | None, _only("bundle")]
OnlyBudgets = Annotated[list[str] | None, _only("budget")]
OnlyConditions = Annotated[list[str] | None, _only("condition")]
