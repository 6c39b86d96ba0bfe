"""One call to a model, whoever provides it, and the ways in which it fails."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message

NATIVE = "native"  # the key under which an assistant's message carries its `Reply.native`


class Cause(StrEnum):
    REFUSAL = "refusal"
    EMPTY = "empty-reply"
    CUT_OFF = "cut-off-reply"
    MALFORMED = "malformed-reply"
    PROMPT_CUT = "prompt-cut"
    TOO_LONG = "prompt-too-long"
    NO_TOOLS = "tools-unsupported"
    REJECTED = "rejected"
    QUOTA = "quota"
    ACCESS = "access-denied"
    RATE_LIMIT = "rate-limit"
    SERVER = "server-error"
    CONNECTION = "connection"
    TIMEOUT = "timeout"


class ModelError(ContextLabError):
    """One call failed. It is recorded as `error` with its cause, and tried again on resume."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, detail

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}"


class RunStopped(ContextLabError):
    """No further call will be made: calls keep failing, or the cost limit is reached."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Any]
    """A JSON Schema."""


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    """JSON, if the model got it right."""


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    """OpenAI chat messages of text, tool calls and tool results."""
    max_tokens: int
    tools: Sequence[Tool] = ()
    check: Callable[[str], bool] | None = None
    """Whether a reply's text has the form asked for. One that has not is a failure, so it is not kept."""
    shared_prefix: int = 0
    """How many characters of the user's message, which follows the system prompt, other requests share."""

    @classmethod
    def of(cls, system: str, user: str, max_tokens: int, **fields: Any) -> "Request":
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        return cls(messages, max_tokens, **fields)

    def marked_blocks(self, block_type: str, mark: Mapping[str, Any]) -> list[dict[str, Any]]:
        """The user's message in two blocks, with a provider's cache mark on the shared one."""
        text, at = self.messages[1]["content"], self.shared_prefix
        return [{"type": block_type, "text": text[:at], **mark}, {"type": block_type, "text": text[at:]}]


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    """The whole prompt, with the parts that were read from the provider's cache and written to it."""
    output_tokens: int = 0
    cached_tokens: int = 0
    cache_write_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    """What came of a call. With a `failure` it has no text, but may still have used tokens."""

    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    usage: Usage = Usage()
    failure: Cause | None = None
    detail: str = ""
    native: str = ""
    """JSON that the provider wants back with the results of `calls`: its reasoning and signatures."""

    def or_raise(self) -> "Reply":
        if self.failure:
            raise ModelError(self.failure, self.detail)
        return self


class Model(Protocol):
    """What a summariser, reader, classifier or judge talks to."""

    @property
    def window(self) -> int:
        """The most tokens that a prompt and its reply may have together."""

    def __call__(self, requests: Sequence[Request]) -> list[Reply]:
        """One reply for each request. They are sent in parallel."""
