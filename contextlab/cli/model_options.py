"""The options that give models their roles."""

from pathlib import Path
from typing import Annotated, Any

import typer

from contextlab.context.budgets import window_tokens


def _option(help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, show_default=False, **more)


ModelOption = Annotated[
    str | None,
    _option("openai/NAME or anthropic/NAME, as summariser and reader.", "--model", metavar="MODEL"),
]
SummariserOption = Annotated[str | None, _option("The summariser's model, or offline.", metavar="MODEL")]
ReaderOption = Annotated[str | None, _option("The reader's model, or offline.", metavar="MODEL")]
ClassifierOption = Annotated[str | None, _option("A model to tell rules from other text.", metavar="MODEL")]
JudgeOption = Annotated[str | None, _option("A model to judge what survived.", metavar="MODEL")]
BaseUrlOption = Annotated[
    str | None, _option("A compatible server. Its key, if any, goes in CONTEXTLAB_API_KEY.", metavar="URL")
]
WindowOption = Annotated[
    int | None,
    _option(
        "The models' window in tokens. [default: as listed, or 8192]", metavar="TOKENS", parser=window_tokens
    ),
]
ConcurrencyOption = Annotated[
    int | None, _option("The most model calls in flight. [default: 8]", metavar="N")
]
MaxCostOption = Annotated[
    float | None, _option("Stop before spending more US dollars. [default: 2]", metavar="DOLLARS")
]
CacheOption = Annotated[
    Path | None, _option("The call cache's folder. [default: .contextlab_cache]", metavar="FOLDER")
]
TextToolsOption = Annotated[bool, _option("Offer the reader its tools as plain text.", "--text-tools")]
ReplayOption = Annotated[bool, _option("Answer every model call from the cache.", "--replay")]
DryRunOption = Annotated[bool, _option("Estimate calls, tokens and price, and run nothing.", "--dry-run")]
RepeatsOption = Annotated[
    int, typer.Option(metavar="N", help="Run each trial this often, to see how much models vary.")
]
