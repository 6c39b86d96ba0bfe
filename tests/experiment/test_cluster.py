import os
import signal

import pytest

from contextlab.experiment.folder import RunFolder
from tests.experiment.runs import folder_of, lines_of, small_run

distributed = pytest.importorskip("distributed")


def test_a_cluster_gives_the_same_records_even_when_a_worker_is_killed(monkeypatch):
    conditions = ["truncation"]
    local = sorted(lines_of(folder_of(small_run(conditions, seeds=10))))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:
        append, lost = RunFolder.append, []

        def append_then_kill(folder, line):
            append(folder, line)
            if not lost:
                busiest = max(cluster.scheduler.workers.values(), key=lambda worker: len(worker.processing))
                lost.append(len(busiest.processing))
                os.kill(busiest.pid, signal.SIGKILL)

        monkeypatch.setattr(RunFolder, "append", append_then_kill)
        results = small_run(conditions, seeds=10, scheduler=cluster.scheduler_address)
    assert lost[0] > 0
    assert sorted(lines_of(folder_of(results))) == local
