import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import contextlab
from contextlab import ContextLabError, load_results
from tests.experiment.runs import SMALL, small_run
from tests.experiment.sessions import WINDOW, write_sessions

EDITS_A_FILE = """
from pathlib import Path
def make(resources):
    def compact(messages, budget):
        import helper
        if resources.seed == SEED:
            Path(NAME).write_text(Path(NAME).read_text() + "# saved\\n")
        return []
    return compact
"""


def editing(name, seed):
    Path("helper.py").write_text("")
    Path("mine.py").write_text(f"NAME, SEED = {name!r}, {seed}{EDITS_A_FILE}")
    return "mine.py:make"


@pytest.mark.parametrize(("name", "workers"), [("mine.py", 1), ("helper.py", 1), ("mine.py", 2)])
def test_saving_a_policys_file_stops_the_run_before_a_mixed_trial_is_kept(name, workers):
    with pytest.raises(ContextLabError, match=f"{name} changed during the run"):
        small_run(editing(name, seed=2), seeds=3, workers=workers)
    assert set(load_results().trials.seed) <= {0, 1}


def test_it_stops_a_backtest_too():
    with pytest.raises(ContextLabError, match="changed during the run"):
        contextlab.backtest(write_sessions(), editing("mine.py", seed=0), WINDOW)


def test_edited_built_in_code_is_neither_run_nor_resumed_nor_paired():
    shutil.copytree(Path(contextlab.__file__).parent, "site/contextlab")
    for folder in ("bundles", "conditions"):
        shutil.copytree(Path(contextlab.__file__).parents[1] / folder, f"site/{folder}")

    def python(code):
        run = f"lambda: contextlab.run('empty', workers=1, **{SMALL | {'seeds': 2}})"
        command = [sys.executable, "-c", f"import contextlab\nrun = {run}\n{code}"]
        return subprocess.run(
            command, env=os.environ | {"PYTHONPATH": "site"}, capture_output=True, text=True
        )

    edit = "print('# saved', file=open('site/contextlab/baselines/blind.py', 'a'), flush=True)"
    assert "blind.py changed after this Python process" in python(f"run()\n{edit}\nrun()").stderr
    (records,) = Path("results").glob("*/trials.jsonl")
    records.write_bytes(records.read_bytes().splitlines(keepends=True)[0])
    assert f"Not resuming {records.parent}" in python("run()").stderr
    assert load_results(records).missing == 1
    with pytest.raises(ContextLabError, match="they differ in code"):
        load_results(list(Path("results").iterdir()))
