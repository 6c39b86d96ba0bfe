"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from contextlab.reports.output import Format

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


def _only(kind: str, *aliases: str) -> Any:
    return typer.Option(f"--{kind}", *aliases, metavar=kind.upper(), help=f"Only this {kind}. Repeatable.")


def _share(text: str | float) -> float:
    return float(str(text).removesuffix("%")) / (100 if str(text).endswith("%") else 1)


# Hidden, because typer would list it with its Python type. Each command's own text says what a RUN is.
RunsArgument = Annotated[list[Path] | None, typer.Argument(metavar="RUN", hidden=True)]
OnlyBundles = Annotated[list[str] | None, _only("bundle", "--session")]
OnlyBudgets = Annotated[list[str] | None, _only("budget", "--window")]
OnlyConditions = Annotated[list[str] | None, _only("condition")]
FullOption = Annotated[bool, typer.Option("--full", help="Print everything. JSON and CSV always do.")]
ReplayConditionsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--condition",
        metavar="CONDITION",
        help="A name, a YAML file, module:function or file.py:function. Repeatable. "
        "[default: typed, truncation, masking, rolling-summary]",
    ),
]
LowWaterOption = Annotated[
    float,
    typer.Option(parser=_share, metavar="SHARE", help="The share of the window that a compaction leaves."),
]
OutOption = Annotated[Path, typer.Option(metavar="DIR", help="Each run gets a folder here.")]
WorkersOption = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to use. [default: one a core]")
]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
PricesOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A YAML file of prices and the cache's terms.")
]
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
