"""LangChain middleware: `create_agent(model, tools, middleware=[Compaction(128_000)])`."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from contextlab.context.errors import ContextLabError, missing_extra
from contextlab.context.messages import Message, text_of
from contextlab.context.tokens import count_tokens
from contextlab.integrations import conversations
from contextlab.integrations.conversations import (
    MAX_CONVERSATIONS,
    NAME_TAKEN,
    PIECE,
    RECALL,
    Codec,
    Conversations,
)

try:
    from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
    from langchain.tools import ToolRuntime
    from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
    from langchain_core.tools import StructuredTool
    from langchain_core.utils.function_calling import convert_to_openai_tool
except ImportError:
    raise missing_extra("the LangChain middleware", "langchain") from None

_CALLS = ("tool_call", "invalid_tool_call")
_COPIES_OF_CONTENT = (
    "tool_calls",
    "function_call",
    "reasoning",
    "tool_outputs",
    "__openai_function_call_ids__",
)


class Compaction(AgentMiddleware):  # type: ignore[misc]
    """Compacts what the model is sent, and leaves the agent's state whole. `options` are a Compactor's."""

    def __init__(self, window: int, *, max_conversations: int = MAX_CONVERSATIONS, **options: Any) -> None:
        self._conversations = Conversations(_CODEC, window, max_conversations, options)
        self._tool_tokens: dict[str, int] = {}

        def recall(runtime: ToolRuntime, **arguments: Any) -> str:
            caller = next(m for m in reversed(runtime.state["messages"]) if isinstance(m, AIMessage))
            return self._conversations.recall(caller.id, arguments)

        name, description, schema = RECALL["name"], RECALL["description"], RECALL["parameters"]
        self.tools = [StructuredTool(name=name, description=description, args_schema=schema, func=recall)]

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> Any:
        view, conversation = self._view(request)
        response = handler(request.override(messages=view))
        conversation.key = response.result[0].id
        return response

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> Any:
        view, conversation = await asyncio.to_thread(self._view, request)
        response = await handler(request.override(messages=view))
        conversation.key = response.result[0].id
        return response

    def _view(self, request: ModelRequest) -> tuple[list[Any], conversations.TrackedConversation[Any]]:
        prompt = str(request.system_message.text) if request.system_message else ""
        overhead = count_tokens(prompt) + sum(map(self._tokens_of, request.tools))
        names = (getattr(request.model, field, "") for field in ("model_name", "model", "model_id"))
        return self._conversations.view(request.messages, " ".join(map(str, names)), overhead)

    def _tokens_of(self, tool: Any) -> int:
        if isinstance(tool, dict):
            return count_tokens(str(tool))
        if tool.name == RECALL["name"] and tool.description != RECALL["description"]:
            raise ContextLabError(NAME_TAKEN)
        if tool.name not in self._tool_tokens:  # working out a schema takes milliseconds
            self._tool_tokens[tool.name] = count_tokens(json.dumps(convert_to_openai_tool(tool)))
        return self._tool_tokens[tool.name]


def _encode(message: Any) -> list[Message]:
    if isinstance(message, AIMessage):
        reply = conversations.reply(list(map(_block, _pieces(message))))
        if thought := message.additional_kwargs.get("reasoning_content"):
            return [{"role": "assistant", "content": reply["content"], "reasoning_content": thought}]
        return [reply]
    content = message.content
    if isinstance(content, list):
        blocks = ({"type": "text", "text": block} if isinstance(block, str) else block for block in content)
        content = [{"type": "non_standard"} | block for block in blocks]
    if isinstance(message, ToolMessage):
        content = content[0]["output"] if _is_custom_output(message) else content
        return [conversations.result(message.tool_call_id, content, message.status == "error")]
    return [{"role": "system" if isinstance(message, SystemMessage) else "user", "content": content}]


def _is_custom_output(message: Any) -> bool:
    first = message.content[0] if message.content else ""
    return isinstance(first, dict) and first.get("type") == "custom_tool_call_output"


def _pieces(message: Any) -> list[dict[str, Any]]:
    """LangChain's standard blocks, which every provider's package can send back."""
    blocks = message.content_blocks
    shown = {block.get("id") for block in blocks}
    return [*blocks, *(call for call in message.invalid_tool_calls if call["id"] not in shown)]


def _block(piece: dict[str, Any]) -> dict[str, Any]:
    kind, extras = piece["type"], piece.get("extras") or {}
    if kind == "reasoning":
        text = piece.get("reasoning") or ""
        return conversations.reasoning(text, extras.get("encrypted_content"), "signature" in extras)
    if kind in _CALLS:
        call = {"id": piece["id"] or "", "name": piece["name"] or "", "input": piece["args"]}
        return {"type": "tool_use", "caller": extras.get("caller"), **call}
    if kind == "server_tool_call":
        return piece | {"type": "server_tool_use"}
    if kind == "server_tool_result":
        kind = "tool_search_tool_result" if _loads_tools(piece) else kind
        return piece | {"type": kind, "tool_use_id": piece["tool_call_id"]}
    value = {"type": kind, **piece["value"]} if kind == "non_standard" else piece
    if "call_id" in value:  # a call to one of OpenAI's built-in tools, which the agent runs
        return {"type": "tool_use", "id": value["call_id"], "name": value["type"], "input": value}
    return value


def _loads_tools(piece: dict[str, Any]) -> bool:
    names = piece.get("name"), *map(piece.get("extras", {}).get, ("name", "block_type"))
    return any(str(name).startswith("tool_search") for name in names)


def _decode(messages: list[Message], original: Any) -> Any:
    content = messages[0]["content"]
    if not isinstance(original, AIMessage):
        content = content[0]["content"] if isinstance(original, ToolMessage) else content
        content = [original.content[0] | {"output": content}] if _is_custom_output(original) else content
        return original.model_copy(update={"content": content})
    pieces = _pieces(original)
    # OpenAI refuses an id, or a hosted tool's call, without the reasoning that led to it.
    unlinked = any(piece["type"] == "reasoning" and "id" in piece for piece in pieces)
    kept = []
    for block in content or ():
        piece = pieces[block[PIECE]] if PIECE in block else block
        if block["type"] == "text":
            uncited = {key: value for key, value in piece.items() if key not in ("id", "annotations")}
            kept.append(uncited | {"text": block["text"]})
        elif piece["type"] == "tool_call":
            extras = piece.get("extras", {}).items()
            extras = {name: value for name, value in extras if name not in ("item_id", "arguments")}
            kept.append(piece | {"args": block["input"], "extras": extras})
        elif "call_id" in (call := piece.get("value", {})):
            kept.append({key: block["input"].get(key, call[key]) for key in call if key != "id"})
        elif not unlinked or block["type"] in ("tool_use", "compaction") or _loads_tools(piece):
            # LangChain leaves out the content of a search that found nothing, and Anthropic requires it.
            kept.append({"output": []} | piece if "block_type" in piece.get("extras", {}) else piece)
    fields = {
        name: value for name, value in original.additional_kwargs.items() if name not in _COPIES_OF_CONTENT
    }
    is_plain = isinstance(original.content, str)
    return original.model_copy(
        update={
            "content": "\n".join(block["text"] for block in kept if "text" in block) if is_plain else kept,
            "tool_calls": [block for block in kept if block["type"] == "tool_call"],
            "invalid_tool_calls": [block for block in kept if block["type"] == "invalid_tool_call"],
            "additional_kwargs": fields | _reasoning_field(messages[0]),
            "response_metadata": original.response_metadata | ({} if is_plain else {"output_version": "v1"}),
        }
    )


def _note(message: Message) -> Any:
    kind = {"assistant": AIMessage, "system": SystemMessage}.get(message["role"], HumanMessage)
    return kind(text_of([message]), additional_kwargs=_reasoning_field(message))


def _reasoning_field(message: Message) -> dict[str, str]:
    return {name: text for name, text in message.items() if name == "reasoning_content"}


def _usage(message: Any) -> int | None:
    return (getattr(message, "usage_metadata", None) or {}).get("input_tokens")


_CODEC = Codec(_encode, _decode, _note, _usage)
