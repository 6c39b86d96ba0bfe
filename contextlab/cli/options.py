"""Options that several commands share, and those that give models their roles."""

from pathlib import Path
from typing import Annotated, Any

import typer

from contextlab.context.budgets import window_tokens
from contextlab.reports.output import Format

CONDITION = "A name, a YAML file, module:function or file.py:function."
Names = list[str] | None


def option(metavar: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, **more)


def several(metavar: str, help: str, *names: str, default: str = "") -> Any:
    return option(metavar, f"{help} Repeatable." + (default and f" [default: {default}]"), *names)


def _share(text: str | float) -> float:
    return float(str(text).removesuffix("%")) / (100 if str(text).endswith("%") else 1)


# Hidden, because typer would list it with its Python type. Each command's own text says what it is.
Runs = Annotated[list[Path] | None, typer.Argument(metavar="RUN", hidden=True)]
Paths = Annotated[list[Path] | None, typer.Argument(metavar="PATH", hidden=True)]
OnlyBundles = Annotated[Names, several("BUNDLE", "Only this bundle.", "--bundle", "--session")]
OnlyBudgets = Annotated[Names, several("BUDGET", "Only this budget.", "--budget", "--window")]
OnlyConditions = Annotated[Names, several("CONDITION", "Only this condition.", "--condition")]
Full = Annotated[bool, typer.Option("--full", help="Print everything. JSON and CSV always do.")]
OutputFormat = Annotated[
    Format, option("FORMAT", "table, markdown, json or csv.", "--format", case_sensitive=False)
]
Index = Annotated[int | None, option("N", "Which conversation, from 0, in a file that holds several.")]
Tokenizer = Annotated[str, option("NAME", "o200k_base, cl100k_base or hf:NAME.")]

Bundles = Annotated[Names, several("BUNDLE", "A name or a recipe file.", "--bundle", default="default")]
Rounds = Annotated[int, option("N", "Stretches of new work, each followed by a reduction.")]
Seeds = Annotated[int, option("N", "How many bundles to draw from each recipe.")]
Memory = Annotated[str, option("carry|rebuild", "Reduce the last view, or the record of all messages.")]
Split = Annotated[str, option("sealed|development", "Which phrasings. Tune on development only.")]
Host = Annotated[Path | None, option("FILE", "Plant the items in this transcript of your own.")]
Timeout = Annotated[float | None, option("SECONDS", "The limit for one call of your policy. [default: 30]")]
Out = Annotated[Path, option("DIR", "Each run gets a folder here.")]
Workers = Annotated[int | None, option("N", "Processes to use. [default: one a core]")]
Scheduler = Annotated[str | None, option("ADDRESS", "Run on this Dask cluster.")]

ReplayConditions = Annotated[
    Names,
    several("CONDITION", CONDITION, "--condition", default="typed, truncation, masking, rolling-summary"),
]
LowWater = Annotated[float, option("SHARE", "How much of the window a compaction leaves.", parser=_share)]
Prices = Annotated[Path | None, option("FILE", "A YAML file of prices and the cache's terms.")]

Model = Annotated[
    str | None, option("MODEL", "openai/NAME or anthropic/NAME, as summariser and reader.", "--model")
]
Summariser = Annotated[str | None, option("MODEL", "The summariser's model, or offline.")]
Reader = Annotated[str | None, option("MODEL", "The reader's model, or offline.")]
Classifier = Annotated[str | None, option("MODEL", "A model to tell rules from other text.")]
Judge = Annotated[str | None, option("MODEL", "A model to judge what survived.")]
BaseUrl = Annotated[str | None, option("URL", "A compatible server. Any key goes in CONTEXTLAB_API_KEY.")]
Window = Annotated[
    int | None, option("TOKENS", "The models' window. [default: as listed, or 8192]", parser=window_tokens)
]
Concurrency = Annotated[int | None, option("N", "The most model calls in flight. [default: 8]")]
MaxCost = Annotated[float | None, option("DOLLARS", "Stop before spending more US dollars. [default: 2]")]
Cache = Annotated[Path | None, option("FOLDER", "The call cache's folder. [default: .contextlab_cache]")]
TextTools = Annotated[bool, typer.Option("--text-tools", help="Offer the reader its tools as plain text.")]
Replay = Annotated[bool, typer.Option("--replay", help="Answer every model call from the cache.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Estimate calls, tokens and price, and run nothing.")]
Repeats = Annotated[int, option("N", "Run each trial this often, to see how much models vary.")]
