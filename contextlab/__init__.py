"""Measure what context compaction destroys, and compact by retention class instead."""

import time
from importlib import import_module
from typing import Any

__version__ = "0.2.0"
IMPORTED_NS = time.time_ns()  # a file edited since then may differ from the code in memory
# Each name loads on first use, so that importing the package costs nothing.
_HOMES = {
    "BudgetExhausted": "compactor.protocol",
    "Compactor": "compactor.loop",
    "ContextLabError": "context.errors",
    "Hints": "retention.hints",
    "ModelError": "models.protocol",
    "RetentionClass": "retention.item",
    "Store": "context.store",
    "Trigger": "compactor.trigger",
    "Verdict": "judging.verdict",
    "View": "compactor.protocol",
    "answer_recall": "compactor.recall_tool",
    "backtest": "experiment.backtest",
    "classify": "retention.classifier",
    "compact": "compactor.compact",
    "count_tokens": "context.tokens",
    "judge": "judging.offline",
    "load_results": "experiment.results",
    "open_seats": "experiment.roles",
    "partition": "compactor.partition",
    "read_transcript": "transcripts.read",
    "recall_tool": "compactor.recall_tool",
    "retrieve": "compactor.retrieval",
    "run": "experiment.run",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'contextlab' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"contextlab.{_HOMES[name]}"), name)
    return globals()[name]
