"""The share of a CI log's critical signals that stay when it is cut to 1,000 tokens: logs.py DATA_FOLDER."""

import json
import sys
from pathlib import Path
from statistics import mean

import contextlab
from contextlab.context.messages import text_of
from contextlab.context.text import squeeze

BUDGET = 1000


def view_of(log, policy):
    call = {
        "id": "1",
        "type": "function",
        "function": {"name": "bash", "arguments": '{"command": "ci logs"}'},
    }
    messages = [
        {"role": "user", "content": "Why did the build fail?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": log},
    ]
    return squeeze(text_of(contextlab.compact(messages, BUDGET, policy).messages))


def is_in(text, signal):
    forms = [signal.get("value"), signal.get("file"), *signal.get("aliases", [])]
    return any(squeeze(form) in text for form in forms if form and len(form.strip()) > 3)


shares = {"typed": [], "truncation": []}
for path in sorted(Path(sys.argv[1], "logs").glob("*.log")):
    log, signals = path.read_text("utf-8"), json.loads(path.with_suffix(".signals.json").read_bytes())
    if critical := [one for one in signals if one["importance"] == "critical" and is_in(squeeze(log), one)]:
        for policy, own in shares.items():
            view = view_of(log, policy)
            own.append(mean(is_in(view, signal) for signal in critical))
for policy, own in shares.items():
    print(f"{policy}: {mean(own):.1%} of the signals in {len(own)} logs")
