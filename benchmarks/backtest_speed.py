"""A backtest against tokenising its sessions, and its memory: backtest_speed.py SESSIONS_FOLDER.

A time covers all of `contextlab.backtest` on one session, from reading the file to loading the results.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import cpu_seconds, report, tokenising_seconds

import contextlab
from contextlab.experiment.replay import REPLAY_CONDITIONS

SAMPLE = 10
files = sorted(Path(sys.argv[1]).glob("*/*"), key=lambda file: file.stat().st_size, reverse=True)


def peak_megabytes(sessions, out):
    flags = "--condition", "truncation", "--window", "32k", "--workers", "1", "--out", out
    command = [sys.executable, "-m", "contextlab", "backtest", *sessions, *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


with tempfile.TemporaryDirectory() as out:
    if not sys.argv[2:]:  # first, because a child's peak memory starts from its parent's
        few, every = peak_megabytes(files[::10], out), peak_megabytes(files, out)
        print(f"10x sessions: {every / few:.2f}x the memory ({every:.0f} MB / {few:.0f} MB)")
    sample = files[5 : len(files) // 2 : len(files) // 2 // SAMPLE]
    tokenising = sum(tokenising_seconds(contextlab.read_transcript(file).messages) for file in sample)
    for name in sys.argv[2:] or REPLAY_CONDITIONS:
        contextlab.backtest(files[0], name, 128_000, out)  # loads the modules
        runs = [lambda file=file, name=name: contextlab.backtest(file, name, 32_000, out) for file in sample]
        report(name, sum(cpu_seconds(run, 1) for run in runs), "tokenising", tokenising, "20x")
