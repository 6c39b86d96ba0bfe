"""Loops written on the real SDKs, against a scripted stand-in on loopback that checks every request."""

import anthropic
import openai

import contextlab
from examples.agent_loop import work
from tests.integrations.provider import PROMPT, WINDOW, Provider, batch, needle, task


def test_the_example_keeps_its_rule_and_recalls_what_left():
    with Provider() as provider:
        client = openai.OpenAI(api_key="none", base_url=provider.url)
        answer = work(client, "m", f"{PROMPT} {task('a')}", [], {"batch": batch}, WINDOW)
    assert needle("a") in answer
    assert provider.faults == []
    assert provider.compactions("a") >= 3


def test_a_history_of_anthropics_objects_with_thinking():
    store, history, usage = contextlab.Store(), [{"role": "user", "content": task("a")}], None
    context = contextlab.Compactor(WINDOW, store=store)
    with Provider() as provider:
        client = anthropic.Anthropic(api_key="none", base_url=provider.url.removesuffix("/v1"))
        fields = {
            "model": "m",
            "max_tokens": 99,
            "system": PROMPT,
            "tools": [contextlab.recall_tool("anthropic")],
        }
        while True:
            reply = client.messages.create(messages=context.view(history, usage).messages, **fields)
            if (call := reply.content[-1]).type != "tool_use":
                break
            output = (
                batch(**call.input) if call.name == "batch" else contextlab.answer_recall(store, call.input)
            )
            result = {"type": "tool_result", "tool_use_id": call.id, "content": output}
            history += [
                {"role": "assistant", "content": reply.content},
                {"role": "user", "content": [result]},
            ]
            usage = reply.usage
    assert needle("a") in call.text
    assert provider.compactions("a") >= 3
