"""Find each rival's best options on real sessions: session_options.py SESSIONS_FOLDER [POLICY]...

It takes the median session of every second folder, and tries one option at a time. The sessions of the other
folders then show what the choice is worth. The result is what `session_options` holds in conditions/.
"""

import json
import sys
import tempfile
from pathlib import Path

import contextlab

TAILS = [0.05, 0.3, 0.6, 0.9]
CUTS = [64, 400, 1000, 4000, 16000]
GRID = {
    "truncation-middle": {"head": [0.5, 0.2, 0.05]},
    "truncation-size": {"smallest": CUTS},
    "masking": {"smallest": CUTS},
    "uniform-summary": {"smallest": [48, 200, 1000, 4000]},
    "rolling-summary": {"tail": TAILS},
    "keep-user-turns": {"turns": [0.2, 0.05]},
    "pinned-facts": {"tail": TAILS, "pinned": [0.5, 0.1]},
    "dcp-style": {"tail": TAILS, "protected": [0.3, 0.1]},
    "magic-context-style": {"tail": TAILS, "notes": [0.5, 0.1]},
    "layer-cake": {"tail": TAILS, "output": [2000, 8000]},
    "langchain-clear-tools": {"smallest": CUTS, "keep": [0, 3, 10]},
    "langchain-summary": {"tail": TAILS},
    "headroom": {"smallest": CUTS, "protect_recent": [0, 8, 40]},
    "cliffcompaction": {
        "keep_recent": [3, 10, 100],
        "result_max_chars": [500, 100, 2000],
        "smallest": [64, 4000],
    },
}


def misses(sessions, policy, options):
    with tempfile.TemporaryDirectory() as scratch:
        condition = Path(scratch, "tried.yaml")
        condition.write_text(json.dumps({"policy": policy, "options": options}))
        (row,) = contextlab.backtest(sessions, condition, 32_000, scratch, workers=1).summary.itertuples()
    return row.name_misses + row.line_misses


folders = [sorted(one.iterdir(), key=lambda file: file.stat().st_size) for one in Path(sys.argv[1]).iterdir()]
medians = sorted(files[len(files) // 2] for files in folders)
tuning, unseen = medians[::2], medians[1::2]
print(
    f"truncation misses {misses(tuning, 'truncation', {})}, and on unseen {misses(unseen, 'truncation', {})}"
)
for policy in sys.argv[2:] or GRID:
    best, tried = {option: values[0] for option, values in GRID[policy].items()}, {}
    for option, values in GRID[policy].items():
        for options in (best | {option: value} for value in values):
            if (key := json.dumps(options)) not in tried:
                tried[key] = misses(tuning, policy, options)
        best = json.loads(min(tried, key=tried.get))
    print(f"{policy}: {best} misses {min(tried.values())}, and on unseen {misses(unseen, policy, best)}")
    print(*(f"    {count:5} {options}" for options, count in tried.items()), sep="\n", flush=True)
