"""Both SDKs over HTTP: every fault is a failure with its cause, and only those that pass are retried."""

import time
from email.utils import formatdate

import pytest

from contextlab.models import caller, client
from contextlab.models.limits import Limits
from contextlab.models.protocol import Cause, ModelError, RunStopped, Usage
from tests.models.server import Raw, Say, error

LONG = "The build failed on the staging cluster again. " * 800  # 7,200 tokens

FAULTS = {
    "refusal": (Say("No.", ("content_filter", "refusal")), Cause.REFUSAL, 1),
    "refusal in words": (Say("I'm sorry, but I can't assist with that."), Cause.REFUSAL, 1),
    "no content": (Say(None), Cause.EMPTY, 1),
    "white space": (Say(" \n"), Cause.EMPTY, 1),
    "only thinking": (Say("<think>Hm.</think>"), Cause.EMPTY, 1),
    "cut off": (Say("The port is 80", ("length", "max_tokens")), Cause.CUT_OFF, 1),
    "paused": (Say("So far", ("length", "pause_turn")), Cause.CUT_OFF, 1),
    "window reached": (Say("So far", ("length", "model_context_window_exceeded")), Cause.CUT_OFF, 1),
    "web page": (Raw(200, "<html>Sign in</html>", (("content-type", "text/html"),)), Cause.MALFORMED, 1),
    "half of the JSON": (Raw(200, '{"choices": [{"mess'), Cause.MALFORMED, 1),
    "no choices": (Raw(200, '{"choices": [], "content": null}'), Cause.MALFORMED, 1),
    "deep nesting": (Raw(200, "[" * 100_000), Cause.MALFORMED, 1),
    "error with status 200": (error(200, "upstream failed"), Cause.MALFORMED, 1),
    "quota": (error(429, "insufficient_quota"), Cause.QUOTA, 1),
    "credit": (error(400, "Your credit balance is too low"), Cause.QUOTA, 1),
    "too long for OpenAI": (error(400, "context_length_exceeded"), Cause.TOO_LONG, 1),
    "too long for Anthropic": (error(400, "prompt is too long: 9 tokens > 8"), Cause.TOO_LONG, 1),
    "wrong key": (error(401, "bad key"), Cause.ACCESS, 1),
    "unknown model": (error(404, "no such model"), Cause.REJECTED, 1),
    "half of the prompt": (Say(read=3600), Cause.PROMPT_CUT, 1),
    "a window full of prompt": (Say(read=8192), Cause.PROMPT_CUT, 1),
    "rate limit": (error(429, "slow down"), Cause.RATE_LIMIT, 4),
    "overloaded": (error(529, "overloaded"), Cause.SERVER, 4),
    "hang-up": (Raw(0), Cause.CONNECTION, 4),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_a_failure_with_its_cause_and_is_tried_again_later(server, connect, model, fault):
    response, cause, attempts = FAULTS[fault]
    server.script = [response] * attempts
    ask = connect(model)
    [reply] = ask(LONG)
    assert (reply.failure, reply.text, len(server.seen)) == (cause, "", attempts)
    with pytest.raises(ModelError, match=cause):
        reply.or_raise()
    assert ask(LONG)[0].text == "fine"


@pytest.mark.parametrize("model", ["chat", "responses"], indirect=True)
def test_a_refusal_field_is_a_refusal(server, connect, model):
    server.script = [Say(None, refusal="I would rather not.")]
    assert connect()("Hello")[0].failure is Cause.REFUSAL


def test_a_prompt_that_the_server_had_cached_is_not_taken_for_a_cut_one(server, connect, model):
    server.script = [Say(" 8080\n", read=7300, cached=7200, written=60)]
    [reply] = connect(model)(LONG)
    assert (reply.text, reply.usage) == ("8080", Usage(7300, 10, 7200, 60))


def test_a_prompt_of_exactly_a_usual_window_is_whole_if_the_server_has_read_more(server, connect):
    server.script = [Say(read=5000), Say(read=4096)]
    assert [reply.text for reply in connect(concurrency=1)("a", "b")] == ["fine", "fine"]


def test_a_reply_without_usage_is_an_answer(server, connect, provider):
    server.script = [
        Raw(200, '{"choices": [{"message": {"content": "hi"}}], "content": [{"type": "text", "text": "hi"}]}')
    ]
    assert connect(f"{provider}/m")(LONG)[0].text == "hi"


def test_a_slow_server_is_a_timeout(server, connect, provider, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.02)
    server.latency = 1
    assert connect(f"{provider}/m")("Hello")[0].failure is Cause.TIMEOUT


@pytest.mark.parametrize(
    ("header", "wait"),
    [
        ({"retry_after": "300"}, 300),
        ({"retry_after": "7"}, 7),
        ({"retry_after_ms": "2500"}, 2.5),
        ({"retry_after": "soon"}, 0),
        ({"retry_after": "nan"}, 0),
    ],
    ids=range(5),
)
def test_retry_after_is_obeyed(server, connect, provider, monkeypatch, header, wait):
    waits = []
    monkeypatch.setattr(Limits, "sleep", lambda self, seconds: waits.append(seconds))
    server.script = [error(429, "slow down", **header)]
    assert connect(f"{provider}/m")("Hello")[0].text == "fine"
    assert waits == [pytest.approx(wait, abs=caller.FIRST_WAIT_SECONDS)]


@pytest.mark.parametrize("wait", ["3600", formatdate(time.time() + 86_400, usegmt=True)], ids=range(2))
def test_a_wait_of_over_ten_minutes_is_reported_and_not_cut_short(server, connect, wait):
    server.script = [error(429, "slow down", retry_after=wait)]
    [reply] = connect()("Hello")
    assert (reply.failure, len(server.seen)) == (Cause.RATE_LIMIT, 1)
    assert "asks for a wait of" in reply.detail


@pytest.mark.parametrize(("status", "header", "calls"), [(500, "false", 1), (400, "true", 2)])
def test_the_server_may_say_whether_to_retry(server, connect, provider, status, header, calls):
    server.script = [error(status, "no", x_should_retry=header)]
    connect(f"{provider}/m")("Hello")
    assert len(server.seen) == calls


@pytest.mark.parametrize(("response", "calls"), [(error(429, "insufficient_quota"), 5), (Say(None), 12)])
def test_repeated_failure_stops_the_run(server, connect, response, calls):
    server.answer = lambda seen: response
    with pytest.raises(RunStopped, match=f"{calls} calls to openai/m failed in a row"):
        connect(concurrency=1)(*map(str, range(50)))
    assert len(server.seen) == calls


def test_failures_between_answers_do_not_stop_the_run(server, connect):
    server.script = [error(404, "no such model"), Say()] * 10 + [error(400, "prompt is too long")] * 20
    assert len(connect(concurrency=1)(*map(str, range(40)))) == 40


def test_a_compatible_server_gets_the_output_cap_under_both_names(server, connect):
    connect()("Hello")
    assert (server.seen[0].body["max_tokens"], server.seen[0].body["max_completion_tokens"]) == (50, 50)


def test_a_gateway_that_rejects_max_tokens_is_not_sent_it_again(server, connect):
    server.script = [error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")]
    assert [reply.text for reply in connect(concurrency=1)("a", "b")] == ["fine", "fine"]
    assert ["max_tokens" in seen.body for seen in server.seen] == [True, False, False]


def test_half_of_a_surrogate_pair_is_sent_as_a_question_mark(server, connect, provider):
    connect(f"{provider}/m")("a\ud83db")
    assert "a?b" in server.seen[0].prompt
