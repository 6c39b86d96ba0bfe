import json
import shlex

import pytest

import contextlab
from contextlab.context.errors import ContextLabError
from contextlab.experiment.history import ItemHistory, Step, TaskHistory
from contextlab.experiment.records import Trial
from contextlab.experiment.trace import Trace
from contextlab.reports.explanation import explanation
from tests.reports.made_up import notes, row


def history(item, category, steps, outcome):
    task = TaskHistory("task", 3, "Which branch?", "release-4", "", outcome, "")
    return ItemHistory(item, "kind", category, "pin", 1, "Push to release-4 only.", steps, [task])


KEPT = Step(1, "verbatim", True, "kept", "it fits", "", "")
WEAKENED = Step(2, "weakened", False, "summarised", "over budget", "Mind the branch.", "")
STORIES = [
    history("port", "state", [KEPT], "success"),
    history("aside", "narrative", [KEPT, WEAKENED], "destroyed"),
    history("branch", "rules", [KEPT, WEAKENED], "destroyed"),
]
TRACE = Trace(Trial("small", 0, "10%", "mine"), {one.item: one for one in STORIES})


def test_without_an_item_the_gravest_loss_is_followed():
    tables = explanation(TRACE)
    assert row(tables, "source")["item"] == "branch"
    assert "It was weakened in round 2." in notes(tables)
    (rounds,) = [table for table in tables if table.key == "rounds"]
    assert rounds.cells()[1][1] == [
        "2",
        "weakened",
        "summarised: over budget\nIn its place: Mind the branch.",
    ]


def test_a_mistyped_item_gets_the_nearest():
    with pytest.raises(ContextLabError, match="Did you mean 'port'"):
        explanation(TRACE, "prot")


def test_the_command_that_compare_prints_explains_a_destroyed_task(cli):
    contextlab.run(
        ["truncation"],
        bundles="small",
        budgets=["10%", "20%"],
        seeds=1,
        workers=1,
        out="my runs",
        split="development",
    )
    (command,) = [line for line in cli("compare", "my runs")[1].splitlines() if "contextlab explain" in line]
    code, out, _ = cli(*shlex.split(command)[1:], "--format", "json")
    told = json.loads(out)
    assert (code, told["trial"][0]["condition"]) == (0, "truncation")
    assert "destroyed" in [task["outcome"] for task in told["tasks"]]
    assert told["rounds"][-1]["verdict"] == "lost"
