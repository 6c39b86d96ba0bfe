"""Running many trials at once: on this machine's cores, in threads that wait on models, or on a cluster."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from itertools import groupby
from typing import TypeVar

from contextlab.context.errors import ContextLabError, missing_extra
from contextlab.experiment.plan import Plan
from contextlab.experiment.records import Trial
from contextlab.experiment.seats import Seats
from contextlab.experiment.trial import run_trial
from contextlab.experiment.worker import WorkerEnded, Workers

Keep = Callable[[bytes], None]
Job = TypeVar("Job")
TRIALS_WORTH_A_PROCESS = 8


def on_cores(plan: Plan, trials: Sequence[Trial], keep: Keep, workers: int | None) -> None:
    lanes = workers or min(_cores(), math.ceil(len(trials) / TRIALS_WORTH_A_PROCESS))
    batches = _batches(trials, lanes)
    if lanes == 1:
        for batch in batches:
            run_batch(keep, plan, batch)
        return
    processes = Workers()

    def send(batch: list[Trial]) -> None:
        try:
            with processes.borrow() as worker:
                worker.call(run_batch, plan, batch, answer=keep)
        except WorkerEnded as error:
            raise ContextLabError(f"a worker was lost: {error}. The same command resumes the run.") from None

    _in_threads(send, batches, lanes, processes.close)


def with_models(plan: Plan, trials: Sequence[Trial], keep: Keep, seats: Seats) -> None:
    """In one process, because the limits on cost, concurrency and failures are the whole run's."""

    def one(trial: Trial) -> None:
        keep(run_trial(plan, trial, seats).line())

    _in_threads(one, trials, seats.plan.concurrency, seats.close)


def on_cluster(plan: Plan, trials: Sequence[Trial], keep: Keep, address: str) -> None:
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
        finished = distributed.as_completed(
            client.map(partial(_batch_lines, plan), batches, pure=False), loop=client.loop
        )
        try:
            for future in finished:
                for line in future.result():
                    keep(line)
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise ContextLabError(f"the cluster lost a trial: {error} The same command resumes.") from None


def run_batch(keep: Keep, plan: Plan, trials: Iterable[Trial]) -> None:
    for trial in trials:
        keep(run_trial(plan, trial).line())


def _batch_lines(plan: Plan, trials: Iterable[Trial]) -> list[bytes]:
    lines: list[bytes] = []
    run_batch(lines.append, plan, trials)
    return lines


def _batches(trials: Sequence[Trial], lanes: int) -> list[list[Trial]]:
    """The trials of one bundle and seed stay together, and so build it once, unless lanes would idle."""
    groups = [list(group) for _, group in groupby(trials, lambda trial: (trial.bundle, trial.seed))]
    pieces = max(lanes // len(groups), 1)
    return [group[first::pieces] for group in groups for first in range(min(pieces, len(group)))]


def _in_threads(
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
