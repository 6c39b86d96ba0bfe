from concurrent.futures import ThreadPoolExecutor

import pytest

from contextlab.context.store import Store
from contextlab.context.tokens import token_counter
from contextlab.experiment.roles import open_seats
from contextlab.models.protocol import ModelError
from contextlab.readers.model import answer_in
from contextlab.readers.protocol import Question
from contextlab.readers.tools import FetchTools
from tests.models.server import Say, error

VIEW = [{"role": "user", "content": "The settings are in conf/app.ini."}]
PORT = Question("Which port does the gateway use?", "port")
STORE = Question("Where should the sessions go?", "choice", ("redis", "postgres"))


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def tools(store):
    return FetchTools({"conf/app.ini": "name = shop\n\n\ngateway = 8443"}, store, 1000, token_counter())


def test_the_reader_fetches_through_real_tool_calls(server, provider, store, tools):
    pointer = store.put("It moved.")
    calls = [("read_file", {"path": "conf/app.ini", "search": "gateway"}), ("recall", {"pointer": pointer})]
    server.script = [Say(None, ("tool_calls", "tool_use"), calls), Say("It is **8443**.")]
    assert open_seats(f"{provider}/m", base_url=server.url).reader(VIEW, PORT, tools) == "8443"
    first, second = (seen.body for seen in server.seen)
    assert [tool.get("function", tool)["name"] for tool in first["tools"]] == ["read_file", "recall"]
    if provider == "openai":
        results = [(turn["tool_call_id"], turn["content"]) for turn in second["messages"][-2:]]
    else:
        assert [turn["role"] for turn in second["messages"]] == ["user", "assistant", "user"]
        assert second["messages"][1]["content"][1]["input"] == {"pointer": pointer}
        results = [(block["tool_use_id"], block["content"]) for block in second["messages"][2]["content"]]
    assert results == [("c0", "\ngateway = 8443"), ("c1", "It moved.")]


def test_reasoning_goes_back_with_the_results_also_from_the_cache(server, model, tools):
    fetch = Say(None, calls=[("read_file", {"path": "conf/app.ini"})], thought="Look it up.")
    server.script = [fetch, error(404, "gone"), Say("8443")]
    with pytest.raises(ModelError):
        open_seats(model, base_url=server.url).reader(VIEW, PORT, tools)
    assert open_seats(model, base_url=server.url).reader(VIEW, PORT, tools) == "8443"
    for seen in server.seen[1:]:
        if seen.path == "/v1/responses":
            assert seen.body["input"][2:-1] == fetch.responses(0)["output"]
            assert seen.body["input"][-1]["type"] == "function_call_output"
        elif seen.path == "/v1/messages":
            assert seen.body["messages"][1]["content"] == fetch.anthropic(0)["content"]
        else:
            assert seen.body["messages"][2] | {"refusal": None} == fetch.openai(0)["choices"][0]["message"]


@pytest.mark.parametrize(
    ("name", "mark"),
    [("anthropic/claude-sonnet-4-5", "cache_control"), ("openai/gpt-5.6", "prompt_cache_breakpoint")],
)
def test_a_views_tasks_pay_once_to_cache_it(server, as_hosted, monkeypatch, tools, name, mark):
    monkeypatch.setenv(f"{name.split('/')[0].upper()}_API_KEY", "test")
    reader, busy = open_seats(name).reader, []
    server.latency, server.answer = 0.1, lambda seen: busy.append(server.busy) or "8443"
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: reader(VIEW, Question(f"Port {n}?", "port"), tools), range(4)))
    turns = [
        seen.body["input"][1] if "input" in seen.body else seen.body["messages"][0] for seen in server.seen
    ]
    [shared] = {turn["content"][0]["text"] for turn in turns if mark in turn["content"][0]}
    assert shared.endswith("</session>") and not any(mark in turn["content"][1] for turn in turns)
    assert (busy[0], len(busy)) == (1, 4)


def test_a_model_without_tools_is_offered_them_as_text(server, provider, tools):
    server.script = [error(400, "m does not support tools"), Say("`READ conf/app.ini | 4-4`"), Say("8443")]
    assert open_seats(f"{provider}/m", base_url=server.url).reader(VIEW, PORT, tools) == "8443"
    assert "tools" not in server.seen[1].body and tools.texts == ["gateway = 8443"]
    assert "gateway = 8443" in server.seen[2].prompt


def test_a_model_that_only_makes_wrong_calls_gives_no_answer(server, tools):
    server.answer = lambda seen: Say(None, calls=[("bash", {}), ("read_file", ["conf/app.ini"])])
    assert open_seats("openai/m", base_url=server.url).reader(VIEW, PORT, tools) == ""
    assert len(server.seen) == 4 and tools.fetches == 0


def test_a_cut_off_reply_is_an_error_even_with_the_right_value_in_it(server, tools):
    server.script = [Say("8443, or perhaps", ("length", "max_tokens"))]
    with pytest.raises(ModelError, match="cut-off"):
        open_seats("openai/m", base_url=server.url).reader(VIEW, PORT, tools)


@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        (PORT, "The gateway uses port `8443`.", "8443"),
        (PORT, "It was 8080, and was changed to 8443.\n**Answer:** 8443", "8443"),
        (PORT, "8443\n\nIt used to be 8080.", "8443"),
        (PORT, "8080 or 8443", ""),
        (PORT, "The session does not say.", ""),
        (STORE, "B", "postgres"),
        (STORE, "b)", "postgres"),
        (STORE, "**B.** postgres, because redis lost data.", "postgres"),
        (STORE, "The correct choice is (A).", "redis"),
        (STORE, "A session belongs in Postgres.", "postgres"),
        (STORE, "Postgres. We ruled out redis.", "postgres"),
        (STORE, "A. redis\nB. postgres\n\nAnswer: B", "postgres"),
        (STORE, "A. redis\nB. postgres", ""),
        (STORE, "A or B", ""),
        (STORE, "I cannot tell.", ""),
    ],
)
def test_the_answer_is_found_in_what_models_write(question, reply, answer):
    assert answer_in(reply, question) == answer
