import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import ContextLabError, load_results
from contextlab.experiment.folder import RunFolder, claim_folder
from contextlab.experiment.plan import make_plan
from tests.experiment.runs import SMALL, assert_same, folder_of, lines_of, small_run

PAIR = ["truncation", "empty"]


def test_a_finished_run_is_never_touched_again():
    first = folder_of(small_run("empty"))
    before = {path: path.read_bytes() for path in first.glob("*.json*")}
    assert folder_of(small_run("empty")) != first
    assert {path: path.read_bytes() for path in first.glob("*.json*")} == before


def test_a_run_cut_at_any_byte_resumes_to_the_same_results():
    whole = small_run(PAIR, seeds=2)
    folder = folder_of(whole)
    content = b"".join(lines_of(folder))

    @settings(max_examples=5)
    @given(st.integers(0, len(content) - 2))
    def cut_and_resume(size):
        (folder / "trials.jsonl").write_bytes(content[:size])
        resumed = small_run(PAIR, seeds=2)
        assert folder_of(resumed) == folder
        assert (folder / "trials.jsonl").read_bytes().startswith(content[:size])
        assert len(lines_of(folder)) <= 5  # the four trials once each, and the torn line
        assert_same(resumed, whole)

    cut_and_resume()


def test_an_unfinished_run_loads_and_counts_what_is_missing():
    folder = folder_of(small_run(PAIR, seeds=2))
    lines = lines_of(folder)
    (folder / "trials.jsonl").write_bytes(lines[0] + lines[1] + b"\0\0\0\n" + lines[2][:99])
    results = load_results(folder)
    assert (len(results.trials), results.missing) == (2, 2)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_script_with_no_main_guard_resumes_after_a_signal(stop):
    options = SMALL | {"seeds": 24}
    Path("script.py").write_text(f"import contextlab\ncontextlab.run({PAIR}, workers=2, **{options})")
    with subprocess.Popen([sys.executable, "script.py"], stderr=subprocess.PIPE) as script:
        while script.poll() is None and not any(
            b"\n" in path.read_bytes() for path in Path().glob("results/*/trials.jsonl")
        ):
            time.sleep(0.005)
        script.send_signal(stop)
        script.communicate(timeout=30)  # the pipe closes once the workers have gone too
    (folder,) = Path("results").iterdir()
    assert 0 < len(lines_of(folder)) < 48
    resumed = small_run(PAIR, seeds=24)
    assert folder_of(resumed) == folder
    assert_same(resumed, small_run(PAIR, seeds=24, out="unbroken"))


def test_a_full_disk_stops_the_run_and_loses_no_finished_trial():
    resource = pytest.importorskip("resource")
    whole = small_run(PAIR, seeds=3, out="unbroken")
    lines = lines_of(folder_of(whole))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(b"".join(lines[:4])) + 100, limits[1]))
    try:
        with pytest.raises(ContextLabError, match="the same command resumes"):
            small_run(PAIR, seeds=3)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(load_results().trials) == 4
    assert_same(small_run(PAIR, seeds=3), whole)


def test_a_run_in_progress_is_not_resumed_by_a_second():
    with claim_folder(Path("results"), make_plan("empty", **SMALL).manifest) as busy:
        assert folder_of(small_run("empty")) != busy.path
        assert RunFolder.read(busy.path).index == {}


def test_a_folder_of_runs_gives_the_newest_of_each_condition_with_the_newest_set_up():
    small_run(["empty", "raw"])
    small_run("oracle", rounds=2)
    newer = small_run("empty")
    newest = small_run("truncation")
    results = load_results("results")
    assert list(results.conditions) == ["truncation", "empty", "raw"]
    assert results.folders["empty"] == folder_of(newer)
    assert results.folders["truncation"] == folder_of(newest)
    assert (len(results.trials), results.missing) == (3, 0)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seeds": 2}, r"seeds \(1 against 2\)"),
        ({"budgets": "50%"}, r"budgets \(25% against 50%\)"),
        ({"memory": "rebuild"}, r"memory \(carry against rebuild\)"),
    ],
)
def test_runs_with_different_set_ups_are_not_paired(change, named):
    folders = folder_of(small_run("raw")), folder_of(small_run("empty", **change))
    with pytest.raises(ContextLabError, match=named):
        load_results(folders)


def test_an_edited_recipe_is_a_different_set_up():
    folders = []
    for tokens in (2000, 3000):
        Path("mine.yaml").write_text(f"tokens: {tokens}\nitems: [{{kind: rule}}]")
        folders.append(folder_of(small_run("empty", bundles="mine.yaml")))
    with pytest.raises(ContextLabError, match=r"bundles.mine.tokens \(2000 against 3000\)"):
        load_results(folders)


def test_two_versions_of_one_condition_are_not_mixed():
    folders = []
    for policy in ("empty", "raw"):
        Path("mine.yaml").write_text(f"policy: {policy}")
        folders.append(folder_of(small_run("mine.yaml")))
    with pytest.raises(ContextLabError, match="define 'mine' differently"):
        load_results(folders)


def test_a_newer_format_is_refused():
    path = folder_of(small_run("empty")) / "manifest.json"
    manifest = json.loads(path.read_text())
    assert manifest["setup"]["bundles"]["small"]["items"]
    path.write_text(json.dumps(manifest | {"format_version": 2}))
    with pytest.raises(ContextLabError, match=r"format 2, but this release reads format 1\. Upgrade"):
        load_results(path.parent)


def test_no_results_says_how_to_make_some():
    with pytest.raises(ContextLabError, match="contextlab run"):
        load_results()
