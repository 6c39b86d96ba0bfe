"""Results that an earlier release wrote must still open. Never write format-1/ again: add a folder."""

import json
import shutil
from pathlib import Path

import pytest

from contextlab import load_results
from contextlab.experiment.folder import MANIFEST, RECORDS

FORMAT_1 = Path(__file__).with_name("format-1")
REFERENCE = sorted(path.parent for path in (Path(__file__).parents[2] / "results/reference").rglob(MANIFEST))


def edited(name, old, new):
    path = Path(shutil.copytree(FORMAT_1, "run"), name)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new), encoding="utf-8", newline="")
    return path.parent


def test_format_1_gives_the_figures_that_it_holds(cli):
    tasks = json.loads(cli("compare", FORMAT_1, "--format", "json")[1])["tasks"]
    assert [(row["condition"], row["success"], row["errors"]) for row in tasks] == [
        ("truncation", 0.333333, 0), ("typed", 1, 0), ("broken.py:compact", 0, 6),
    ]  # fmt: skip


@pytest.mark.parametrize("run", [FORMAT_1, *REFERENCE], ids=lambda run: run.name)
def test_a_stored_run_is_compared_and_explained(cli, run):
    assert cli("compare", run)[0] == 0
    for condition in load_results(run).conditions:
        code, output, _ = cli("explain", run, "--condition", condition)
        assert (code, "Round by round" in output) == (0, True)


def test_a_run_whose_policy_is_no_more_is_still_explained_and_reported(cli):
    run = edited(MANIFEST, '"policy": "truncation"', '"policy": "retired"')
    assert "only the recorded verdicts" in " ".join(
        cli("explain", run, "--condition", "truncation")[1].split()
    )
    assert cli("report", run)[0] == 0
    assert "Its task in round 2: destroyed" in Path("report.html").read_text()


@pytest.mark.parametrize("word", ["rules", "destroyed", "lost", "ok", "shown"])
def test_a_word_that_this_release_does_not_know_is_refused(cli, word):
    run = edited(RECORDS, f'"{word}"', '"other"')
    for command in (["compare"], ["explain", "--condition", "truncation"]):
        code, _, errors = cli(*command, run)
        assert (code, "a trial record is damaged" in errors) == (2, True)


def test_records_that_an_editor_saved_lose_no_trial():
    path = edited(RECORDS, "\n", "\r\n\r\n") / RECORDS
    path.write_bytes("\ufeff".encode() + path.read_bytes())
    assert load_results(path).missing == 0
