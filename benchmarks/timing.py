"""What the benchmarks share. Each figure is a ratio of two timings from the same run."""

import time
from functools import cache

import bpe_openai

from contextlab.context.messages import text_of

CHUNK = 100_000


def cpu_seconds(work, repeats=3, before=lambda: None):
    """The least CPU time of several calls. `before` runs untimed, to empty caches."""
    times = []
    for _ in range(repeats):
        before()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


@cache
def _encoding():
    return bpe_openai.get_encoding("o200k_base")


def tokenising_seconds(messages_or_text):
    """The CPU time to tokenise the text once, with no cache."""
    text = messages_or_text if isinstance(messages_or_text, str) else text_of(messages_or_text)
    encode = _encoding().encode_ordinary
    return cpu_seconds(lambda: [encode(text[at : at + CHUNK]) for at in range(0, len(text), CHUNK)], 5)


def report(label, seconds, baseline, baseline_seconds, target=""):
    aim = f"; target {target}" if target else ""
    ratio = seconds / baseline_seconds
    print(
        f"{label}: {ratio:.2f}x {baseline} ({seconds * 1000:.1f} ms / {baseline_seconds * 1000:.1f} ms{aim})"
    )
