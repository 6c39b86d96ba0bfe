"""OpenAI's Responses API. Its newest models take no tools on Chat Completions while they reason."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from contextlab.context.formats.responses import tool
from contextlab.context.messages import Message
from contextlab.models.endpoint import Endpoint
from contextlab.models.openai_wire import Counts
from contextlab.models.protocol import NATIVE, Cause, Reply, Request, ToolCall

PATH = "/responses"
MIN_OUTPUT_TOKENS = 16


class _Block(BaseModel):
    text: str = ""
    refusal: str = ""


class _Item(BaseModel):
    type: str
    content: list[_Block] | None = None
    call_id: str = ""
    name: str = ""
    arguments: str = "{}"


class _Fault(BaseModel):
    reason: str | None = None
    code: str | None = None


class _Response(BaseModel):
    output: list[_Item]
    status: str | None = None
    incomplete_details: _Fault | None = None
    error: _Fault | None = None
    usage: Counts | None = None


def body(request: Request, endpoint: Endpoint) -> dict[str, Any]:
    items = [item for message in request.messages for item in _items(message)]
    if request.shared_prefix:
        mark = {"prompt_cache_breakpoint": {"mode": "explicit"}}
        items[1] = items[1] | {"content": request.marked_blocks("input_text", mark)}
    # Unless told not to, OpenAI keeps each prompt and reply.
    fields = {"model": endpoint.name, "input": items, "store": False}
    if request.tools:
        fields["tools"] = [tool(one.name, one.description, dict(one.parameters)) for one in request.tools]
    return fields | {"max_output_tokens": max(request.max_tokens, MIN_OUTPUT_TOKENS)}


def reply(content: bytes) -> Reply:
    response = _Response.model_validate_json(content)
    usage = (response.usage or Counts()).usage
    blocks = [block for item in response.output if item.type == "message" for block in item.content or ()]
    if refusal := "".join(block.refusal for block in blocks):
        return Reply(usage=usage, failure=Cause.REFUSAL, detail=refusal)
    if response.status not in (None, "completed"):
        fault = response.incomplete_details or response.error or _Fault()
        why = fault.reason or fault.code or response.status
        failure = Cause.CUT_OFF if response.status == "incomplete" else Cause.SERVER
        failure = Cause.REFUSAL if why in ("content_filter", "invalid_prompt") else failure
        return Reply(usage=usage, failure=failure, detail=f"the reply ended with {why!r}")
    calls = tuple(
        ToolCall(i.call_id, i.name, i.arguments) for i in response.output if i.type == "function_call"
    )
    native = json.dumps(json.loads(content)["output"]) if calls else ""
    return Reply("\n".join(block.text for block in blocks), calls, usage, native=native)


def _items(message: Message) -> Iterator[dict[str, Any]]:
    if message.get(NATIVE):
        yield from json.loads(message[NATIVE])
    elif message["role"] == "tool":
        call_id = message["tool_call_id"]
        yield {"type": "function_call_output", "call_id": call_id, "output": message["content"]}
    else:
        if message["content"]:
            yield {"role": message["role"], "content": message["content"]}
        for call in message.get("tool_calls", ()):
            yield {"type": "function_call", "call_id": call["id"], **call["function"]}
