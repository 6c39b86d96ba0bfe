"""Running many trials at once: on this machine's cores, in threads that wait on models, or on a cluster."""

import math
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from contextlab.context.errors import ContextLabError, missing_extra
from contextlab.experiment.folder import claim_folder, say
from contextlab.experiment.guard import POLICY_PROCESSES
from contextlab.experiment.manifest import BaseManifest
from contextlab.experiment.records import Trial
from contextlab.experiment.worker import WorkerEnded, Workers

TrialRunner = Callable[[Trial], bytes]
"""Runs one trial, and returns its record."""
Keep = Callable[[bytes], None]
Launch = Callable[[Sequence[Trial], Keep], None]
Job = TypeVar("Job")
TRIALS_WORTH_A_PROCESS = 8


def run_trials(manifest: BaseManifest, out: Path, launch: Launch, resume: bool = True) -> Path:
    """Start or resume the run in a folder under `out`, and return that folder."""
    columns = "trials", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console, appending = Console(stderr=True, force_jupyter=False), threading.Lock()
    # Without a terminal the bar cannot move, and it would leave a stray line in a notebook or a log.
    hidden = not sys.stderr.isatty()
    bar = Progress(*columns, console=console, transient=True, disable=hidden, redirect_stdout=False)
    with closing(POLICY_PROCESSES), claim_folder(out, manifest, resume) as folder, bar:
        pending, planned = folder.pending(), len(manifest.trials())
        if folder.index:
            say(f"Resuming {folder.path}: {len(pending):,} of {planned:,} trials are left.")
        task = bar.add_task("", total=planned, completed=planned - len(pending))

        def keep(line: bytes) -> None:
            with appending:
                folder.append(line)
            bar.advance(task)

        try:
            launch(pending, keep)
        except KeyboardInterrupt:
            say("Stopped. Finished trials are kept; the same command resumes the run.")
            raise
    return folder.path


def launcher(work: TrialRunner, workers: int | None, scheduler: str | None) -> Launch:
    if workers is not None and workers < 1:
        raise ContextLabError(f"workers: expected 1 or more, not {workers}.")
    return partial(_on_cluster, work, scheduler) if scheduler else partial(_on_cores, work, workers)


def in_threads(
    work: Callable[[Job], None], jobs: Iterable[Job], threads: int, stop: Callable[[], None]
) -> None:
    """The first failure, or Ctrl-C, drops the waiting jobs and calls `stop` to end the running ones."""
    with ThreadPoolExecutor(threads) as pool:
        try:
            for future in as_completed([pool.submit(work, job) for job in jobs]):
                future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            stop()


def _on_cores(work: TrialRunner, workers: int | None, trials: Sequence[Trial], keep: Keep) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    lanes = workers or min(cores, math.ceil(len(trials) / TRIALS_WORTH_A_PROCESS))
    if lanes == 1:
        _run_batch(keep, work, trials)
        return
    processes = Workers()

    def send(batch: list[Trial]) -> None:
        try:
            with processes.borrow() as worker:
                worker.call(_run_batch, work, batch, answer=keep)
        except WorkerEnded as error:
            raise ContextLabError(f"a worker was lost: {error}. The same command resumes the run.") from None

    in_threads(send, _batches(trials, lanes), lanes, processes.close)


def _on_cluster(work: TrialRunner, address: str, trials: Sequence[Trial], keep: Keep) -> None:
    try:
        import distributed
    except ImportError:
        raise missing_extra("--scheduler", "dask") from None
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ContextLabError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        batches = _batches(trials, sum(client.nthreads().values()))
        futures = client.map(lambda batch: list(map(work, batch)), batches, pure=False)
        try:
            for future in distributed.as_completed(futures, loop=client.loop):
                for line in future.result():
                    keep(line)
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise ContextLabError(f"the cluster lost a trial: {error} The same command resumes.") from None


def _run_batch(keep: Keep, work: TrialRunner, trials: Iterable[Trial]) -> None:
    for trial in trials:
        keep(work(trial))


def _batches(trials: Sequence[Trial], lanes: int) -> list[list[Trial]]:
    """The trials of one seed or session stay together, and so prepare it once, unless lanes would idle."""
    groups = [list(group) for _, group in groupby(trials, lambda trial: (trial.bundle, trial.seed))]
    pieces = max(lanes // len(groups), 1)
    return [group[first::pieces] for group in groups for first in range(min(pieces, len(group)))]
