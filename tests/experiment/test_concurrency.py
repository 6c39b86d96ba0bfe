import pytest

from tests.experiment.runs import small_run
from tests.models.server import Server


@pytest.mark.parametrize(("seeds", "concurrency"), [(1, 3), (4, 12)])
def test_a_run_keeps_as_many_calls_in_flight_as_it_may(seeds, concurrency):
    with Server() as server:
        server.latency = 0.3
        model = {"reader": "openai/m", "base_url": server.url, "concurrency": concurrency}
        small_run("oracle", seeds=seeds, rounds=1, **model)
    assert server.most_busy == concurrency
