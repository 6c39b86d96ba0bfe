"""Histories with more than text and plain calls, cut at many windows, as the provider receives them."""

import asyncio
import copy
import json

import pytest

from contextlab import ContextLabError, count_tokens
from contextlab.context.messages import text_of
from tests.integrations.provider import batch, task
from tests.integrations.test_frameworks import CLAUDE, langchain_agent, pydantic_agent, sdk_agent
from tests.integrations.test_frameworks import pytestmark as pytestmark

WINDOWS = (4500, 6000, 8000)
OUTPUT = batch("project-a", 0)
PIXEL = "iVBORw0KGgo="


def langchain_turn(api, n):
    from langchain_core.messages import AIMessage, ToolMessage

    arguments = {"project": "project-a", "number": n, "remark": "long " * 150}
    calls = [{"name": "batch", "args": arguments, "id": f"c{n}"}]
    said, fields = {"type": "text", "text": f"We chose batch {n} because it is next."}, {}
    if api == "anthropic":
        search = {"type": "server_tool_use", "id": f"s{n}", "name": "web_search", "input": {"query": "q"}}
        found = {"type": "web_search_tool_result", "tool_use_id": f"s{n}", "content": []}
        content = [
            search,
            found,
            said,
            {"type": "tool_use", "id": f"c{n}", "name": "batch", "input": arguments},
        ]
    elif api == "responses":
        calls.append({"name": "patch", "args": {"__arg1": "x"}, "id": f"d{n}"})
        content = [
            {"type": "reasoning", "id": f"rs_{n}", "summary": []},
            said | {"id": f"msg_{n}", "annotations": [], "phase": "commentary"},
            {"type": "web_search_call", "id": f"ws_{n}", "status": "completed", "action": {"type": "search"}},
            {
                "type": "function_call",
                "id": f"fc_{n}",
                "call_id": f"c{n}",
                "name": "batch",
                "arguments": "{}",
            },
            {"type": "custom_tool_call", "id": f"ctc_{n}", "call_id": f"d{n}", "name": "patch", "input": "x"},
        ]
    else:
        content, fields = (
            said["text"],
            {"invalid_tool_calls": [{"name": "batch", "args": "{no", "id": f"d{n}"}]},
        )
    metadata = {"model_provider": "anthropic" if api == "anthropic" else "openai"}
    second = [{"type": "custom_tool_call_output", "output": OUTPUT}] if api == "responses" else OUTPUT
    return [
        AIMessage(content, tool_calls=calls, response_metadata=metadata, **fields),
        ToolMessage(
            [{"type": "text", "text": f"{n} {OUTPUT}"}],
            tool_call_id=f"c{n}",
            status="error" if n == 2 else "success",
        ),
        *[ToolMessage(second, tool_call_id=f"d{n}")] * (api != "anthropic"),
    ]


@pytest.mark.parametrize("api", ["chat", "responses", "anthropic"])
def test_langchain(provider, api):
    from langchain_core.messages import HumanMessage

    provider.scripted = False
    image = {"type": "image", "base64": PIXEL, "mime_type": "image/png"}
    history = [HumanMessage([{"type": "text", "text": task("a")}, image], id="first")]
    history += [message for n in range(8) for message in langchain_turn(api, n)]
    for window in WINDOWS:
        state = langchain_agent(provider, api, window).invoke({"messages": copy.deepcopy(history)})
        assert [message.content for message in state["messages"][:-1]] == [m.content for m in history]
        sent = provider.requests["project-a"][-1]
        assert "Never push to main." in text_of(sent)
        assert f"7 {OUTPUT}" in text_of(sent)
        assert count_tokens(sent) < window
        blocks = [block for m in sent if isinstance(m.get("content"), list) for block in m["content"]]
        assert all("content" in block for block in blocks if block["type"] == "web_search_tool_result")
        if api == "responses":
            kinds = {(item["call_id"][0], item["type"]) for item in sent if "call_id" in item}
            assert {kind for id, kind in kinds if id == "d"} == {
                "custom_tool_call",
                "custom_tool_call_output",
            }
            assert all(f"rs_{item['id'][3:]}" in json.dumps(sent) for item in sent if "action" in item)


def test_langchain_keeps_reasoning_content_on_every_reply_and_fields_on_a_cut_result():
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

    from contextlab.integrations.langchain import Compaction

    history = [HumanMessage(task("a"))]
    for n in range(6):
        call = {"name": "batch", "args": {}, "id": f"c{n}"}
        history.append(
            AIMessage("", tool_calls=[call], additional_kwargs={"reasoning_content": "Hmm. " * 50})
        )
        history.append(
            ToolMessage(OUTPUT * (1 + n // 5 * 9), tool_call_id=f"c{n}", artifact=n, status="error")
        )
    view, _ = Compaction(3000)._conversations.view(history, "deepseek", 0)
    assert all(one.additional_kwargs["reasoning_content"] for one in view if isinstance(one, AIMessage))
    assert (view[-1].artifact, view[-1].status) == (5, "error")
    assert len(view[-1].text) < len(history[-1].text)


@pytest.mark.parametrize("api", ["chat", "responses", "anthropic"])
def test_pydantic_ai(provider, api):
    from pydantic_ai import messages as ai

    provider.scripted = False
    image, name = (
        ai.BinaryContent(b"png", media_type="image/png"),
        "anthropic" if api == "anthropic" else "openai",
    )
    opening = [ai.SystemPromptPart("Be brief."), ai.UserPromptPart([task("a"), ai.CachePoint(), image])]
    history = [ai.ModelRequest(opening)]
    for n in range(8):
        linked = {"provider_name": name} if api == "responses" else {}
        parts = [ai.ThinkingPart("", id=f"rs_{n}", signature="e" * 99, **linked)] * bool(linked)
        parts.append(ai.TextPart(f"We chose batch {n} because it is next.", id=f"msg_{n}", **linked))
        parts.append(ai.ToolCallPart("batch", {"remark": "long " * 150}, f"c{n}", id=f"fc_{n}", **linked))
        parts.append(ai.ToolCallPart("batch", None, f"d{n}"))
        results = [ai.ToolReturnPart("batch", {"rows": [n, OUTPUT]}, f"c{n}")]
        results.append(
            ai.ToolReturnPart("batch", ["Seen.", image] if n == 3 else "No.", f"d{n}", outcome="failed")
        )
        model = CLAUDE if api == "anthropic" else "gpt-5"
        history += [ai.ModelResponse(parts, model_name=model, provider_name=name), ai.ModelRequest(results)]
    for window in WINDOWS:
        result = pydantic_agent(provider, api, window).run_sync("And now?", message_history=history)
        assert [message.parts for message in result.all_messages()[:16]] == [m.parts for m in history[:16]]
        sent = provider.requests["project-a"][-1]
        assert "Never push to main." in text_of(sent)
        assert "Be brief." in json.dumps(provider.seen[-1].body)
        assert "And now?" in text_of(sent[-1:])
        assert count_tokens(sent) < window


def filtered(compaction, agent, items):
    from agents.run_config import CallModelData, ModelInputData

    return asyncio.run(compaction(CallModelData(ModelInputData(items, None), agent, None))).input


def sdk_items(*reasoning):
    items = [{"role": "user", "content": task("a")}]
    for n in range(8):
        items += [
            *reasoning,
            {"type": "function_call", "call_id": f"c{n}", "name": "batch", "arguments": "{}"},
        ]
        items.append({"type": "function_call_output", "call_id": f"c{n}", "output": f"{n} {OUTPUT}"})
    return items


def test_the_agents_sdk_shows_pointers_only_to_agents_that_can_follow_them(provider):
    from contextlab.integrations.openai_agents import Compaction

    agent, helper = sdk_agent(provider, "chat"), sdk_agent(provider, "chat")
    assert "ctx:" not in text_of(filtered(Compaction(3000), helper, sdk_items()))
    agent.handoffs, helper.handoffs = [helper], [agent]
    compaction = Compaction(3000).config(agent).call_model_input_filter
    assert "ctx:" in text_of(filtered(compaction, helper, sdk_items()))
    agent.tools = [copy.copy(helper.tools[-1])]
    with pytest.raises(ContextLabError, match="already has a tool named recall"):
        compaction.config(agent)


def test_the_agents_sdk_sends_none_of_claudes_thinking_after_a_compaction(provider):
    from contextlab.integrations.openai_agents import Compaction

    signed = {"thinking_blocks": [{"type": "thinking", "thinking": "Hmm.", "signature": "s"}]}
    items = sdk_items({"type": "reasoning", "id": "__fake_id__", "summary": [], "provider_data": signed})
    agent = sdk_agent(provider, "chat")
    assert filtered(Compaction(100_000), agent, items) == items
    view = filtered(Compaction(1400, policy="truncation"), agent, items)
    assert "thinking" not in json.dumps(view)
    assert view[-1] == {"role": "user", "content": "[Continue.]"}
