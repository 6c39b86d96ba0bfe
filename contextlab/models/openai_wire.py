"""OpenAI's chat completions, which most servers other than OpenAI's own are asked in."""

import json
from typing import Any

from pydantic import BaseModel, Field, NonNegativeInt

from contextlab.context.formats.chat import REASONING_FIELDS, tool
from contextlab.context.messages import Message
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import NATIVE, Cause, Reply, Request, ToolCall, Usage

PATH = "/chat/completions"
FAILURES = {
    "length": Cause.CUT_OFF,
    "content_filter": Cause.REFUSAL,
    "error": Cause.SERVER,
    "abort": Cause.CUT_OFF,
}
# DeepSeek, Gemini and gateways answer with a 400 if these are missing from a turn that called a tool.
_SENT_BACK = (
    *REASONING_FIELDS,
    "reasoning_details",
    "thinking_blocks",
    "extra_content",
    "provider_specific_fields",
)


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


class CacheUsage(BaseModel):
    cached_tokens: NonNegativeInt | None = None
    cache_write_tokens: NonNegativeInt | None = None

    @property
    def read_and_written(self) -> tuple[int, int]:
        return self.cached_tokens or 0, self.cache_write_tokens or 0


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens_details: CacheUsage | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def body(request: Request, endpoint: Endpoint) -> dict[str, Any]:
    fields: dict[str, Any] = {"model": endpoint.name, "messages": list(map(_message, request.messages))}
    if request.tools:
        fields["tools"] = [tool(one.name, one.description, dict(one.parameters)) for one in request.tools]
    # OpenAI's reasoning models reject the older name, and Ollama ignores the newer.
    names = ["max_completion_tokens"] if endpoint.hosted else ["max_completion_tokens", "max_tokens"]
    return fields | dict.fromkeys(names, request.max_tokens)


def reply(content: bytes) -> Reply:
    completion = _Completion.model_validate_json(content)
    choice, used = completion.choices[0], completion.usage or _Usage()
    cache = used.prompt_tokens_details or CacheUsage()
    usage = Usage(used.prompt_tokens or 0, used.completion_tokens or 0, *cache.read_and_written)
    if choice.message.refusal:
        return Reply(usage=usage, failure=Cause.REFUSAL, detail=choice.message.refusal)
    if failure := FAILURES.get(choice.finish_reason or ""):
        return Reply(usage=usage, failure=failure, detail=f"the reply ended with {choice.finish_reason!r}")
    calls = tuple(_call(number, call) for number, call in enumerate(choice.message.tool_calls or ()))
    return Reply(choice.message.content or "", calls, usage, native=_native(content) if calls else "")


def _native(content: bytes) -> str:
    """The fields to send back: first the message's, then each call's."""
    message = json.loads(content)["choices"][0]["message"]
    holders = [message, *message["tool_calls"]]
    fields = [{key: one[key] for key in _SENT_BACK if one.get(key) is not None} for one in holders]
    return json.dumps(fields) if any(fields) else ""


def _message(message: Message) -> Message:
    plain = {key: value for key, value in message.items() if key != NATIVE}
    if not message.get(NATIVE):
        return plain
    own, *by_call = json.loads(message[NATIVE])
    calls = [a | b for a, b in zip(message["tool_calls"], by_call, strict=True)]
    return {**plain, **own, "tool_calls": calls}


def _call(number: int, call: _Call) -> ToolCall:
    arguments = call.function.arguments
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return ToolCall(call.id or f"call_{number}", call.function.name, text)
