"""`contextlab run` with a model, from the command line to the server and back."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from contextlab import count_tokens, load_results
from tests.models.server import Say, error

SMALL = ("run", "--bundle", "small", "--seeds", "1", "--budget", "20%")


@pytest.fixture
def run(cli, server):
    def run(*arguments, model="openai/m"):
        return cli(*SMALL, "--model", model, "--base-url", server.url, *arguments)

    return run


def newest():
    return load_results(max(Path("results").iterdir(), key=lambda folder: folder.stat().st_mtime_ns))


def is_summary(seen):
    return "<session>" not in seen.prompt


def test_a_failed_task_is_an_error_with_its_cause_and_only_it_is_paid_for_again(run, server, provider):
    server.script = [Say(None)]
    code, out, _ = run("--condition", "oracle", model=f"{provider}/m")
    tasks, calls = newest().tasks, len(server.seen)
    assert code == 0 and list(tasks[tasks.outcome == "error"].cause) == ["empty-reply"]
    assert "empty-reply" in out
    run("--condition", "oracle", model=f"{provider}/m")
    assert len(server.seen) == calls + 1 and "error" not in set(newest().tasks.outcome)


def test_a_failed_summary_is_neither_a_view_nor_a_loss(run, server):
    server.answer = lambda seen: Say("No.", ("content_filter", "")) if is_summary(seen) else "A"
    run("--condition", "rolling-summary", "--condition", "empty")
    results = newest()
    events, survival = (
        frame[frame.condition == "rolling-summary"] for frame in (results.events, results.survival)
    )
    assert events.status.iloc[-1] == "model_error" and "refusal" in events.detail.iloc[-1]
    assert (survival["round"] < events["round"].max()).all()
    assert not any("No." in seen.prompt for seen in server.seen)


def test_an_exhausted_quota_stops_the_run_with_a_message(run, server):
    server.answer = lambda seen: error(429, "insufficient_quota")
    code, _, err = run("--concurrency", "1")
    assert (code, len(server.seen)) == (2, 5) and "failed in a row. The last was quota" in err


def test_repeats_are_new_calls_and_replay_makes_none(run, server):
    arguments = ("--condition", "rolling-summary", "--repeats", "2")
    server.answer = lambda seen: f"Summary {len(server.seen)}." if is_summary(seen) else "A"
    assert run(*arguments)[0] == 0
    live, calls = newest(), len(server.seen)
    assert [seen.prompt for seen in server.seen].count(server.seen[0].prompt) == 2
    assert run(*arguments, "--replay")[0] == 0
    assert len(server.seen) == calls and len(list(Path("results").iterdir())) == 2
    again, first = (results.tasks.set_index(["repeat", "task"]).outcome for results in (newest(), live))
    assert again.to_dict() == first.to_dict()


def test_a_dry_run_needs_no_key_and_comes_close_to_the_run(cli, run, server, as_hosted, monkeypatch):
    arguments = ("--condition", "rolling-summary", "--judge", "offline")
    code, out, _ = cli(*SMALL, "--model", "openai/gpt-4o", *arguments, "--dry-run", "--format", "json")
    assert code == 0 and not server.seen and not list(Path().iterdir())
    rows = json.loads(out)["estimate"]
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    server.answer = lambda seen: "The work went on. " * 150 if is_summary(seen) else "A"
    _, _, err = run(*arguments, model="openai/gpt-4o")
    assert err.startswith("Estimate") and all(row["cost"] > 0 for row in rows)
    summariser, reader = rows
    sent = [count_tokens(seen.prompt) for seen in server.seen if is_summary(seen)]
    assert summariser["calls"] == len(sent) and summariser["input_tokens"] == pytest.approx(
        sum(sent), rel=0.2
    )
    assert (
        len(server.seen) - len(sent) <= reader["calls"]
    )  # it allows for fetches, and this reader makes none
    assert not any(b"sk-test" in path.read_bytes() for path in Path().rglob("*") if path.is_file())


def test_a_paid_run_stops_at_the_cost_limit_and_resumes_under_a_higher_one(run, server):
    code, _, err = run("--condition", "raw", "--max-cost", "0.08", model="openai/gpt-4o")
    assert code == 2 and "--max-cost 0.08" in err and server.seen
    assert run("--condition", "raw", model="openai/gpt-4o")[0] == 0
    assert len(server.seen) == len({seen.prompt for seen in server.seen}) == len(newest().tasks)


def test_after_a_kill_only_the_call_in_flight_is_paid_for_again(run, server):
    arguments = ("--condition", "oracle", "--concurrency", "1")
    started = threading.Event()

    def kill_at_the_fourth(seen):
        if len(server.seen) == 4 and started.wait():
            os.kill(process.pid, signal.SIGKILL)
        return "A"

    server.answer = kill_at_the_fourth
    command = [sys.executable, "-m", "contextlab", *SMALL, "--model", "openai/m", "--base-url", server.url]
    process = subprocess.Popen([*command, *arguments])
    started.set()
    assert process.wait() == -signal.SIGKILL
    assert run(*arguments)[0] == 0
    assert len(server.seen) == len(newest().tasks) + 1


def test_a_dry_run_prices_the_classifier_and_the_judge(cli):
    roles = ("--classifier", "openai/gpt-4o", "--judge", "openai/gpt-4o", "--window", "8k")
    conditions = ("--condition", "typed", "--condition", "truncation")
    code, out, _ = cli(*SMALL, *conditions, *roles, "--dry-run", "--format", "json")
    rows = json.loads(out)["estimate"]
    assert code == 0 and [row["role"] for row in rows] == ["classifier", "judge"]
    assert all(row["calls"] > 0 and row["cost"] > 0 for row in rows)


def test_compact_takes_a_model_as_its_summariser(cli, server):
    turns = [{"role": role, "content": "The shop sells tea. " * 60} for role in ("user", "assistant")]
    Path("in.json").write_text(json.dumps([*turns, {"role": "user", "content": "Go on."}]))
    server.answer = lambda seen: "They spoke of tea."
    model = ("--summariser", "openai/m", "--base-url", server.url)
    code, out, _ = cli("compact", "in.json", "--budget", 200, "--policy", "rolling-summary", *model)
    assert code == 0 and "They spoke of tea." in out
