"""`contextlab.compact` against tokenising, and against `headroom.compress` where that is installed.

Usage: python benchmarks/compact.py DATA_FOLDER
"""

import json
import sys
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from timing import cpu_seconds, report, tokenising_seconds

import contextlab
from contextlab.context.memo import forget
from contextlab.context.messages import exchanges

SIZE = 100_000


def compact(messages, budget):
    try:
        return contextlab.compact(messages, budget, store=contextlab.Store())
    except contextlab.BudgetExhausted as exhausted:
        return exhausted.partial


def first_tokens(groups, size):
    taken = []
    for group in groups:
        taken.append(group)
        size -= contextlab.count_tokens(group)
        if size <= 0:
            return taken
    return None


def joined(groups):
    return [message for group in groups for message in group]


def retold(groups, number):
    """The same session with a mark on every line, so that no cache has seen it."""
    return json.loads(json.dumps(groups).replace('"content": "', f'"content": "{number} '))


def measure(name, groups):
    messages, earlier = joined(groups), joined(groups[:-1])
    cold = cpu_seconds(partial(compact, messages, SIZE // 10), 5, forget)
    report(f"{name}, unseen", cold, "tokenising", tokenising_seconds(messages), "8")

    def seen_before():
        forget()
        return compact(earlier, SIZE // 10).messages

    again = cpu_seconds(partial(compact, messages, SIZE // 10), 5, seen_before)
    report("  one more turn, on the whole record", again, "the first call", cold, "0.1")
    carried = seen_before() + groups[-1]
    again = cpu_seconds(partial(compact, carried, SIZE // 10), 5, seen_before)
    report("  one more turn, on the last view", again, "the first call", cold, "0.1")
    if find_spec("headroom"):
        from contextlab.baselines.packages.headroom import load

        compress, copies = load(), (joined(retold(groups, number)) for number in range(9))
        compress(next(copies))
        unseen = [next(copies) for _ in range(3)]
        report(
            "  headroom.compress", cpu_seconds(lambda: compress(unseen.pop())), "compact", cold, "4 or more"
        )


def main(data):
    sessions = {}
    for path in sorted(data.glob("transcripts/*/*")):
        with suppress(contextlab.ContextLabError):
            if groups := first_tokens(exchanges(contextlab.read_transcript(path).messages), SIZE):
                sessions[path.stem] = groups
    compact(joined(next(iter(sessions.values())))[:40], 2000)  # loads the rule model
    for name, groups in sessions.items():
        measure(name, groups)
    each = [
        retold(groups, number)
        for number, groups in zip(range(10), list(sessions.values()) * 10, strict=False)
    ]
    small = sum(cpu_seconds(partial(compact, joined(groups), SIZE // 10), 2, forget) for groups in each) / 10
    large = cpu_seconds(partial(compact, joined(joined(each)), SIZE), 2, forget)
    report("a million tokens", large, "100,000", small, "12")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
