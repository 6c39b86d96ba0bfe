"""One attempt at one call, through the provider's own SDK."""

import json
import re
import time
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from pydantic import ValidationError

from contextlab.models import anthropic_wire, openai_wire, responses_wire
from contextlab.models.endpoint import Endpoint
from contextlab.models.failures import TRANSIENT, USUAL_WINDOWS, cause_of, validated
from contextlab.models.protocol import NATIVE, Cause, Reply, Request, ToolCall

WIRES = {"openai": (openai_wire, "OpenAI"), "anthropic": (anthropic_wire, "Anthropic")}
TIMEOUT_SECONDS = 600
CONNECT_SECONDS = 5
DETAIL_CHARACTERS = 300
_MAX_TOKENS_REJECTED = re.compile(r"(?i)(not supported|unsupported).{0,120}max_completion_tokens")
_ALLOWED_HEADERS = frozenset(
    {"host", "accept", "accept-encoding", "user-agent", "content-length", "content-type", "anthropic-version"}
)


class Attempt(NamedTuple):
    reply: Reply
    retry_after: float | None
    """The seconds that the server asks to be left alone, or None if another attempt would not help."""


def cache_body(request: Request, endpoint: Endpoint) -> bytes:
    """The request as the call cache knows it: the same whichever API carries it, and with no cache marks.

    Reasoning that goes back is left out too, since the calls before it determine it.
    """
    messages = [{key: value for key, value in m.items() if key != NATIVE} for m in request.messages]
    wire, _ = WIRES[endpoint.provider]
    return _encode(wire, replace(request, messages=messages, shared_prefix=0), endpoint)


def _encode(wire: ModuleType, request: Request, endpoint: Endpoint) -> bytes:
    """JSON can bring in half of a surrogate pair, which providers reject."""
    return json.dumps(wire.body(request, endpoint), ensure_ascii=False).encode(errors="replace")


class Client:
    def __init__(self, endpoint: Endpoint, window: int) -> None:
        self._endpoint = endpoint
        self._windows = None if endpoint.hosted else {window, *USUAL_WINDOWS}
        self._key = endpoint.key() or "none"  # without one, the SDKs look for other credentials
        wire, client_class = WIRES[endpoint.provider]
        self._wire = responses_wire if endpoint.takes_responses else wire
        self._rejects_max_tokens = False
        self._sdk = sdk = import_module(endpoint.provider)
        self._client = getattr(sdk, client_class)(
            api_key=self._key,
            base_url=endpoint.url,
            max_retries=0,
            timeout=sdk.Timeout(TIMEOUT_SECONDS, connect=CONNECT_SECONDS),
            # A redirect or a proxy would take the prompt and the key to a server that nobody named.
            http_client=sdk.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not endpoint.on_loopback,
                event_hooks={"request": [self._strip_provider_headers]},
            ),
        )

    def encode(self, request: Request) -> bytes:
        return _encode(self._wire, request, self._endpoint)

    def attempt(self, request: Request, body: bytes) -> Attempt:
        headers: Any = {}
        try:
            content = self._post(body)
            reply = validated(self._wire.reply(content), request, self._windows)
            if self._windows and not reply.failure:
                self._windows = {size for size in self._windows if size > reply.usage.input_tokens}
        except ValidationError:
            reply = self._failure(200, content.decode(errors="replace"))
        except self._sdk.APIStatusError as error:
            reply, headers = self._failure(error.status_code, error.response.text), error.response.headers
        except self._sdk.APITimeoutError:
            reply = Reply(failure=Cause.TIMEOUT, detail=f"{self._endpoint.address} did not answer in time")
        except self._sdk.APIConnectionError as error:
            reply = Reply(failure=Cause.CONNECTION, detail=f"{self._endpoint.address}: {error.__cause__}")
        retry = {"true": True, "false": False}.get(headers.get("x-should-retry"), reply.failure in TRANSIENT)
        return Attempt(self._redacted(reply), _retry_after(headers) if retry else None)

    def close(self) -> None:
        self._client.close()

    def _post(self, body: bytes) -> bytes:
        """The body is read here, for the SDKs hand back an HTML page or an error as if it were a reply."""
        rejects = self._rejects_max_tokens
        if rejects:
            body = json.dumps({k: v for k, v in json.loads(body).items() if k != "max_tokens"}).encode()
        try:
            return bytes(self._client.post(self._wire.PATH, content=body, cast_to=bytes))
        except self._sdk.BadRequestError as error:
            if rejects or not _MAX_TOKENS_REJECTED.search(error.response.text):
                raise
        self._rejects_max_tokens = True  # a gateway in front of a reasoning model
        return self._post(body)

    def _failure(self, status: int, body: str) -> Reply:
        cause = cause_of(status, body)
        if cause is Cause.ACCESS:  # the body often quotes a part of the key
            body = f"{self._endpoint.address} wants a valid key in {self._endpoint.key_variable}"
        return Reply(failure=cause, detail=f"status {status}: {body}")

    def _redacted(self, reply: Reply) -> Reply:
        redact = self._endpoint.redact
        calls = tuple(ToolCall(redact(c.id), redact(c.name), redact(c.arguments)) for c in reply.calls)
        detail = " ".join(redact(reply.detail)[:DETAIL_CHARACTERS].split())
        return replace(
            reply, text=redact(reply.text), calls=calls, detail=detail, native=redact(reply.native)
        )

    def _strip_provider_headers(self, request: Any) -> None:
        """The SDKs add headers from the environment, which are meant for the provider and may hold keys."""
        if not self._endpoint.gets_provider_key:
            kept = {name: value for name, value in request.headers.multi_items() if name in _ALLOWED_HEADERS}
            request.headers = type(request.headers)(kept | {"authorization": f"Bearer {self._key}"})


def _retry_after(headers: Any) -> float:
    value = headers.get("retry-after", "0")
    with suppress(ValueError, OverflowError):
        if "retry-after-ms" in headers:
            return float(headers["retry-after-ms"]) / 1000
        return parsedate_to_datetime(value).timestamp() - time.time() if ":" in value else float(value)
    return 0.0
