"""Both SDKs against a real local server. docs/models.md says how to start one and turn these on."""

import os

import pytest

from contextlab.models.protocol import Cause

URL, MODEL = os.environ.get("CONTEXTLAB_TEST_URL"), os.environ.get("CONTEXTLAB_TEST_MODEL", "smollm2")
pytestmark = pytest.mark.skipif(not URL, reason="set CONTEXTLAB_TEST_URL to a local server")


@pytest.fixture
def ask(connect, provider):
    return connect(f"{provider}/{MODEL}", URL)


def test_an_answer_comes_with_its_usage_also_when_the_server_has_its_start_cached(ask):
    note = "The gateway listens on port 8443. " + "The tests ran and passed. " * 30
    for question in ("Which port does the gateway listen on?", "Which port is it?"):
        [reply] = ask(f"{note}\n{question}", most=600)
        assert reply.or_raise().text and reply.usage.input_tokens > 200 and reply.usage.output_tokens > 0


def test_the_cap_on_output_is_obeyed_and_reported(ask):
    [reply] = ask("Write a long story about a lighthouse.", most=4)
    assert (reply.failure, reply.usage.output_tokens) == (Cause.CUT_OFF, 4)


def test_a_prompt_past_the_window_gets_no_answer(ask):
    """About 9,000 tokens, so the server's window must be 8,192 or less."""
    [reply] = ask("The build failed on the staging cluster again. " * 1000, most=4)
    assert reply.failure in (Cause.PROMPT_CUT, Cause.TOO_LONG)
