"""Recall and retrieval on a large store. Usage: python benchmarks/store.py [ENTRIES]"""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import cpu_seconds, report, tokenising_seconds

from contextlab import Store, answer_recall, retrieve
from contextlab.context.store import pointer_to

ENTRIES_PER_COMPACTION = 200
WORDS = ("ledger", "export", "queue", "retry", "cache", "schema", "token", "worker", "invoice", "route")
SEARCHES = {"an exact name": "job_{}", "common words": "retry worker status {}"}


def entry(at, rng):
    said = " ".join(rng.choices(WORDS, k=8))
    if at % 1000 == 0:
        return "user", f"Never edit anything under vendor_{at}/ by hand."
    if at % 10 == 0:
        return "assistant", f"I looked at the {said} in job_{at}."
    return f"tool: bash jobs show {at}", f"job_{at} {said}\nstatus {rng.randrange(600)} after {at} ms"


def fill(folder, count):
    """The last archive's pointer. The texts are written directly, since a store syncs each to the disk."""
    store, rng, earlier = Store(folder), random.Random(0), []
    for start in range(0, count, ENTRIES_PER_COMPACTION):
        entries = [entry(at, rng) for at in range(start, start + ENTRIES_PER_COMPACTION)]
        for _, text in entries:
            Path(folder, f"{pointer_to(text)[4:]}.txt").write_bytes(text.encode())
        earlier = [
            ("earlier", store.collect(earlier + [(label, pointer_to(text)) for label, text in entries]))
        ]
    return earlier[0][1]


def measure(name, call, search, baseline):
    """No two calls search for the same thing."""
    searches = map(search.format, range(101, 200))
    first, later = (cpu_seconds(lambda: call(next(searches)), repeats) for repeats in (1, 3))
    report(f"{name}, first call", first, "tokenising the store", baseline)
    report(f"{name}, later calls", later, "the first", first, "0.1x")


def recall(store, pointer, search):
    return answer_recall(store, {"pointer": pointer, "search": search})


with tempfile.TemporaryDirectory() as folder:
    archive = fill(folder, int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
    tokenising = tokenising_seconds(Store(folder).recall(archive))
    for label, search in SEARCHES.items():
        measure(f"recall of {label}", partial(recall, Store(folder), archive), search, tokenising)
    messages = [{"role": "user", "content": "Always run the linter."}]
    measure("retrieve", partial(retrieve, Store(folder), messages=messages), search, tokenising)
