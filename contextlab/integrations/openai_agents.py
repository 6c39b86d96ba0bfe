"""An input filter for the OpenAI Agents SDK: `Runner.run(…, run_config=Compaction(128_000).config(agent))`.

The SDK shows a filter no usage and lets it add no tool, so an agent is given a hook and a tool. Neither holds
any state, since many runs and filters may share an agent.
"""

import asyncio
import json
from contextvars import ContextVar
from typing import Any

from contextlab.compactor.recall_tool import answer_recall
from contextlab.context.errors import ContextLabError, missing_extra
from contextlab.context.messages import Message, as_messages
from contextlab.context.store import Store
from contextlab.context.tokens import count_tokens
from contextlab.integrations.conversations import (
    MAX_CONVERSATIONS,
    NAME_TAKEN,
    ORIGIN,
    RECALL,
    Codec,
    Conversations,
    TrackedConversation,
)

try:
    from agents import Agent, AgentHooks, FunctionTool
    from agents.run_config import CallModelData, ModelInputData, RunConfig
except ImportError:
    raise missing_extra("the Agents SDK filter", "openai-agents") from None

_CALL: ContextVar[tuple[TrackedConversation[Any], int] | None] = ContextVar("contextlab_call", default=None)
"""The conversation of the run's latest model call, and the length of its history then."""


class Compaction:
    """Compacts what the model is sent, and leaves the run's items whole. `options` are a Compactor's."""

    def __init__(self, window: int, *, max_conversations: int = MAX_CONVERSATIONS, **options: Any) -> None:
        self._conversations = Conversations(_CODEC, window, max_conversations, options)

    def config(self, *agents: Agent, **fields: Any) -> RunConfig:
        """A RunConfig with this filter. The agents, and those in their `handoffs`, gain the recall tool."""
        waiting = list(agents)
        while waiting:
            if not _can_recall(agent := waiting.pop()):
                if any(tool.name == RECALL["name"] for tool in agent.tools):
                    raise ContextLabError(NAME_TAKEN)
                agent.tools = [*agent.tools, _RECALL_TOOL]
                waiting += [other for other in agent.handoffs if isinstance(other, Agent)]
        return RunConfig(call_model_input_filter=self, **fields)

    async def __call__(self, data: CallModelData) -> ModelInputData:
        agent, given = data.agent, data.model_data
        if not isinstance(agent.hooks, _UsageHooks):
            agent.hooks = _UsageHooks(agent.hooks or AgentHooks())
        tools = (tool for tool in agent.tools if isinstance(tool, FunctionTool) and not tool.defer_loading)
        texts = [json.dumps([tool.name, tool.description, tool.params_json_schema]) for tool in tools]
        overhead = sum(map(count_tokens, [given.instructions or "", *texts]))
        model = str(getattr(agent.model, "model", agent.model))
        view, conversation = await asyncio.to_thread(
            self._conversations.view, given.input, model, overhead, _can_recall(agent)
        )
        _CALL.set((conversation, len(given.input)))
        return ModelInputData(view, given.instructions)


class _UsageHooks(AgentHooks):  # type: ignore[misc]
    """The agent's own hooks, with one that notes each reply's usage first."""

    def __init__(self, hooks: Any) -> None:
        self._hooks = hooks
        for name in dir(AgentHooks):
            if name.startswith("on_") and name != "on_llm_end":
                setattr(self, name, getattr(hooks, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_hooks"), name)

    async def on_llm_end(self, context: Any, agent: Agent, response: Any) -> None:
        if call := _CALL.get():
            conversation, length = call
            attempts = response.usage.request_usage_entries or [response.usage]
            conversation.billed.setdefault(length, attempts[-1].input_tokens)
        await self._hooks.on_llm_end(context, agent, response)


async def _recall(context: Any, arguments: str) -> str:
    call = _CALL.get()
    return await asyncio.to_thread(answer_recall, call[0].store if call else Store(), arguments)


def _can_recall(agent: Agent) -> bool:
    return any(tool is _RECALL_TOOL for tool in agent.tools)


def _encode(item: Any) -> list[Message]:
    [message] = as_messages([item])
    if signed := (message.get("provider_data") or {}).get("thinking_blocks"):  # Claude's, through LiteLLM
        return [{"type": "message", "role": "assistant", "content": signed}]
    return [message]


def _decode(messages: list[Message], original: Any) -> Message:
    return {key: value for key, value in messages[0].items() if key != ORIGIN}


_RECALL_TOOL = FunctionTool(
    RECALL["name"], RECALL["description"], RECALL["parameters"], _recall, strict_json_schema=False
)
_CODEC: Codec[Any] = Codec(_encode, _decode, dict, lambda item: None)
