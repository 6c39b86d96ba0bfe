"""The options that describe an experiment's set-up."""

from pathlib import Path
from typing import Annotated

import typer

BundlesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--bundle", metavar="BUNDLE", help="A name or a recipe file. Repeatable. [default: default]"
    ),
]
BudgetsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--budget",
        metavar="BUDGET",
        help="A share of the whole transcript, or tokens. Repeatable. [default: 10%]",
    ),
]
RoundsOption = Annotated[
    int, typer.Option(metavar="N", help="Stretches of new work, each followed by a reduction.")
]
SeedsOption = Annotated[int, typer.Option(metavar="N", help="How many bundles to draw from each recipe.")]
MemoryOption = Annotated[
    str, typer.Option(metavar="carry|rebuild", help="Reduce the last view, or the record of all messages.")
]
SplitOption = Annotated[
    str, typer.Option(metavar="sealed|development", help="Which phrasings. Tune on development only.")
]
HostOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Plant the items in this transcript of your own.")
]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="The longest that one call of your own policy may take. [default: 30]"
    ),
]
