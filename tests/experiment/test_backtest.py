import json
import shutil
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient
from pandas.testing import assert_frame_equal

import contextlab
from contextlab.experiment import backtest as module
from contextlab.transcripts.discovery import AGENTS
from tests.experiment.runs import folder_of, lines_of, small_run
from tests.experiment.sessions import LINE, NEWEST, RULE, WINDOW, exchange, session, write_sessions

REMEDIES = ["reread_misses", "recall_misses", "gone_misses"]


def backtest(conditions, paths="sessions", **options):
    return contextlab.backtest(paths, conditions, **{"windows": [WINDOW], "workers": 1} | options)


@pytest.fixture
def no_agents(monkeypatch):
    for agent in AGENTS.values():
        monkeypatch.setenv(agent.variable, str(Path(agent.variable).absolute()))


def test_the_counts_of_a_worked_session():
    write_sessions()
    summary = backtest(["raw", "truncation", "truncation-with-recall"]).summary.set_index("condition")
    assert list(summary.window) == [WINDOW] * 3
    counts = summary[["sessions", "calls", "name_misses", "line_misses", "rules_lost", *REMEDIES]]
    assert counts.to_numpy().tolist() == [
        [1, 13, 0, 0, 0, 0, 0, 0],
        [1, 13, 2, 1, 1, 2, 0, 1],
        [1, 13, 2, 1, 1, 2, 1, 0],
    ]
    assert list(summary.calls_unaffected) == pytest.approx([1, 12 / 13, 12 / 13])
    assert list(summary.refetch_dollars > 0) == [False, True, True]


def test_the_name_of_a_file_that_was_read_can_be_looked_up_again():
    messages = json.dumps(session()).replace("a.py", "retry_policy_v2.py")
    Path("chat.json").write_text(messages)
    assert backtest("truncation", "chat.json").summary[REMEDIES].to_numpy().tolist() == [[3, 0, 1]]


def test_a_conditions_session_options_apply_to_sessions_and_not_to_bundles():
    write_sessions()
    Path("mine.yaml").write_text(
        "policy: masking\noptions: {keep: 1, smallest: 9}\nsession_options: {keep: 2}"
    )
    assert backtest("mine.yaml").conditions["mine"]["options"] == {"keep": 2, "smallest": 9}
    assert small_run("mine.yaml").conditions["mine"]["options"] == {"keep": 1, "smallest": 9}


def test_a_store_that_was_not_written_to_earns_no_recall():
    write_sessions()
    Path("mine.py").write_text(f"{NEWEST}def idle(resources):\n    return compact\n")
    Path("mine.yaml").write_text("policy: mine.py:idle\nstore: true")
    assert backtest("mine.yaml").summary[REMEDIES].to_numpy().tolist() == [[2, 0, 1]]


def test_the_dollars_are_those_of_cost(cli):
    Path("chat.json").write_text(json.dumps(session()[1:]))
    flags = "--condition", "masking", "--window", "2k", "--low-water", "25%", "--format", "json"
    priced, tested = (json.loads(cli(command, "chat.json", *flags)[1]) for command in ("cost", "backtest"))
    assert tested["backtest"][0]["dollars"] == pytest.approx(priced["cost"][1]["dollars"])
    assert tested["backtest"][0]["compactions"] == priced["cache"][1]["compactions"] > 0


def test_a_lower_low_water_mark_compacts_less_often():
    write_sessions()
    deep, shallow = (backtest("truncation", low_water=mark).summary.compactions[0] for mark in (0.125, 0.8))
    assert 0 < deep < shallow


@settings(max_examples=10)
@given(st.integers(0, 12), st.sampled_from([600, 2000, "30%"]), st.sampled_from(["masking", "random"]))
def test_misses_add_up_and_no_policy_misses_more_than_an_empty_view(filler, window, name):
    Path("chat.json").write_text(json.dumps(session(filler)))
    summary = backtest([name, "empty"], "chat.json", windows=window).summary
    misses = summary.name_misses + summary.line_misses
    assert list(misses) == list(summary[REMEDIES].sum(axis=1))
    assert misses[0] <= 3
    assert misses[1] == 3 * (summary.compactions[1] > 0)


def test_results_and_their_page_hold_no_text_even_from_an_error(cli):
    write_sessions()
    Path("mine.py").write_text("def compact(messages, budget):\n    raise ValueError(messages[0])")
    backtest(["typed", "truncation", "mine.py:compact"])
    assert cli("report", "--out", "results/report.html")[0] == 0
    stored = "".join(path.read_text() for path in Path("results").rglob("*.*"))
    assert "truncation" in stored
    assert [text for text in ("heron", "parseRetryAfter", "backoff", "main branch") if text in stored] == []


def test_a_policy_that_breaks_misses_everything_and_has_no_price(cli):
    write_sessions()
    Path("mine.py").write_text("def compact(messages, budget):\n    return 1 / 0")
    (row,) = backtest("mine.py:compact").summary.fillna({"dollars": -1}).itertuples()
    assert (row.failed, row.gone_misses, row.rules_lost, row.dollars) == (1, 3, 1, -1)
    hint = next(line for line in cli("compare")[1].splitlines() if "shows the cause" in line)
    assert "ZeroDivisionError" in cli(*hint.partition("#")[0].split()[1:])[1]


def test_an_unreadable_file_is_named_and_skipped(cli):
    write_sessions()
    Path("sessions/notes.json").write_text('{"a": 1}')
    Path("sessions/\x1b[31m.json").write_text(json.dumps(session()))
    code, output, errors = cli("backtest", "sessions", "--condition", "empty", "--window", "2,000")
    assert (code, "notes.json: not a transcript" in errors, "\x1b" in errors) == (0, True, False)
    assert "1 session in" in output
    assert "2 files could not be read" in output


def test_workers_and_resuming_change_nothing():
    write_sessions(folders=3)
    whole = backtest(["truncation", "empty"], workers=2)
    folder = folder_of(whole)
    (folder / "trials.jsonl").write_bytes(b"".join(sorted(lines_of(folder))[:3]))
    partial = contextlab.load_results(folder)
    assert (partial.missing, list(partial.summary.sessions)) == (2, [1, 1])
    resumed = backtest(["truncation", "empty"])
    assert folder_of(resumed) == folder
    assert_frame_equal(resumed.trials, whole.trials)


def test_a_session_may_grow_during_the_run_but_one_that_is_rewritten_is_left_out(monkeypatch):
    write_sessions(folders=3)
    expected = backtest("truncation").trials[:2]
    run_trials = module.run_trials

    def change_then_run(*arguments):
        grown = session(11) + exchange("bash", "ok", command="cat heron_survey_4411")
        Path("sessions/repo1/0.json").write_text(json.dumps(grown))
        Path("sessions/repo2/0.json").write_text(json.dumps(session(3)))
        module._unchanged.cache_clear()
        return run_trials(*arguments)

    monkeypatch.setattr(module, "run_trials", change_then_run)
    results = backtest("truncation")
    assert results.missing == 1
    assert_frame_equal(results.trials, expected)


def test_a_folder_gives_its_newest_kind_of_run_and_pairs_backtests():
    write_sessions()
    backtest("truncation")
    run = folder_of(small_run("empty"))
    assert list(contextlab.load_results().conditions) == ["empty"]
    newest = folder_of(backtest("masking"))
    assert list(contextlab.load_results().summary.condition) == ["masking", "truncation"]
    with pytest.raises(contextlab.ContextLabError, match="only one is a backtest"):
        contextlab.load_results([run, newest])


def test_with_no_path_it_takes_the_agents_sessions_or_points_to_a_bundle(cli, no_agents):
    code, _, errors = cli("backtest")
    assert (code, "`contextlab run`" in errors) == (2, True)
    project = Path("CLAUDE_CONFIG_DIR/projects/app")
    project.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "audit/session.jsonl", project)
    code, output, errors = cli("backtest", "--condition", "truncation", "--condition", "masking")
    assert (code, "Recent sessions of Claude Code: 1" in errors) == (0, True)
    assert "no session fills a window" in output


def test_the_notebook_runs_on_a_machine_with_no_sessions(no_agents, tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks/backtest.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", ()) for output in outputs) == 1
    assert "limit_of_job" in str(outputs[-1])
    assert list(tmp_path.iterdir()) == []


def test_explain_names_the_call_the_text_and_the_compaction(cli):
    write_sessions()
    backtest("truncation")
    found = json.loads(cli("explain", "--condition", "truncation", "--window", "2k", "--format", "json")[1])
    keys = "tool", "call_at", "text", "source_at", "compaction", "remedy"
    assert [[row[key] for key in keys] for row in found["misses"]] == [
        ["edit", 25, "heron_survey_4411", 2, 1, "gone"],
        ["edit", 25, "parseRetryAfter", 4, 1, "reread"],
        ["edit", 25, LINE, 4, 1, "reread"],
    ]
    assert [(row["rule"], row["compaction"]) for row in found["rules"]] == [(RULE, 1)]
    assert "compaction 1" in cli("explain", "--condition", "truncation", "--session", "repo0/0.json")[1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["absent"], "absent: no such file"),
        (["sessions", "--window", "big"], "window 'big': expected"),
        (["sessions", "--low-water", "0.95"], "low_water < share"),
        (["sessions", "--condition", "oracle"], "needs the answer key"),
        (["sessions", "--workers", "0"], "1 or more"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_run(cli, flags, message):
    write_sessions()
    code, _, errors = cli("backtest", *flags)
    assert (code, message in errors, len(errors.splitlines())) == (2, True, 1)
    assert not Path("results").exists()
