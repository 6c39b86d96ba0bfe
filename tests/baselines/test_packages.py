"""The real packages. Each test that needs one is skipped without it."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import ContextLabError, count_tokens
from contextlab.baselines.packages import headroom, llmlingua
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import make_policy
from contextlab.context.messages import text_of
from tests.baselines.conversations import assistant, chatter, tool_turn, user
from tests.baselines.test_registry import check_view
from tests.context.wire import requests

needs_langchain = pytest.mark.skipif(not find_spec("langchain"), reason="needs the langchain extra")
needs_headroom = pytest.mark.skipif(not find_spec("headroom"), reason="needs the headroom extra")
LINGUA_MODEL = os.environ.get("CONTEXTLAB_TEST_LLMLINGUA")
ROWS = [{"id": n, "status": "failed" if n == 77 else "ok", "region": "eu-west"} for n in range(200)]


def session():
    turns = [message for n in range(4) for message in tool_turn(f"c{n}", chatter(f"part {n}", 20))]
    return [user("Leave the vendor folder alone."), *turns, user("Now write the report.")]


@pytest.mark.parametrize(
    "name",
    [
        *(
            pytest.param(f"langchain-{way}", marks=needs_langchain)
            for way in ("trim", "clear-tools", "summary")
        ),
        pytest.param("headroom", marks=needs_headroom),
    ],
)
@settings(max_examples=25)
@given(requests(), st.floats(0.01, 0.99))
def test_a_package_gives_a_valid_view_in_every_format(name, messages, share):
    check_view(name, messages, share)


@needs_langchain
def test_trimming_keeps_the_newest_whole_exchanges():
    messages = session()
    view = make_policy("langchain-trim", Resources())(messages, count_tokens(messages[-5:]) + 50)
    assert view.messages[1:] == messages[-5:]


@needs_langchain
def test_clearing_takes_only_as_many_results_as_the_budget_needs():
    messages = session()
    view = make_policy("langchain-clear-tools", Resources())(messages, count_tokens(messages) - 50)
    results = [message["content"] for message in view.messages if message["role"] == "tool"]
    assert results == ["[cleared]", *(chatter(f"part {n}", 20) for n in (1, 2, 3))]


@needs_langchain
def test_the_summariser_reads_all_that_leaves_even_past_4000_tokens():
    read = []

    def summariser(passages):
        read.extend(passages)
        return ["The vendor folder stays."]

    messages = [session()[0], assistant(chatter("build", 600)), user("Go on.")]
    view = make_policy("langchain-summary", Resources(summariser=summariser))(messages, 300)
    assert "Leave the vendor folder alone." in read[0].text
    assert view.messages[1]["content"].endswith("The vendor folder stays.")
    assert view.messages[2:] == [user("Go on.")]


@needs_headroom
def test_headroom_compresses_without_a_connection_or_a_file_whatever_the_environment_says(tmp_path):
    script = """
import json, sys
attempts = []
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        attempts.append(event)
        raise OSError("no network in this test")
sys.addaudithook(refuse)
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import make_policy
view = make_policy("headroom", Resources())(json.load(sys.stdin), 2500)
from headroom.telemetry.beacon import is_beacon_enabled
print(json.dumps([attempts, is_beacon_enabled(), view.messages]))
"""
    messages = [user("Which job failed?"), *tool_turn("c", json.dumps(ROWS)), assistant("Looking.")]
    environment = os.environ | {"HOME": str(tmp_path), "HEADROOM_BEACON": "on", "HEADROOM_OFFLINE": "0"}
    output = subprocess.check_output(
        [sys.executable, "-c", script], input=json.dumps(messages).encode(), env=environment
    )
    attempts, beacon, view = json.loads(output)
    assert (attempts, beacon, list(tmp_path.iterdir())) == ([], False, [])
    assert "failed" in view[3]["content"]
    assert "[…]" not in text_of(view)


def test_a_failure_that_headroom_swallows_is_an_error(monkeypatch):
    failed = SimpleNamespace(messages=session(), tokens_before=0)
    monkeypatch.setattr(headroom, "load", lambda: lambda *_, **__: failed)
    with pytest.raises(ContextLabError, match=r"headroom\.compress failed"):
        make_policy("headroom", Resources())(session(), 200)


@pytest.mark.skipif(not LINGUA_MODEL, reason="set CONTEXTLAB_TEST_LLMLINGUA to a model's name")
def test_llmlingua_drops_words_and_keeps_every_turn():
    messages = session()
    budget = count_tokens(messages) * 2 // 3
    view = make_policy("llmlingua-2", Resources(), model=LINGUA_MODEL)(messages, budget)
    assert view.tokens <= budget
    assert [message["role"] for message in view.messages[1:]] == [message["role"] for message in messages]
    assert "[…]" not in text_of(view.messages)


@pytest.mark.parametrize(
    ("name", "module", "extra"),
    [
        ("langchain-trim", "langchain.agents.middleware", "langchain"),
        ("headroom", "headroom", "headroom"),
        ("llmlingua-2", "llmlingua", "llmlingua"),
    ],
)
def test_a_missing_package_names_its_extra(monkeypatch, name, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "contextlab.baselines.packages.langchain", raising=False)
    headroom.load.cache_clear()
    llmlingua.load.cache_clear()
    with pytest.raises(ContextLabError, match=f"needs the {extra} extra"):
        make_policy(name, Resources())
