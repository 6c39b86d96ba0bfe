"""OpenAI's chat completions, which most other servers speak too."""

import json
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, Field, NonNegativeInt

from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Cause, Reply, Request, ToolCall, Usage

PATH = "/chat/completions"
FAILURES = {
    "length": Cause.CUT_OFF,
    "content_filter": Cause.REFUSAL,
    "error": Cause.SERVER,
    "abort": Cause.CUT_OFF,
}


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] = "{}"


class _Call(BaseModel):
    id: str | None = None
    function: _Function


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: NonNegativeInt | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens_details: _Details | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def body(request: Request, endpoint: Endpoint) -> dict[str, Any]:
    fields: dict[str, Any] = {"model": endpoint.name, "messages": request.messages}
    if request.tools:
        fields["tools"] = [{"type": "function", "function": asdict(tool)} for tool in request.tools]
    # OpenAI's reasoning models reject the older name, and Ollama ignores the newer.
    names = ["max_completion_tokens"] if endpoint.hosted else ["max_completion_tokens", "max_tokens"]
    return fields | dict.fromkeys(names, request.max_tokens)


def reply(content: bytes) -> Reply:
    completion = _Completion.model_validate_json(content)
    choice, used = completion.choices[0], completion.usage or _Usage()
    cached = (used.prompt_tokens_details or _Details()).cached_tokens
    usage = Usage(used.prompt_tokens or 0, used.completion_tokens or 0, cached or 0)
    if choice.message.refusal:
        return Reply(usage=usage, failure=Cause.REFUSAL, detail=choice.message.refusal)
    if failure := FAILURES.get(choice.finish_reason or ""):
        return Reply(usage=usage, failure=failure, detail=f"the reply ended with {choice.finish_reason!r}")
    calls = (_call(number, call) for number, call in enumerate(choice.message.tool_calls or ()))
    return Reply(choice.message.content or "", tuple(calls), usage)


def _call(number: int, call: _Call) -> ToolCall:
    arguments = call.function.arguments
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return ToolCall(call.id or f"call_{number}", call.function.name, text)
