"""Telling an answer from a failure, and one failure from another."""

import re
from collections.abc import Set
from dataclasses import replace

from contextlab.context.messages import text_of
from contextlab.context.tokens import count_tokens
from contextlab.models.protocol import Cause, Reply, Request

TRANSIENT = frozenset({Cause.RATE_LIMIT, Cause.SERVER, Cause.CONNECTION, Cause.TIMEOUT})
USUAL_WINDOWS = frozenset(2**power for power in range(11, 19))
MIN_TOKEN_SHARE = 0.8  # other tokenizers need at least this share of o200k_base's tokens
MAX_CHARACTERS_PER_TOKEN = 5  # in prose

_BY_TEXT = {
    Cause.QUOTA: re.compile(r"insufficient_quota|exceeded your current quota|credit balance|billing_error"),
    Cause.TOO_LONG: re.compile(
        r"context_length_exceeded|prompt is too long|maximum context length|exceed_context_size"
        r"|exceeds? (the )?(available )?context"
    ),
    Cause.NO_TOOLS: re.compile(
        r"not support tool|tools? (are|is) not supported|tools param requires|tool choice requires"
    ),
    Cause.REFUSAL: re.compile(r"content_filter|content_policy"),
}
_BY_STATUS = {
    200: Cause.MALFORMED,
    401: Cause.ACCESS,
    402: Cause.QUOTA,
    403: Cause.ACCESS,
    408: Cause.TIMEOUT,
    409: Cause.SERVER,
    413: Cause.TOO_LONG,
    429: Cause.RATE_LIMIT,
}
_THINKING = re.compile(r"\s*<think>.*?(</think>|\Z)", re.DOTALL)
_REFUSAL = re.compile(
    r"(I['’]m sorry|I am sorry|Sorry|I apologi[sz]e)?[,.]? ?(but )?I (can['’]?t|cannot|won['’]t|am unable to)"
    r" (help|assist|comply) with (that|this)( request)?\.?",
    re.IGNORECASE,
)


def cause_of(status: int, body: str) -> Cause:
    """Why a response holds no answer. Servers agree on statuses less than on what they say."""
    text = body[:2000].lower()
    by_text = next((cause for cause, pattern in _BY_TEXT.items() if pattern.search(text)), None)
    return by_text or _BY_STATUS.get(status, Cause.SERVER if status >= 500 else Cause.REJECTED)


def validated(reply: Reply, request: Request, windows: Set[int] | None) -> Reply:
    """The reply, or the failure that a server passed off as one.

    `windows` are the sizes to which the server might cut a prompt; None if it never does.
    """

    def failed(cause: Cause, detail: str) -> Reply:
        return Reply(usage=reply.usage, failure=cause, detail=detail)

    if windows is not None and _prompt_was_truncated(request, reply.usage.input_tokens, windows):
        return failed(
            Cause.PROMPT_CUT,
            f"the server read only {reply.usage.input_tokens:,} tokens of the prompt. "
            "Give it a larger window, and state its size with --window",
        )
    if reply.failure:
        return reply
    thinking = _THINKING.match(reply.text)
    text = reply.text[thinking.end() if thinking else 0 :].strip()
    if not text and not reply.calls:
        return failed(Cause.EMPTY, "the reply holds no text")
    if _REFUSAL.fullmatch(text):
        return failed(Cause.REFUSAL, text)
    if request.check and not request.check(text):
        return failed(Cause.MALFORMED, f"not in the form asked for: {text}")
    return replace(reply, text=text)


def _prompt_was_truncated(request: Request, read: int, windows: Set[int]) -> bool:
    """A server that cuts reports either a full window or far fewer tokens than were sent."""
    if not read:
        return False
    if read in windows or read + 1 in windows:
        return True
    sent = text_of(request.messages)
    return read < len(sent) / MAX_CHARACTERS_PER_TOKEN and read < MIN_TOKEN_SHARE * count_tokens(sent)
