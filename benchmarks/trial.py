"""A trial against tokenising its bundle, the default run's use of cores and memory, and tenfold sizes.

Each trial is timed on a seed that the process has not met, so that no cache holds its text.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

import yaml
from timing import cpu_seconds, report, tokenising_seconds

from contextlab.bundles.recipe import load_recipe
from contextlab.experiment.conditions import DEFAULT_CONDITIONS
from contextlab.experiment.plan import make_plan
from contextlab.experiment.records import Trial, fault_in
from contextlab.experiment.trial import run_trial

SEEDS = count(1000)


def trial_seconds(plan, repeats=3):
    """Building the bundle, and then one trial on it."""
    (bundle,), (condition,) = plan.recipes, plan.conditions

    def once(seed):
        trial = Trial(bundle, seed, "10%", condition)
        building = cpu_seconds(lambda: plan.bundle_of(bundle, seed), 1)
        records = []
        running = cpu_seconds(lambda: records.append(run_trial(plan, trial)) or records[0].line(), 1)
        assert not fault_in(records[0].tables["events"])  # a trial that breaks off is quick
        return building, running

    return [median(times) for times in zip(*(once(next(SEEDS)) for _ in range(repeats)), strict=True)]


def whole_run(scratch, *flags):
    """Wall seconds, CPU seconds with the workers', and the largest process in MB."""
    command = [sys.executable, "-m", "contextlab", "run", "--out", scratch, *flags]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def runs(scratch):
    wall, cpu, peak = whole_run(scratch)
    print(f"default run: {cpu / wall:.2f} of {os.cpu_count()} cores busy for {wall:.1f} s")
    print(f"default run: largest process {peak:.0f} MB (target under 500)")
    few, many = (whole_run(scratch, "--condition", "truncation", "--seeds", seeds) for seeds in ("20", "200"))
    report("10x seeds", many[1], "the CPU time", few[1], "at most 12x")
    print(f"10x seeds: {many[2] / few[2]:.2f}x the memory ({many[2]:.0f} MB / {few[2]:.0f} MB)")


def trials():
    for name in DEFAULT_CONDITIONS:
        plan = make_plan(name)
        building, running = trial_seconds(plan, 5)
        tokenising = tokenising_seconds(plan.bundle_of("default", 0).bundle.messages)
        report(f"a trial of {name}", running, "tokenising", tokenising, "at most 20x")
    report("building a bundle, once for all conditions", building, "tokenising", tokenising)


def tenfold(scratch):
    recipe = load_recipe("default").model_dump(mode="json", exclude={"edition"})
    large = Path(scratch, "large.yaml")
    large.write_text(yaml.safe_dump(recipe | {"tokens": recipe["tokens"] * 10}))
    for name in ("uniform-summary", "truncation", "typed"):
        usual = sum(trial_seconds(make_plan(name)))
        for label, plan in (("tokens", make_plan(name, large)), ("rounds", make_plan(name, rounds=50))):
            report(f"10x {label}, {name}", sum(trial_seconds(plan, 1)), "the time", usual, "at most 12x")


with tempfile.TemporaryDirectory() as folder:
    runs(folder)  # first, because a child's peak memory starts from its parent's
    trials()
    tenfold(folder)
