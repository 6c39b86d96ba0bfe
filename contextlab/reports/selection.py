"""A part of the results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from contextlab.context.errors import ContextLabError
from contextlab.experiment.results import Results, load_results

Names = Sequence[str] | None


def selected(runs: Sequence[Path] | None, bundles: Names, budgets: Names, conditions: Names) -> Results:
    return only(load_results(runs or ()), bundles, budgets, conditions)


def only(results: Results, bundles: Names = None, budgets: Names = None, conditions: Names = None) -> Results:
    """The results with just the named bundles, budgets and conditions. Naming none keeps all."""
    for column, names in (("bundle", bundles), ("budget", budgets), ("condition", conditions)):
        if names:
            wanted = [_spelt_as_stored(column, name, list(results.trials[column].unique())) for name in names]
            frames = {key: frame for key, frame in vars(results).items() if isinstance(frame, pd.DataFrame)}
            kept: dict[str, Any] = {key: frame[frame[column].isin(wanted)] for key, frame in frames.items()}
            results = replace(results, **kept)
    return results


def _spelt_as_stored(column: str, name: str, known: list[str]) -> str:
    match = name if name in known else next((one for one in known if one.lower() == name.lower()), None)
    if match is None:
        raise ContextLabError(f"these results have no {column} {name!r}. They have: {', '.join(known)}.")
    return match
