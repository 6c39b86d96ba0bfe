import json
from pathlib import Path

import pytest

from contextlab import ContextLabError
from contextlab.compactor.registry import POLICIES
from contextlab.context.budgets import budget_label
from contextlab.context.files import named_files
from contextlab.experiment.conditions import load_condition
from contextlab.experiment.plan import load_conditions
from tests.experiment.runs import SMALL_FLAGS, folder_of, small_run


@pytest.mark.parametrize(
    ("given", "label"),
    [("10%", "10%"), (" 10.0 % ", "10%"), (".5%", "0.5%"), (8000, "8000"), ("8,000", "8000"), ("8K", "8000")],
)
def test_each_budget_has_one_spelling(given, label):
    assert budget_label(given) == label


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--condition", "Typd"], "Did you mean 'typed'?"),
        (["--bundle", "defualt"], "Did you mean 'default'?"),
        (["--condition", "mine.py"], "mine.py:compact"),
        (["--condition", "absent.yaml"], "absent.yaml: No such file"),
        (["--budget", "0%"], "above 0%"),
        (["--budget", "150%"], "at most 100%"),
        (["--budget", "-5"], "expected a share"),
        (["--budget", "0.1"], "expected a share"),
        (["--budget", "5"], "too few for any view"),
        (["--budget", "0.01%"], "too few for any view"),
        (["--seeds", "0"], "seeds:"),
        (["--seeds", "10000000000"], "the limit is 1,000,000"),
        (["--memory", "forget"], "'carry' or 'rebuild'"),
        (["--tokenizer", "o200k"], "Did you mean 'o200k_base'?"),
        (["--timeout", "inf"], "at most 86,400"),
        (["--index", "1"], "--host"),
    ],
)
def test_a_bad_option_gets_one_line_and_leaves_no_run(cli, flags, message):
    code, _, errors = cli("run", *SMALL_FLAGS, "--workers", 1, *flags)
    assert code == 2
    assert message in errors
    assert len(errors.splitlines()) == 1
    assert not list(Path().glob("results/*"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("polcy: typed", "polcy: unknown field"),
        ("policy: typd", "Did you mean 'typed'?"),
        ("description: nothing", "either `policy` or `command`"),
        ("policy: truncation\nknown_classes: true", "only the typed policy"),
        ("policy: truncation\ntrigger: {share: 2}", "trigger"),
        ("policy: truncation\ntrigger: {reserve_reply: 90000}", "leaves no room"),
        ("policy: raw\noptions: {depth: 1}", "no options"),
        ("policy: typed\noptions: {hnts: 1}", "hnts"),
        ("version: 2\npolicy: typed", "version"),
        ("command: [no-such-program-here]", "cannot find a program"),
    ],
)
def test_a_bad_condition_file_is_refused_with_its_cause(text, message):
    Path("mine.yaml").write_text(text)
    with pytest.raises(ContextLabError, match=message):
        small_run("mine.yaml")


def test_names_take_any_letter_case_and_the_users_folder_comes_first():
    assert load_condition("Uniform-Summary").name == "uniform-summary"
    Path("conditions").mkdir()
    Path("conditions/Typed.YML").write_bytes(b"\xef\xbb\xbfpolicy: Truncation\r\n")
    assert load_condition("typed").policy == "truncation"


def test_a_misspelt_keyword_names_the_right_one():
    with pytest.raises(ContextLabError, match="Did you mean 'budgets'"):
        small_run("raw", budget="10%")


def test_items_are_planted_in_a_host_transcript():
    turns = [
        {"role": role, "content": f"Turn {n}: we walked through the heron survey for plot {n}. " * 8}
        for n in range(30)
        for role in ("user", "assistant")
    ]
    Path("session.json").write_text(json.dumps(turns))
    results = small_run(["oracle", "raw"], host="session.json")
    assert results.setup.host["name"] == "session.json"
    assert set(results.tasks.query("condition == 'oracle'").outcome) == {"success"}
    assert results.events.tokens_after.max() != small_run("raw").events.tokens_after.max()
    assert "heron" not in (folder_of(results) / "manifest.json").read_text()


def test_list_shows_the_users_files_even_when_one_is_bad(cli):
    Path("conditions").mkdir()
    Path("conditions/mine.yaml").write_text("description: Mine.\npolicy: mine.py:compact")
    Path("conditions/bad.yaml").write_text("policy: [")
    code, output, _ = cli("list", "--format", "json")
    listed = json.loads(output)
    conditions = {row["name"]: row["description"] for row in listed["conditions"]}
    assert code == 0
    assert conditions["mine"] == "Mine."
    assert conditions["bad"].startswith("Cannot be used")
    assert "default" in [row["name"] for row in listed["bundles"]]


@pytest.mark.parametrize(
    "name", sorted({*POLICIES, *named_files("conditions")} - {"llmlingua-2", "headroom"})
)
def test_every_policy_is_a_condition_whose_options_for_sessions_it_takes(name):
    if name.startswith(("langchain", "cliffcompaction")):
        pytest.importorskip(name.partition("-")[0])
    assert list(load_conditions([name], for_sessions=True)) == [name]
