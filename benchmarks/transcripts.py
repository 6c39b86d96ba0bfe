"""Reading and auditing real sessions, and a 100 MB session made from one of them.

Usage: python benchmarks/transcripts.py DATA_FOLDER
"""

import json
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from timing import cpu_seconds, report, tokenising_seconds

from contextlab.audit.files import audit_files
from contextlab.context.messages import text_of
from contextlab.reports.audit import audit_tables
from contextlab.transcripts.read import read_transcript

MEGABYTE = 1_000_000
VARIED = {"uuid", "id", "tool_use_id", "text", "content"}


def bare_loads(path):
    with path.open(encoding="utf-8") as file:
        for line in file if path.suffix == ".jsonl" else [file.read()]:
            with suppress(ValueError):
                json.loads(line)


def reading(paths):
    times = {
        path: [cpu_seconds(partial(read, path), 7) for read in (read_transcript, bare_loads)]
        for path in paths
    }
    ours, bare = map(sum, zip(*times.values(), strict=True))
    report(f"reading {len(paths)} files", ours, "json.loads", bare, "3x")
    print(f"  median file: {median(ours / bare for ours, bare in times.values()):.2f}x")
    for label, chosen in (("100 kB or more", True), ("under 100 kB", False)):
        group = [path for path in paths if (path.stat().st_size >= MEGABYTE / 10) == chosen]
        worst = max(group, key=lambda path: times[path][0] / times[path][1])
        report(f"  worst of {label}, {worst.name}", times[worst][0], "json.loads", times[worst][1])


def audit(path):
    return audit_tables(list(audit_files([path], {})))


def peak_memory():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def first_audit(path, warm_up):
    """Run in a new process: the libraries are loaded, and no cache has seen the file."""
    audit(warm_up)
    before = peak_memory()
    seconds = cpu_seconds(partial(audit, path), 1)
    return seconds, peak_memory() - before


def auditing(path, warm_up, repeats):
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        seconds, memory = min(pool.map(first_audit, [path] * repeats, [warm_up] * repeats))
    text = text_of(read_transcript(path).messages)
    label = f"audit of {path.name}, {path.stat().st_size / MEGABYTE:.1f} MB"
    report(label, seconds, "tokenising its messages", tokenising_seconds(text), "25x")
    return memory, len(text.encode())


def varied(value, copy):
    """The record with new ids and texts, so that no cache can answer for a copy."""
    if isinstance(value, list):
        return [varied(item, copy) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: f"{item} {copy}" if key in VARIED and isinstance(item, str) else varied(item, copy)
        for key, item in value.items()
    }


def large_session(source, folder):
    records = [json.loads(line) for line in source.read_bytes().splitlines()]
    path, copy = folder / "repeated.jsonl", 0
    with path.open("w", encoding="utf-8") as file:
        while file.tell() < 100 * MEGABYTE:
            copy += 1
            file.writelines(f"{json.dumps(varied(record, copy))}\n" for record in records)
    return path


def main(folder):
    paths = sorted(folder.glob("transcripts/*/*"), key=lambda path: path.stat().st_size)
    reading(paths)
    compacted = {path: read_transcript(path) for path in paths}
    compacted = {path: transcript for path, transcript in compacted.items() if transcript.compactions}
    sessions = [path for path, transcript in compacted.items() if transcript.format == "Claude Code"]
    for path in paths[-2:]:
        auditing(path, sessions[0], 3)
    with tempfile.TemporaryDirectory() as scratch:
        large = large_session(sessions[-1], Path(scratch))
        ours, bare = (cpu_seconds(partial(read, large), 1) for read in (read_transcript, bare_loads))
        report("reading 100 MB", ours, "json.loads", bare, "3x")
        memory, text = auditing(large, sessions[0], 1)
    print(f"  memory: {memory / text:.1f}x its text ({memory / MEGABYTE:.0f} MB / {text / MEGABYTE:.0f} MB)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
