"""Every condition on real sessions, by owner: backtest.py SESSIONS FOLDS OUT [CONDITION]...

SESSIONS holds OWNER+REPOSITORY/ folders. FOLDS holds OWNER.json, forecast weights that were fitted without
that owner's sessions; `python -m training.forecast SESSIONS FOLDS` writes them.

OUT keeps each condition's counts, so a second call runs only what is missing, and the conditions that it
names. It prints the tables of all that OUT holds, with the version of the code behind each condition, and
plots the main conditions in OUT/misses.png.
"""

import json
import math
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pandas as pd

import contextlab
from contextlab.context.files import write_whole
from contextlab.experiment.code_version import package_hash
from contextlab.experiment.conditions import load_condition
from contextlab.experiment.results import BacktestResults
from contextlab.reports.backtest import backtest_tables, window_text
from contextlab.reports.output import Format, Table, print_tables
from contextlab.reports.plots import write_plots

# Each window, and the share of it that a compaction leaves.
SETTINGS = {32_000: 0.5, 64_000: 0.125}
FITTED = ["typed", "typed-no-recall", "forecast-only"]
RIVALS = [
    *("truncation", "masking", "cliffcompaction", "langchain-trim", "langchain-clear-tools", "headroom"),
    *("langchain-summary", "rolling-summary", "keep-user-turns", "pinned-facts", "dcp-style", "layer-cake"),
    *("magic-context-style", "truncation-middle", "truncation-size", "uniform-summary"),
]
PLOTTED = ["typed", "forecast-only", *RIVALS[:3], "langchain-clear-tools", "headroom", "rolling-summary"]


def folds_of(sessions, folds):
    """The repositories that share each set of weights, by one file that holds it."""
    found, first = defaultdict(list), {}
    for folder in sorted(filter(Path.is_dir, sessions.iterdir())):
        weights = folds / f"{folder.name.partition('+')[0]}.json"
        found[first.setdefault(weights.read_bytes(), weights.absolute())].append(folder)
    return found


def held_out(name, weights, scratch):
    condition = load_condition(name)
    if condition.policy not in ("typed", "forecast-only"):
        return name
    options = condition.options | {"forecast": str(weights)}
    path = Path(scratch, f"{condition.name}.yaml")
    path.write_text(json.dumps({"policy": condition.policy, "store": condition.store, "options": options}))
    return path


def run_missing(sessions, folds, names, counts):
    for weights, folders in folds_of(sessions, folds).items():
        for window, low_water in SETTINGS.items():
            files = {name: counts / name / f"{window}-{weights.stem}.csv" for name in names}
            if not (missing := [name for name, file in files.items() if not file.exists()]):
                continue
            print(f"{len(folders)} repositories at {window:,}: {', '.join(missing)}", file=sys.stderr)
            with tempfile.TemporaryDirectory() as scratch:
                conditions = [held_out(name, weights, scratch) for name in missing]
                results = contextlab.backtest(folders, conditions, window, scratch, low_water=low_water)
            paths = [results.root / name for name in results.trials.session]
            trials = results.trials.assign(
                session=[f"{path.parent.name}/{path.name}" for path in paths],
                folder=[path.parent.name for path in paths],
                code=f"code {package_hash()[:12]}",
            )
            for name, own in trials.groupby("condition"):
                files[name].parent.mkdir(parents=True, exist_ok=True)
                write_whole(files[name], own.to_csv(index=False).encode())


def headline(totals, ratios, trials):
    """One line for each condition, with both settings side by side."""
    rows = defaultdict(dict)
    for total, ratio in zip(totals.rows, ratios.rows, strict=True):
        at = window_text(total["window"])
        rows[total["condition"] + "*" * total["store"]] |= {
            **{f"{at} {kind}s": f"{ratio[f'{kind}_ratio'] or math.nan:.2f}" for kind in ("name", "line")},
            f"{at} rules lost": f"{total['rules_lost']:,}",
            f"{at} dollars": f"{total['dollars'] or math.nan:,.0f}",
        }
    notes = [f"A compaction leaves {share:.1%} of {window_text(size)}." for size, share in SETTINGS.items()]
    notes += [
        f"Run with {code}: {', '.join(own.unique())}." for code, own in trials.groupby("code").condition
    ]
    lines = [{"condition": name, **row} for name, row in rows.items()]
    return Table("headline", "Missed names and lines as ratios to truncation's", lines, notes=notes)


def main(sessions, folds, out, again):
    counts, started = out / "counts", time.monotonic()
    for file in (file for name in again for file in (counts / name).glob("*.csv")):
        file.unlink()
    run_missing(sessions, folds, again or FITTED + RIVALS, counts)
    trials = pd.concat(map(pd.read_csv, sorted(counts.glob("*/*.csv"))), ignore_index=True)
    sizes = trials.groupby("condition").size()
    if partial := list(sizes.index[sizes != len(SETTINGS) * trials.session.nunique()]):
        sys.exit(
            f"{', '.join(partial)} did not run on the same sessions as the rest. Name them to run again."
        )
    conditions = {name: load_condition(name).model_dump() for name in sizes.index}
    results = BacktestResults(trials.sort_values(["window", "session"]), None, conditions, {}, 0, 0, sessions)
    choice, totals, ratios = backtest_tables(results, full=True)
    print_tables([headline(totals, ratios, trials), choice, totals, ratios], Format.MARKDOWN)
    few = replace(results, trials=results.trials[results.trials.condition.isin(PLOTTED)])
    print(f"Wrote {write_plots(few, (), out)[0]} after {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:4]), sys.argv[4:])
