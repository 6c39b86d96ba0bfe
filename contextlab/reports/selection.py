"""A part of the results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from contextlab.experiment.results import Results, as_stored, load_results

Names = Sequence[str] | None


def selected(runs: Sequence[Path] | None, bundles: Names, budgets: Names, conditions: Names) -> Results:
    """The results with just the named bundles, budgets and conditions. Naming none keeps all."""
    results = load_results(runs or ())
    for column, names in (("bundle", bundles), ("budget", budgets), ("condition", conditions)):
        if names:
            wanted = [as_stored(column, name, results.trials[column].unique()) for name in names]
            frames = {key: frame for key, frame in vars(results).items() if isinstance(frame, pd.DataFrame)}
            kept: dict[str, Any] = {key: frame[frame[column].isin(wanted)] for key, frame in frames.items()}
            results = replace(results, **kept)
    return results
