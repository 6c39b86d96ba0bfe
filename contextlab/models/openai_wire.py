"""OpenAI's chat completions, which most servers other than OpenAI's own are asked in."""

import json
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, NonNegativeInt

from contextlab.context.formats.chat import REASONING_FIELDS, tool
from contextlab.context.messages import Message
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import NATIVE, Cause, Reply, Request, ToolCall, Usage

Count = NonNegativeInt | None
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


class _CacheCounts(BaseModel):
    cached_tokens: Count = None
    cache_write_tokens: Count = None


class Counts(BaseModel):
    """The usage of a chat completion, or of a response, which has the same under other names."""

    read: Count = Field(default=None, validation_alias=AliasChoices("prompt_tokens", "input_tokens"))
    written: Count = Field(default=None, validation_alias=AliasChoices("completion_tokens", "output_tokens"))
    prompt_tokens_details: _CacheCounts | None = None
    input_tokens_details: _CacheCounts | None = None

    @property
    def usage(self) -> Usage:
        cache = self.prompt_tokens_details or self.input_tokens_details or _CacheCounts()
        return Usage(
            self.read or 0, self.written or 0, cache.cached_tokens or 0, cache.cache_write_tokens or 0
        )


class _Call(BaseModel):
    id: str | None = None
    name: str = Field(validation_alias=AliasPath("function", "name"))
    arguments: str | dict[str, Any] = Field("{}", validation_alias=AliasPath("function", "arguments"))


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None


class _Completion(BaseModel):
    message: _Message = Field(validation_alias=AliasPath("choices", 0, "message"))
    finish_reason: str | None = Field(None, validation_alias=AliasPath("choices", 0, "finish_reason"))
    usage: Counts | None = None


def body(request: Request, endpoint: Endpoint) -> dict[str, Any]:
    fields: dict[str, Any] = {"model": endpoint.name, "messages": list(map(_message, request.messages))}
    if request.tools:
        fields["tools"] = [tool(one.name, one.description, dict(one.parameters)) for one in request.tools]
    # OpenAI's reasoning models reject the older name, and Ollama ignores the newer.
    names = ["max_completion_tokens"] if endpoint.hosted else ["max_completion_tokens", "max_tokens"]
    return fields | dict.fromkeys(names, request.max_tokens)


def reply(content: bytes) -> Reply:
    completion = _Completion.model_validate_json(content)
    message, usage = completion.message, (completion.usage or Counts()).usage
    if message.refusal:
        return Reply(usage=usage, failure=Cause.REFUSAL, detail=message.refusal)
    if failure := FAILURES.get(completion.finish_reason or ""):
        return Reply(
            usage=usage, failure=failure, detail=f"the reply ended with {completion.finish_reason!r}"
        )
    calls = tuple(_call(number, call) for number, call in enumerate(message.tool_calls or ()))
    return Reply(message.content or "", calls, usage, native=_native(content) if calls else "")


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
    text = call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)
    return ToolCall(call.id or f"call_{number}", call.name, text)
