"""The documented loop, through the real SDK, against a scripted stand-in for a model."""

import json
from pathlib import Path

import httpx2
import openai

from contextlab import count_tokens
from contextlab.context.messages import text_of
from contextlab.context.store import POINTER
from contextlab.context.validity import request_faults
from examples.agent_loop import work
from tests.context.conversations import agent, exchange, source_file

ROOT = Path(__file__).parents[2]
RULE = "Never push to main."


def test_the_loop_keeps_its_rule_and_recalls_what_left():
    requests = []

    def model(request):
        messages = json.loads(request.content)["messages"]
        requests.append(messages)
        if len(requests) <= 12:
            reply = exchange("batch", {"number": len(requests)}, "")[0]
        elif len(requests) == 13:
            reply = exchange(
                "recall", {"pointer": POINTER.search(text_of(messages))[0], "search": needle}, ""
            )[0]
        else:
            reply = agent(messages[-1]["content"])
        return httpx2.Response(
            200, json={"choices": [{"index": 0, "finish_reason": "stop", "message": reply}]}
        )

    needle = source_file(1).splitlines()[40].strip()
    http = httpx2.Client(transport=httpx2.MockTransport(model))
    client = openai.OpenAI(api_key="none", base_url="http://127.0.0.1/v1", http_client=http)
    answer = work(
        client, "m", f"Sum the batches. {RULE}", [], {"batch": lambda number: source_file(number)}, 3000
    )

    assert needle not in text_of(requests[12])
    assert needle in answer
    assert all(RULE in text_of(sent) and count_tokens(sent) <= 3000 for sent in requests)
    assert not any(map(request_faults, requests))


def test_the_docs_show_the_loop_that_is_tested():
    code = (ROOT / "examples/agent_loop.py").read_text().partition("\n\n")[2]
    assert code in (ROOT / "docs/library.md").read_text()
