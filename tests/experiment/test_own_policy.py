import json
import sys
from pathlib import Path

import pytest

from contextlab import ContextLabError
from contextlab.compactor.protocol import Passage
from contextlab.reports.comparison import comparison
from tests.experiment.runs import SMALL_FLAGS, small_run
from tests.models.server import Say, Server
from tests.reports.made_up import rows

LAST_WORDS = "[{'role': 'user', 'content': str(messages[-1]['content'])[:50] + '.'}]"


def policy_file(body, name="mine.py"):
    Path(name).write_text(f"import os, sys, time\ndef compact(messages, budget):\n    {body}\n")
    return f"{name}:compact"


def command_file(script):
    Path("condition").mkdir()
    Path("condition/policy.py").write_text(f"import json, sys\nrequest = json.load(sys.stdin)\n{script}")
    Path("condition/mine.yaml").write_text(json.dumps({"command": [sys.executable, "policy.py"]}))
    return "condition/mine.yaml"


@pytest.mark.parametrize(
    ("body", "status", "detail"),
    [
        ("return 1 / 0", "raised", "ZeroDivisionError: division by zero (mine.py, line 3)"),
        ("return messages", "over_budget", "tokens in a budget of"),
        ("return None", "invalid_request", "not NoneType"),
        ("return [m for m in messages if m.get('tool_calls')][:1]", "invalid_request", "has no result"),
        ("sys.exit(0)", "exited", "sys.exit(0)"),
        ("os._exit(7)", "exited", "code 7"),
        ("time.sleep(600)", "timed_out", "within 1 s"),
    ],
)
def test_a_fault_gets_its_status_earns_nothing_and_does_not_end_the_run(body, status, detail):
    results = small_run([policy_file(body), "oracle"], timeout=1 if status == "timed_out" else None)
    (event,) = results.events.query("condition == 'mine.py:compact'").itertuples()
    assert event.status == status
    assert detail in event.detail
    outcomes = {(row.condition, row.outcome, row.cause) for row in results.tasks.itertuples()}
    assert outcomes == {("mine.py:compact", "error", status), ("oracle", "success", "")}
    own, oracle = (results.survival.query(f"condition {test} 'oracle'") for test in ("!=", "=="))
    assert len(own) == len(oracle)
    assert not own.survived.any()


def test_breaking_on_hard_seeds_raises_no_figure():
    def steady(resources):
        return lambda messages, budget: [] if resources.seed else messages[:1]

    def brittle(resources):
        return lambda messages, budget: 1 / 0 if resources.seed else messages[:1]

    tables = comparison(small_run([steady, brittle], seeds=2), full=True)
    for key, figure in (("survival", "survived"), ("exclusion", "survived"), ("tasks", "success")):
        working, broken = (rows(tables, key, condition=name) for name in ("steady", "brittle"))
        for ours, theirs in zip(broken, working, strict=True):
            assert ours["seeds"] == 2
            assert ours[figure] <= theirs[figure]


def test_loading_the_tokenizer_is_no_part_of_a_calls_time():
    spec = policy_file("import contextlab; contextlab.count_tokens(messages); return []")
    assert list(small_run(spec, timeout=0.4, rounds=1).events.status) == ["ok"]


def test_mutation_is_reported_and_reaches_no_other_condition():
    results = small_run([policy_file("messages[0]['content'] = 'x'; return []"), "raw"])
    assert set(results.trials.status) == {"mutated_input", "ok"}
    assert list(results.events.tokens_after)[3:] == list(small_run("raw").events.tokens_after)


def test_printing_does_not_reach_the_figures(cli):
    spec = policy_file(f"print('noise'); return {LAST_WORDS}")
    code, output, _ = cli("run", *SMALL_FLAGS, "--seeds", 1, "--condition", spec, "--format", "json")
    assert code == 0
    assert json.loads(output)


def test_a_module_is_found_in_the_working_folder_and_hashed_with_what_it_imports():
    Path("mine.py").write_text("from inner import compact")
    policy_file("return []", "inner.py")
    first = small_run("mine:compact")
    policy_file(f"return {LAST_WORDS}", "inner.py")
    second = small_run("mine:compact")
    assert first.conditions["mine:compact"]["source_hash"] != second.conditions["mine:compact"]["source_hash"]
    assert (first.events.tokens_after.max(), second.events.tokens_after.min() > 0) == (0, True)


def test_a_function_can_be_passed_as_it_is():
    words = "Nothing else."

    def constant(messages, budget):
        return [{"role": "user", "content": words}]

    events = small_run([constant]).events
    assert (set(events.condition), set(events.tokens_after)) == ({"constant"}, {7})


def test_a_factory_is_made_for_each_trial_and_its_store_serves_the_reader():
    Path("mine.py").write_text(
        """
from contextlab.context.messages import text_of
made = []

class Archive:
    def __init__(self, resources, label):
        assert not made
        made.append(self)
        self.store, self.label = resources.store, label

    def __call__(self, messages, budget):
        return [{"role": "user", "content": f"{self.label} {self.store.put(text_of(messages))}"}]
"""
    )
    Path("mine.yaml").write_text("policy: mine.py:Archive\nstore: true\noptions: {label: Earlier work is at}")
    results = small_run("mine.yaml", seeds=2)
    assert set(results.events.status) == {"ok"}
    assert results.survival.query("category == 'rules'").referenced.all()


def test_typed_retention_scores_the_same_as_a_users_own_factory():
    Path("mine.yaml").write_text("policy: contextlab.compactor.policy:Typed\nstore: true")
    own, built_in = (small_run(name, seeds=2).tasks for name in ("mine.yaml", "typed"))
    assert built_in.fetches.sum() > 0
    assert list(own.outcome) == list(built_in.outcome)


def test_a_factory_reaches_the_summariser_and_waiting_for_it_is_no_timeout():
    def summarising(resources):
        def policy(messages, budget):
            (summary,) = resources.summariser([Passage(str(messages[-3:]) * 3, 20)])
            return [{"role": "assistant", "content": summary}]

        return policy

    with Server() as server:
        server.answer, server.latency = lambda seen: Say("Nothing else."), 1.1
        results = small_run([summarising], rounds=1, timeout=1, summariser="openai/m", base_url=server.url)
    assert (list(results.events.status), list(results.events.tokens_after)) == (["ok"], [7])
    assert results.trials.calls[0] == len(server.seen)


def test_a_command_speaks_json_and_is_found_beside_its_file():
    reply = "{'messages': [{'role': 'user', 'content': 'a ' * (request['budget'] - 5)}]}"
    events = small_run(command_file(f"print(json.dumps({reply}))")).events
    assert set(events.status) == {"ok"}
    assert list(events.tokens_after) == list(events.budget_tokens)


@pytest.mark.parametrize(
    ("script", "status", "detail"),
    [
        ("sys.exit('no luck')", "exited", "exit code 1: no luck"),
        ("print('hi')", "invalid_request", "not JSON"),
    ],
)
def test_a_commands_faults_get_their_status(script, status, detail):
    (event,) = small_run(command_file(script)).events.itertuples()
    assert event.status == status
    assert detail in event.detail


@pytest.mark.parametrize(
    ("body", "spec", "message"),
    [
        ("return []", "mine.py:compat", "Did you mean 'compact'"),
        ("return (", "mine.py:compact", "SyntaxError"),
    ],
)
def test_code_that_does_not_load_is_refused_before_any_work(body, spec, message):
    policy_file(body)
    with pytest.raises(ContextLabError, match=message):
        small_run(spec)
    assert not Path("results").exists()
