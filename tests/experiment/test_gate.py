import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.experiment.runs import SMALL_FLAGS
from tests.experiment.sessions import write_sessions


@pytest.fixture
def check(cli):
    def run(condition, *flags):
        return cli(
            "check", "--condition", condition, *SMALL_FLAGS, "--seeds", 5, "--junit", "out/j.xml", *flags
        )

    return run


def cases(tag):
    return {case.get("name") for case in ElementTree.parse("out/j.xml").iter("testcase") if case.findall(tag)}


def test_lost_rules_fail_the_default_floor(check):
    assert check("raw")[0] == 0
    assert cases("failure") == set()
    assert check("truncation")[0] == 1
    assert "fails on rule-" in Path("out/j.xml").read_text()
    assert cases("failure") == {"rules floor, small at 25%"}


def test_floors_can_be_set(check):
    assert check("empty", "--floor", "Rules=0", "--floor", "tasks=90%")[0] == 1
    assert cases("failure") == {"tasks floor, small at 25%"}


def test_a_baseline_passes_the_same_policy_and_fails_a_worse_one(check):
    assert check("truncation", "--save-baseline", "base.json")[0] == 0
    saved = Path("base.json").read_bytes()
    assert check("truncation", "--baseline", "base.json")[0] == 0
    assert check("raw", "--baseline", "base.json")[0] == 0
    assert check("empty", "--baseline", "base.json", "--save-baseline", "base.json")[0] == 1
    assert {"rules, small at 25%", "tasks, small at 25%"} <= cases("failure")
    assert Path("base.json").read_bytes() == saved


def test_a_baseline_from_an_earlier_release_still_gates(check):
    check("truncation", "--save-baseline", "base.json")
    baseline = json.loads(Path("base.json").read_text())
    Path("base.json").write_text(json.dumps(baseline | {"package_version": "0.0.1"}))
    assert [check(name, "--baseline", "base.json")[0] for name in ("truncation", "empty")] == [0, 1]


def test_one_lost_rule_fails_but_a_dip_in_one_seed_elsewhere_does_not(check):
    check("truncation", "--save-baseline", "base.json")
    baseline = json.loads(Path("base.json").read_text())
    for measure in ("rules", "tasks"):
        baseline["figures"]["small at 25%"][measure]["0"] += 0.05
    Path("base.json").write_text(json.dumps(baseline))
    assert check("truncation", "--baseline", "base.json")[0] == 1
    assert cases("failure") == {"rules, small at 25%"}


def test_a_bad_view_is_a_regression_and_its_words_stay_text(check):
    Path("mine.py").write_text("def compact(messages, budget):\n    raise ValueError('<b>\\x1b[31m\\x00')")
    code, output, _ = check("mine.py:compact")
    assert code == 1
    assert "\x1b" not in output
    assert cases("failure") == {"valid views within budget"}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--baseline", "absent.json"], "No such file"),
        (["--baseline", "base.json", "--rounds", 2], "rounds (3 against 2)"),
        (["--floor", "rule=1"], "Did you mean 'rules'?"),
        (["--floor", "rules=95"], "such as rules=95%"),
        (["--condition", "absent.py:compact"], "there is no file absent.py"),
    ],
)
def test_a_broken_check_has_its_own_exit_code(check, flags, message):
    check("empty", "--save-baseline", "base.json")
    code, _, errors = check("empty", *flags)
    assert code == 2
    assert message in errors
    assert cases("error") == {"the check runs"}


@pytest.mark.parametrize("hashes", [{}, {"bundle_hashes": {"small": "0"}}], ids=["first release", "changed"])
def test_a_baseline_whose_bundle_has_changed_must_be_saved_again(check, hashes):
    check("empty", "--save-baseline", "base.json")
    baseline = json.loads(Path("base.json").read_text())
    del baseline["bundle_hashes"]
    Path("base.json").write_text(json.dumps(baseline | hashes))
    code, _, errors = check("empty", "--baseline", "base.json")
    assert (code, "small has changed" in errors, "--save-baseline" in errors) == (2, True, True)


def test_sessions_gate_on_floors_and_on_a_baseline_that_can_move_with_them(cli):
    def check(condition, sessions, *flags):
        return cli("check", "--condition", condition, "--sessions", sessions, "--window", "2k", *flags)

    Path("mine.py").write_text("def compact(messages, budget):\n    return messages[:3]")
    write_sessions(each=2)
    assert check("mine.py:compact", "sessions", "--floor", "names=100%", "--save-baseline", "b.json")[0] == 0
    assert check("truncation", "sessions")[0] == 1
    assert check("truncation", "sessions", "--floor", "rules=0", "--floor", "calls=92%")[0] == 0
    assert check("truncation", "sessions", "--floor", "rules=0", "--floor", "calls=93%")[0] == 1
    Path("sessions").rename("moved")
    assert check("mine.py:compact", "moved", "--baseline", "b.json")[0] == 0
    assert check("truncation", "moved", "--baseline", "b.json")[0] == 1
    assert "--seeds does not go with --sessions" in check("truncation", "moved", "--seeds", 5)[2]
    assert "nothing would be checked" in check("truncation", "moved", "--window", "64k")[2]
