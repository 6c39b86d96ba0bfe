"""Small runs for the tests."""

from pandas.testing import assert_frame_equal

import contextlab

SMALL = {"bundles": "small", "budgets": "25%", "rounds": 3, "seeds": 1, "split": "development"}
SMALL_FLAGS = ["--bundle", "small", "--budget", "25%", "--rounds", "3", "--split", "development"]
FRAMES = ("survival", "tasks", "events", "compactions", "classes", "trials")


def small_run(conditions, **options):
    return contextlab.run(conditions, **{"workers": 1} | SMALL | options)


def folder_of(results):
    return next(iter(results.folders.values()))


def lines_of(folder):
    return (folder / "trials.jsonl").read_bytes().splitlines(keepends=True)


def assert_same(first, second):
    for name in FRAMES:
        assert_frame_equal(getattr(first, name), getattr(second, name))
