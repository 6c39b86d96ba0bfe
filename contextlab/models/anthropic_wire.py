"""Anthropic's messages."""

import json
from itertools import groupby
from typing import Any

from pydantic import BaseModel, NonNegativeInt

from contextlab.context.formats.anthropic import THINKING, tool
from contextlab.context.messages import Message
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import NATIVE, Cause, Reply, Request, ToolCall, Usage

PATH = "/v1/messages"
FAILURES = {
    "max_tokens": Cause.CUT_OFF,
    "pause_turn": Cause.CUT_OFF,
    "model_context_window_exceeded": Cause.CUT_OFF,
    "refusal": Cause.REFUSAL,
    "schema_enforcement_failed": Cause.MALFORMED,
}


class _Block(BaseModel):
    type: str
    text: str = ""
    id: str = ""
    name: str = ""
    input: dict[str, Any] = {}


class _Usage(BaseModel):
    input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None
    cache_read_input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None


class _Message(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage | None = None


def body(request: Request, endpoint: Endpoint) -> dict[str, Any]:
    fields: dict[str, Any] = {"model": endpoint.name, "max_tokens": request.max_tokens, "messages": []}
    for role, messages in groupby(request.messages, lambda message: message["role"]):
        if role == "system":
            fields["system"] = "\n\n".join(message["content"] for message in messages)
        else:
            blocks = [block for message in messages for block in _blocks(message)]
            fields["messages"].append({"role": "user" if role == "tool" else role, "content": blocks})
    if request.shared_prefix:
        fields["messages"][0]["content"] = request.marked_blocks(
            "text", {"cache_control": {"type": "ephemeral"}}
        )
    if request.tools:
        fields["tools"] = [tool(one.name, one.description, dict(one.parameters)) for one in request.tools]
    return fields


def reply(content: bytes) -> Reply:
    message = _Message.model_validate_json(content)
    used = message.usage or _Usage()
    cached, written = used.cache_read_input_tokens or 0, used.cache_creation_input_tokens or 0
    usage = Usage((used.input_tokens or 0) + cached + written, used.output_tokens or 0, cached, written)
    if failure := FAILURES.get(message.stop_reason or ""):
        return Reply(usage=usage, failure=failure, detail=f"the reply ended with {message.stop_reason!r}")
    text = "".join(block.text for block in message.content if block.type == "text")
    uses = (block for block in message.content if block.type == "tool_use")
    calls = tuple(ToolCall(use.id, use.name, json.dumps(use.input)) for use in uses)
    thought = calls and any(block.type in THINKING for block in message.content)
    return Reply(text, calls, usage, native=json.dumps(json.loads(content)["content"]) if thought else "")


def _blocks(message: Message) -> list[dict[str, Any]]:
    if message.get(NATIVE):
        return list(json.loads(message[NATIVE]))
    if message["role"] == "tool":
        return [
            {"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": message["content"]}
        ]
    blocks = [{"type": "text", "text": message["content"]}] if message.get("content") else []
    for call in message.get("tool_calls", ()):
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        blocks.append({"type": "tool_use", "id": call["id"], "name": name, "input": arguments})
    return blocks
