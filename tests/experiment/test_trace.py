import json
from pathlib import Path

import pytest

from contextlab import ContextLabError
from contextlab.experiment.trace import trace
from tests.experiment.runs import folder_of, lines_of, small_run


def test_a_history_agrees_with_the_frames_and_tells_what_can_be_seen():
    results = small_run("truncation")
    histories = trace("results", "Truncation", 0).histories
    told = {(item, step.round, step.verdict) for item, history in histories.items() for step in history.steps}
    assert told == {(row.item, row.round, row.verdict) for row in results.survival.itertuples()}
    failed = results.tasks.query("outcome == 'destroyed'").iloc[0]
    history = histories[failed["item"]]
    assert "removed" in [step.action for step in history.steps]
    (task,) = [task for task in history.tasks if task.task == failed.task]
    assert task.outcome == "destroyed"
    assert task.expected != task.answer


def test_a_ledger_gives_the_action_and_what_stands_in_the_items_place():
    small_run("typed", budgets="15%")
    steps = [step for history in trace("results", "typed", 0).histories.values() for step in history.steps]
    assert any(step.action != "kept" and step.replacement and step.reason for step in steps)


def test_a_policy_that_cannot_be_run_again_keeps_its_histories():
    def broken(messages, budget):
        raise ValueError("no luck")

    small_run([broken])
    found = trace("results", "broken", 0)
    assert found.fault.startswith("round 1, raised: ValueError: no luck")
    assert {task.outcome for history in found.histories.values() for task in history.tasks} == {"error"}


def test_a_record_that_todays_code_does_not_reproduce_is_explained_without_text():
    folder = folder_of(small_run("empty"))
    record = json.loads(lines_of(folder)[0])
    record["events"]["tokens_after"][0] = 1
    (folder / "trials.jsonl").write_text(json.dumps(record))
    found = trace(folder, "empty", 0)
    assert (found.has_text, {history.text for history in found.histories.values()}) == (False, {""})
    assert sum(len(history.steps) for history in found.histories.values()) == len(record["survival"]["item"])
    with pytest.raises(ContextLabError, match="seeds 0 to 0"):
        trace(folder, "empty", 7)


def test_a_run_of_an_earlier_edition_of_the_bundle_is_never_told_with_todays_text(cli):
    path = folder_of(small_run("empty")) / "manifest.json"
    manifest = json.loads(path.read_text())
    del manifest["setup"]["bundles"]["small"]["edition"]
    path.write_text(json.dumps(manifest))
    said = " ".join(cli("explain", "--condition", "empty")[1].split())
    assert "the bundle has changed since this run" in said and "Question:" not in said


def test_explaining_a_folder_never_runs_the_code_that_its_manifest_names():
    path = folder_of(small_run("empty")) / "manifest.json"
    Path("theirs.py").write_text("open('ran', 'w').close()")
    manifest = json.loads(path.read_text())
    manifest["conditions"]["empty"]["policy"] = "theirs.py:compact"
    path.write_text(json.dumps(manifest))
    assert not trace(path.parent, "empty", 0).has_text
    assert not Path("ran").exists()
