"""`contextlab.compact` against tokenising, and against `headroom.compress` where that is installed.

Usage: python benchmarks/compact.py SESSIONS_FOLDER
"""

import json
import sys
import tracemalloc
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from timing import cpu_seconds, report, tokenising_seconds

import contextlab
from contextlab.context.memo import forget
from contextlab.context.messages import exchanges

SIZE = 100_000
LOOP_TURNS = 4000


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


def measure(sessions):
    """Each session unseen, and again after one more turn."""
    sessions = [(joined(groups), joined(groups[:-1]), groups) for groups in sessions]
    cold = [cpu_seconds(partial(compact, messages, SIZE // 10), 3, forget) for messages, _, _ in sessions]
    counting = [tokenising_seconds(messages) for messages, _, _ in sessions]
    report(f"{len(cold)} unseen sessions", sum(cold), "tokenising", sum(counting), "8")
    print(f"  the worst: {max(ours / theirs for ours, theirs in zip(cold, counting, strict=True)):.1f}x")
    again = sum(
        cpu_seconds(partial(compact, messages, SIZE // 10), 1, partial(compact, earlier, SIZE // 10))
        for messages, earlier, _ in sessions
    )
    report("`compact` again after one more turn", again, "the first call", sum(cold))
    if find_spec("headroom"):
        from contextlab.baselines.packages.headroom import load

        compress = load()
        compress(joined(retold(sessions[0][2], 0)))
        theirs = sum(cpu_seconds(partial(compress, messages), 1) for messages, _, _ in sessions)
        report("headroom.compress", theirs, "compact", sum(cold), "4 or more")


def measure_loop(groups):
    """The sessions one after another, as a loop of 4,000 turns in a 64k window."""
    groups = groups + retold(groups, 1)
    groups = [group for group in groups if group[0]["role"] != "system"][:LOOP_TURNS]
    context, seconds = contextlab.Compactor(64_000, trigger=contextlab.Trigger(stop=False)), {}
    for turn, group in enumerate(groups):
        context.add(*group)
        events, taken = len(context.events), cpu_seconds(context.view, 1)
        if len(context.events) > events:
            seconds[turn] = taken
    early, late = (
        median(seconds[turn] for turn in sorted(seconds, key=lambda turn: abs(turn - at))[:5])
        for at in (LOOP_TURNS // 10, len(groups))
    )
    report(f"a compaction at turn {len(groups):,}", late, f"one at turn {LOOP_TURNS // 10}", early, "2")

    forget()
    tracemalloc.start()
    messages = json.loads(json.dumps(joined(groups)))
    own = tracemalloc.get_traced_memory()[0]
    context = contextlab.Compactor(64_000, trigger=contextlab.Trigger(stop=False))
    context.view(messages)
    print(f"memory after that loop: {tracemalloc.get_traced_memory()[0] / own:.1f}x the messages (target 5)")


def main(data):
    sessions = {}
    for path in sorted(data.glob("*/*"), reverse=True):
        if path.parent.name not in sessions and (
            groups := first_tokens(exchanges(contextlab.read_transcript(path).messages), SIZE)
        ):
            sessions[path.parent.name] = groups
    compact(joined(next(iter(sessions.values())))[:40], 2000)  # loads the rule model
    measure(sessions.values())
    each = [
        retold(groups, number)
        for number, groups in zip(range(10), list(sessions.values()) * 10, strict=False)
    ]
    small = sum(cpu_seconds(partial(compact, joined(groups), SIZE // 10), 2, forget) for groups in each) / 10
    large = cpu_seconds(partial(compact, joined(joined(each)), SIZE), 2, forget)
    report("a million tokens", large, "100,000", small, "12")
    measure_loop(joined(sessions.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
