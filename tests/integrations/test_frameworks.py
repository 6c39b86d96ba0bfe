"""Each adapter in its real framework, through several compactions, against a stand-in on loopback.

The frameworks are imported inside the tests, so that only the worker that runs one pays for it.
"""

import asyncio

import pytest

from tests.integrations.provider import PROMPT, TURNS, WINDOW, batch, needle, task

pytestmark = pytest.mark.filterwarnings("ignore:Model .* is deprecated by its provider")
CLAUDE = "claude-sonnet-4-5"
THINKING = {"type": "enabled", "budget_tokens": 1024}


def check(provider, answers):
    assert provider.faults == []
    for name, answer in answers.items():
        assert needle(name) in answer
        assert 3 <= provider.compactions(name) <= TURNS * 2 // 3


def together(run):
    async def both():
        return dict(zip("ab", await asyncio.gather(run("a"), run("b")), strict=True))

    return asyncio.run(both())


def langchain_agent(provider, api, window=WINDOW, **options):
    from langchain.agents import create_agent
    from langchain_anthropic import ChatAnthropic
    from langchain_openai import ChatOpenAI

    from contextlab.integrations.langchain import Compaction

    api, _, version = api.partition(" ")
    fields = {"api_key": "none", "max_retries": 0} | ({"output_version": version} if version else {})
    if api == "anthropic":
        url = provider.url.removesuffix("/v1")
        model = ChatAnthropic(model=CLAUDE, base_url=url, thinking=THINKING, max_tokens=2000, **fields)
    else:
        model = ChatOpenAI(model="m", base_url=provider.url, use_responses_api=api == "responses", **fields)
    return create_agent(model, [batch], system_prompt=PROMPT, middleware=[Compaction(window, **options)])


@pytest.mark.parametrize("api", ["chat", "responses", "anthropic", "chat v1", "responses v1", "anthropic v1"])
def test_langchain(provider, api):
    messages = langchain_agent(provider, api).invoke({"messages": [("user", task("a"))]})["messages"]
    check(provider, {"a": messages[-1].text})
    assert messages[2].content == batch("project-a", 1)
    assert len(messages) == 2 * TURNS + 4


@pytest.mark.parametrize(
    ("api", "policy"), [("chat", "typed"), ("responses", "pinned-facts"), ("anthropic", "keep-user-turns")]
)
def test_langchain_with_two_conversations_at_once(provider, api, policy):
    agent = langchain_agent(provider, api, policy=policy)

    async def run(name):
        return (await agent.ainvoke({"messages": [("user", task(name))]}))["messages"][-1].text

    check(provider, together(run))


def pydantic_agent(provider, api, window=WINDOW):
    from pydantic_ai import Agent
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.anthropic import AnthropicProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    from contextlab.integrations.pydantic_ai import Compaction

    if api == "anthropic":
        server = AnthropicProvider(api_key="none", base_url=provider.url.removesuffix("/v1"))
        settings = {"anthropic_thinking": THINKING, "max_tokens": 2000}
        model = AnthropicModel(CLAUDE, provider=server, settings=settings)
    else:
        server = OpenAIProvider(api_key="none", base_url=provider.url)
        model = (OpenAIChatModel if api == "chat" else OpenAIResponsesModel)("gpt-5", provider=server)
    return Agent(model, instructions=PROMPT, tools=[batch], capabilities=[Compaction(window)])


@pytest.mark.parametrize("api", ["chat", "responses", "anthropic"])
def test_pydantic_ai(provider, api):
    result = pydantic_agent(provider, api).run_sync(task("a"))
    check(provider, {"a": result.output})
    assert result.all_messages()[2].parts[0].content == batch("project-a", 1)
    assert len(result.all_messages()) == 2 * TURNS + 4


def test_pydantic_ai_with_two_conversations_at_once(provider):
    agent = pydantic_agent(provider, "anthropic")

    async def run(name):
        return (await agent.run(task(name))).output

    check(provider, together(run))


def sdk_agent(provider, api, **fields):
    from agents import Agent, OpenAIChatCompletionsModel, OpenAIResponsesModel, function_tool
    from openai import AsyncOpenAI

    client = AsyncOpenAI(api_key="none", base_url=provider.url, max_retries=0)
    model = (OpenAIChatCompletionsModel if api == "chat" else OpenAIResponsesModel)("m", client)
    return Agent("summer", instructions=PROMPT, model=model, tools=[function_tool(batch)], **fields)


def sdk_settings(agent):
    from contextlab.integrations.openai_agents import Compaction

    return {"run_config": Compaction(WINDOW).config(agent, tracing_disabled=True), "max_turns": 30}


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_the_agents_sdk_keeps_the_agents_own_hooks(provider, api):
    from agents import AgentHooks, Runner

    class Counting(AgentHooks):
        replies = tools = 0

        async def on_llm_end(self, *_):
            self.replies += 1

        async def on_tool_end(self, *_):
            self.tools += 1

    agent = sdk_agent(provider, api, hooks=Counting())
    result = Runner.run_sync(agent, task("a"), **sdk_settings(agent))
    check(provider, {"a": result.final_output})
    assert batch("project-a", 1) in [item.get("output") for item in result.to_input_list()]
    assert (agent.hooks.replies, agent.hooks.tools) == (TURNS + 2, TURNS + 1)


@pytest.mark.parametrize("way", ["one filter", "a filter each", "streamed"])
def test_the_agents_sdk_with_two_conversations_at_once(provider, way):
    from agents import GuardrailFunctionOutput, InputGuardrail, Runner

    # With a guardrail, the SDK runs the first turn in a task of its own.
    guardrail = InputGuardrail(lambda *_: GuardrailFunctionOutput(None, False))
    agent = sdk_agent(provider, "responses", input_guardrails=[guardrail])
    shared = sdk_settings(agent)

    async def run(name):
        if way != "streamed":
            settings = shared if way == "one filter" else sdk_settings(agent)
            return (await Runner.run(agent, task(name), **settings)).final_output
        result = Runner.run_streamed(agent, task(name), **shared)
        async for _ in result.stream_events():
            pass
        return result.final_output

    check(provider, together(run))
    assert [tool.name for tool in agent.tools] == ["batch", "recall"]
