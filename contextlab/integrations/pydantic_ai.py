"""A Pydantic AI capability: `Agent(model, capabilities=[Compaction(128_000)])`."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from contextlab.context.errors import missing_extra
from contextlab.context.messages import Message, text_of
from contextlab.context.tokens import count_tokens
from contextlab.integrations import conversations
from contextlab.integrations.conversations import MAX_CONVERSATIONS, PIECE, RECALL, Codec, Conversations

try:
    from pydantic_ai import FunctionToolset, RunContext, Tool
    from pydantic_ai import messages as ai
    from pydantic_ai.capabilities import AbstractCapability
except ImportError:
    raise missing_extra("the Pydantic AI capability", "pydantic-ai") from None

_LOADS = ("tool-search", "capability-load")


class Compaction(AbstractCapability):  # type: ignore[misc]
    """Compacts what the model is sent, and leaves the run's history whole. `options` are a Compactor's."""

    def __init__(self, window: int, *, max_conversations: int = MAX_CONVERSATIONS, **options: Any) -> None:
        super().__init__()
        self._conversations = Conversations(_CODEC, window, max_conversations, options)

    def get_toolset(self) -> Any:
        def recall(ctx: RunContext, **arguments: Any) -> str:
            return self._conversations.recall(ctx.conversation_id, arguments)

        definition = RECALL["name"], RECALL["description"], RECALL["parameters"]
        return FunctionToolset([Tool.from_schema(recall, *definition, takes_ctx=True)], id="contextlab")

    async def prepare_model_request(self, ctx: RunContext, request_context: Any) -> Any:
        request = request_context.model_request_parameters
        tools = (tool for tool in (*request.function_tools, *request.output_tools) if not tool.defer_loading)
        texts = [json.dumps([tool.name, tool.description, tool.parameters_json_schema]) for tool in tools]
        texts += [part.content for part in request.instruction_parts or ()]
        view, conversation = await asyncio.to_thread(
            self._conversations.view,
            request_context.messages,
            request_context.model.model_name,
            sum(map(count_tokens, texts)),
        )
        conversation.key = ctx.conversation_id
        return replace(request_context, messages=view)


def _encode(message: Any) -> list[Message]:
    if isinstance(message, ai.ModelResponse):
        signed = "claude" in (message.model_name or "").lower()
        return [conversations.reply([_reply_block(part, signed) for part in message.parts])]
    return [_request_message(part) | {PIECE: at} for at, part in enumerate(message.parts)]


def _reply_block(part: Any, signed: bool) -> dict[str, Any]:
    match part:
        case ai.TextPart():
            return {"type": "text", "text": part.content}
        case ai.ThinkingPart():
            return conversations.reasoning(part.content, part.signature, signed)
        case ai.BaseToolCallPart():
            kind = "tool_use" if isinstance(part, ai.ToolCallPart) else "server_tool_use"
            return {"type": kind, "id": part.tool_call_id, "name": part.tool_name, "input": part.args or {}}
        case ai.NativeToolReturnPart():
            kind = "tool_search_tool_result" if part.tool_kind in _LOADS else "server_tool_result"
            return {"type": kind, "tool_use_id": part.tool_call_id, "content": part.model_response_object()}
        case ai.CompactionPart():
            sealed = {"encrypted_content": part.encrypted_content, "signature": "kept unedited"}
            return {"type": "compaction", "content": part.content, **sealed}
    return _block(part.content)


def _request_message(part: Any) -> Message:
    match part:
        case ai.SystemPromptPart():
            return {"role": "system", "content": part.content}
        case ai.ToolReturnPart():
            content = [_fixed(part.content)] if part.tool_kind in _LOADS else _blocks(part)
            return conversations.result(part.tool_call_id, content, part.outcome != "success")
        case ai.UserPromptPart():
            return {"role": "user", "content": _blocks(part)}
        case ai.RetryFeedbackPart() | ai.DataCapabilityPart():  # not the user's words, so never a rule
            return {"role": "user", "content": [{"type": "framework", "content": _blocks(part)}]}
    return {"role": "user", "content": [_fixed(getattr(part, "content", None))]}


def _fixed(content: Any) -> dict[str, Any]:
    """Later requests are built on a change to the tools, the instructions or the state, so it must stay."""
    return {"type": "tool_reference", "content": str(content or "")}


def _items(part: Any) -> Sequence[Any]:
    if isinstance(part, ai.ToolReturnPart):
        return [part.model_response_str(wrap_if_error=False), *part.files]
    items = part.content if isinstance(part.content, list | tuple) else [part.content]
    return [item for item in items if not isinstance(item, ai.CachePoint)]


def _blocks(part: Any) -> list[dict[str, Any]]:
    return [_block(item) | {PIECE: at} for at, item in enumerate(_items(part))]


def _block(item: Any) -> dict[str, Any]:
    if isinstance(item, ai.ImageUrl):
        return {"type": "image"}
    if isinstance(item, ai.BinaryContent):
        file = {"type": "file", "mime_type": item.media_type, "base64": item.base64}
        return {"type": "image"} if item.is_image else file
    if isinstance(item, ai.FileUrl | ai.UploadedFile):
        return {"type": "file"}
    return {"type": "text", "text": item.content if isinstance(item, ai.TextContent) else str(item)}


def _decode(messages: list[Message], original: Any) -> Any:
    if isinstance(original, ai.ModelRequest):
        return replace(original, parts=[_request_part(m, original.parts[m[PIECE]]) for m in messages])
    # OpenAI refuses an id, or a hosted tool's call, without the reasoning that led to it.
    unlinked = any(
        isinstance(part, ai.ThinkingPart) and str(part.id).startswith("rs_") for part in original.parts
    )
    parts = []
    for block in messages[0]["content"] or ():
        part = original.parts[block[PIECE]] if PIECE in block else ai.TextPart("")
        if block["type"] == "text":
            parts.append(replace(part, content=block["text"], id=None, citations=None))
        elif block["type"] == "tool_use":
            parts.append(replace(part, args=block["input"], id=None if unlinked else part.id))
        elif not unlinked or block["type"] == "compaction" or getattr(part, "tool_kind", None) in _LOADS:
            parts.append(part)
    return replace(original, parts=parts)


def _request_part(message: Message, part: Any) -> Any:
    if message["content"] == _request_message(part)["content"]:
        return part
    if isinstance(part, ai.SystemPromptPart):
        return replace(part, content=message["content"])
    content = message["content"][0]["content"] if isinstance(part, ai.ToolReturnPart) else message["content"]
    if not isinstance(content, str):
        items = [block["text"] if "text" in block else _items(part)[block[PIECE]] for block in content]
        content = items[0] if len(items) == 1 and isinstance(items[0], str) else items
    return replace(part, content=content)


def _note(message: Message) -> Any:
    text = text_of([message])
    if message["role"] == "assistant":
        return ai.ModelResponse([ai.TextPart(text)])
    return ai.ModelRequest(
        [(ai.SystemPromptPart if message["role"] == "system" else ai.UserPromptPart)(text)]
    )


_CODEC: Codec[Any] = Codec(_encode, _decode, _note, lambda response: response.usage.input_tokens)
