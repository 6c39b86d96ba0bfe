"""Options that several commands share, and those that give models their roles."""

from pathlib import Path
from typing import Annotated, Any

import typer

from contextlab.context.budgets import window_tokens
from contextlab.reports.output import Format

Bundles = Annotated[
    list[str] | None,
    typer.Option(
        "--bundle", metavar="BUNDLE", help="A name or a recipe file. Repeatable. [default: default]"
    ),
]
Budgets = Annotated[
    list[str] | None,
    typer.Option(
        "--budget",
        metavar="BUDGET",
        help="A share of the whole transcript, or tokens. Repeatable. [default: 10%]",
    ),
]
Rounds = Annotated[
    int, typer.Option(metavar="N", help="Stretches of new work, each followed by a reduction.")
]
Seeds = Annotated[int, typer.Option(metavar="N", help="How many bundles to draw from each recipe.")]
Memory = Annotated[
    str, typer.Option(metavar="carry|rebuild", help="Reduce the last view, or the record of all messages.")
]
Split = Annotated[
    str, typer.Option(metavar="sealed|development", help="Which phrasings. Tune on development only.")
]
Host = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Plant the items in this transcript of your own.")
]
Timeout = Annotated[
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
Runs = Annotated[list[Path] | None, typer.Argument(metavar="RUN", hidden=True)]
OnlyBundles = Annotated[list[str] | None, _only("bundle", "--session")]
OnlyBudgets = Annotated[list[str] | None, _only("budget", "--window")]
OnlyConditions = Annotated[list[str] | None, _only("condition")]
Full = Annotated[bool, typer.Option("--full", help="Print everything. JSON and CSV always do.")]
ReplayConditions = Annotated[
    list[str] | None,
    typer.Option(
        "--condition",
        metavar="CONDITION",
        help="A name, a YAML file, module:function or file.py:function. Repeatable. "
        "[default: typed, truncation, masking, rolling-summary]",
    ),
]
LowWater = Annotated[
    float,
    typer.Option(parser=_share, metavar="SHARE", help="The share of the window that a compaction leaves."),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="Each run gets a folder here.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes to use. [default: one a core]")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Prices = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A YAML file of prices and the cache's terms.")
]
OutputFormat = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the figures.")
]
Index = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Which conversation, from 0, in a file that holds several.", show_default=False
    ),
]
Tokenizer = Annotated[str, typer.Option(metavar="NAME", help="o200k_base, cl100k_base or hf:NAME.")]


def _for_models(help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, show_default=False, **more)


Model = Annotated[
    str | None,
    _for_models("openai/NAME or anthropic/NAME, as summariser and reader.", "--model", metavar="MODEL"),
]
Summariser = Annotated[str | None, _for_models("The summariser's model, or offline.", metavar="MODEL")]
Reader = Annotated[str | None, _for_models("The reader's model, or offline.", metavar="MODEL")]
Classifier = Annotated[str | None, _for_models("A model to tell rules from other text.", metavar="MODEL")]
Judge = Annotated[str | None, _for_models("A model to judge what survived.", metavar="MODEL")]
BaseUrl = Annotated[
    str | None,
    _for_models("A compatible server. Its key, if any, goes in CONTEXTLAB_API_KEY.", metavar="URL"),
]
Window = Annotated[
    int | None,
    _for_models(
        "The models' window in tokens. [default: as listed, or 8192]", metavar="TOKENS", parser=window_tokens
    ),
]
Concurrency = Annotated[int | None, _for_models("The most model calls in flight. [default: 8]", metavar="N")]
MaxCost = Annotated[
    float | None, _for_models("Stop before spending more US dollars. [default: 2]", metavar="DOLLARS")
]
Cache = Annotated[
    Path | None, _for_models("The call cache's folder. [default: .contextlab_cache]", metavar="FOLDER")
]
TextTools = Annotated[bool, _for_models("Offer the reader its tools as plain text.", "--text-tools")]
Replay = Annotated[bool, _for_models("Answer every model call from the cache.", "--replay")]
DryRun = Annotated[bool, _for_models("Estimate calls, tokens and price, and run nothing.", "--dry-run")]
Repeats = Annotated[
    int, typer.Option(metavar="N", help="Run each trial this often, to see how much models vary.")
]
