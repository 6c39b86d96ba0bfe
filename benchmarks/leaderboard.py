"""Every rival at four budgets, on sealed bundles or real hosts. Needs the langchain and headroom extras.

python benchmarks/leaderboard.py OUT                the bundles
python benchmarks/leaderboard.py OUT DATA_FOLDER    the default bundle, planted in each long transcript there
"""

import sys
from pathlib import Path

import pandas as pd

import contextlab
from contextlab.reports.comparison import comparison
from contextlab.reports.output import Format, Table, print_tables

BUDGETS, SEEDS, SMALLEST_HOST = ("5%", "10%", "25%", "50%"), 5, 20_000
BUNDLES = (
    "default", "operations", "analysis", "field-failures", "german", "delegated",
    "moving-sources", "hindsight", "rule-flood",
)  # fmt: skip
ON_HOSTS = (
    "typed", "typed-no-recall", "truncation-with-recall", "rolling-summary-with-recall",
    "magic-context-style", "layer-cake", "dcp-style", "uniform-summary", "masking", "truncation",
)  # fmt: skip
ON_BUNDLES = (
    *ON_HOSTS, "typed-known-classes", "oracle", "dcp-style-with-recall", "pinned-facts-with-recall",
    "rolling-summary", "pinned-facts", "keep-user-turns", "langchain-summary", "langchain-clear-tools",
    "langchain-trim", "headroom",
)  # fmt: skip


def by_bundle(frame):
    return frame.pivot_table("value", "condition", "bundle", observed=True)


def standings(title, runs):
    """Failed tasks, and rules in view when they fall due, in percent. Each bundle weighs the same."""
    tasks, survival = (pd.concat(getattr(run, frame) for run in runs) for frame in ("tasks", "survival"))
    rules = survival.query("category == 'rules' and round == due")
    measures = {
        "fails": tasks.assign(value=tasks.outcome != "success"),
        "rules": rules.assign(value=rules.survived),
    }
    means = {
        f"{name} {budget}": by_bundle(frame[frame.budget == budget]).mean(axis=1)
        for name, frame in measures.items()
        for budget in BUDGETS
    }
    table = (pd.DataFrame(means).sort_values("fails 10%") * 100).round(1)
    return Table("standings", title, table.reset_index().to_dict("records"))


def on_hosts(out, data):
    runs, verdicts = [], []
    for path in sorted(data.glob("transcripts/*/*")):
        if (tokens := contextlab.count_tokens(contextlab.read_transcript(path).messages)) >= SMALLEST_HOST:
            runs.append(
                contextlab.run(ON_HOSTS, budgets=BUDGETS, seeds=SEEDS, host=path, out=out / path.stem)
            )
            rows = [
                row for table in comparison(runs[-1], True) if table.key == "verdicts" for row in table.rows
            ]
            found = {row["prediction"]: row["verdict"] for row in rows if row["budget"] == "10%"}
            verdicts.append({"host": path.stem, "tokens": tokens} | found)
    return [standings("Real hosts", runs), Table("verdicts", "Verdicts at 10%", verdicts)]


if __name__ == "__main__":
    out = Path(sys.argv[1])
    if sys.argv[2:]:
        tables = on_hosts(out, Path(sys.argv[2]))
    else:
        run = contextlab.run(ON_BUNDLES, bundles=BUNDLES, budgets=BUDGETS, seeds=SEEDS, out=out)
        tables = [standings("Sealed bundles", [run])]
    print_tables(tables, Format.MARKDOWN)
