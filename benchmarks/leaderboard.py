"""Failed tasks of typed retention and each rival, with a store and without, at 5% and 10%.

The target is a ratio of 0.5 or less to the best rival on both sides. Running it again resumes it.
"""

import argparse
from pathlib import Path

import pandas as pd

import contextlab
from contextlab.reports.output import Format, Table, print_tables

BUNDLES = (
    "default",
    "operations",
    "analysis",
    "field-failures",
    "german",
    "delegated",
    "moving-sources",
    "hindsight",
    "rule-flood",
)
CONDITIONS = (
    "typed", "truncation-with-recall", "rolling-summary-with-recall", "pinned-facts-with-recall",
    "dcp-style-with-recall", "magic-context-style", "layer-cake",
    "typed-no-recall", "truncation", "uniform-summary", "rolling-summary", "pinned-facts", "dcp-style",
    "keep-user-turns", "masking",
)  # fmt: skip
MIN_HOST_TOKENS = 20_000


def failed(tasks, *across):
    """In percent, by condition and budget. Each bundle weighs the same."""
    keys = ["budget", "condition", *across]
    by_bundle = tasks.groupby(list(dict.fromkeys([*keys, "bundle"])), observed=True).failed.mean()
    return by_bundle.groupby(keys, observed=True).mean() * 100


def table(key, title, frame):
    return Table(key, title, frame.round(1).reset_index().to_dict("records"))


def tables(runs):
    tasks = pd.concat(run.tasks for run in runs)
    tasks = tasks.assign(failed=tasks.outcome != "success")
    conditions = runs[0].conditions
    figures = pd.DataFrame(
        {
            "failed": failed(tasks),
            "lookups": failed(tasks[~tasks.unprompted]),
            "unprompted": failed(tasks[tasks.unprompted]),
            "passed after a fetch": failed(tasks.assign(failed=~tasks.failed & (tasks.fetches > 0))),
        }
    )
    ratios, boards = [], []
    for budget in runs[0].setup.budgets:
        for typed, store in (("typed", True), ("typed-no-recall", False)):
            names = [name for name in conditions if conditions[name]["store"] == store]
            board = figures.loc[budget].loc[names].sort_values("failed")
            title = f"{'With' if store else 'Without'} a store at {budget}, % of tasks"
            boards.append(table("leaderboard", title, board))
            rivals = [name for name in board.index if conditions[name]["policy"] != "typed"]
            ours, theirs = board.failed[typed], board.failed[rivals[0]]
            ratios.append(
                {"budget": budget, "condition": typed, "fails": round(ours, 1), "best rival": rivals[0]}
                | {"it fails": round(theirs, 1), "ratio": round(ours / theirs, 2) if theirs else None}
            )
            compared = tasks[(tasks.budget == budget) & tasks.condition.isin([typed, rivals[0]])]
            for column in ("bundle", "kind"):
                split = failed(compared, column).loc[budget].unstack("condition")
                if len(behind := split[split[typed] > split[rivals[0]] / 2]):
                    boards.append(
                        table("behind", f"Failed tasks by {column}, where the ratio is over 0.5", behind)
                    )
    return [Table("target", "Typed retention against the best rival, % of tasks", ratios), *boards]


def hosts_in(data):
    for path in sorted(data.glob("transcripts/*/*")):
        if contextlab.count_tokens(contextlab.read_transcript(path).messages) >= MIN_HOST_TOKENS:
            yield path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the runs")
    parser.add_argument(
        "data", type=Path, nargs="?", help="plant in each long transcript of this data folder"
    )
    parser.add_argument("--split", default="sealed", choices=("sealed", "development"))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--budget", action="append", help="default: 5%% and 10%%")
    parser.add_argument(
        "--bundle", action="append", help="default: nine bundles, or `default` in transcripts"
    )
    parser.add_argument("--also", action="append", default=[], help="a further condition, such as headroom")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    options = {
        "bundles": given.bundle or (["default"] if given.data else BUNDLES),
        "budgets": given.budget or ["5%", "10%"],
        **{name: getattr(given, name) for name in ("split", "seeds", "workers", "out")},
    }
    hosts = hosts_in(given.data) if given.data else [None]
    runs = [contextlab.run([*CONDITIONS, *given.also], host=host, **options) for host in hosts]
    print_tables(tables(runs), Format.MARKDOWN)


if __name__ == "__main__":
    main()
