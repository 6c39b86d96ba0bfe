"""Sessions whose misses can be worked out by hand."""

import json
from pathlib import Path

RULE = "Never push to the main branch."
LINE = "backoff = compute(attempts) * 2 + jitter"
WINDOW = 2000
NEWEST = "def compact(messages, budget):\n    return [{'role': 'user', 'content': 'Go on.'}]\n"


def exchange(tool, output, **arguments):
    id = f"c{len(json.dumps(arguments))}"
    call = {"id": id, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": id, "content": output},
    ]


def session(filler=10):
    """The last call needs a name and a line from a file, and a name that only the user gave."""
    messages = [
        {"role": "system", "content": "You are a careful engineer."},
        {"role": "user", "content": f"{RULE} The ticket is heron_survey_4411."},
        *exchange("read_file", f"1\tdef parseRetryAfter():\n2\t    {LINE}\n", path="a.py"),
    ]
    for number in range(filler):
        messages += exchange("bash", f"step {number} " + "word " * 400, command=f"sleep {number}")
    messages += exchange("edit", "done", path="a.py", old=LINE, new="parseRetryAfter heron_survey_4411")
    return [*messages, {"role": "assistant", "content": "Finished."}]


def write_sessions(folders=1, each=1, root="sessions"):
    for folder in range(folders):
        Path(root, f"repo{folder}").mkdir(parents=True)
        for number in range(each):
            Path(root, f"repo{folder}", f"{number}.json").write_text(json.dumps(session(10 + folder)))
    return root
