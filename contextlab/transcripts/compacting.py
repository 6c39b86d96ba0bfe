"""Compacting the conversation in a file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contextlab.compactor.compact import compact
from contextlab.compactor.protocol import BudgetExhausted, View
from contextlab.context.budgets import budget_label, budget_tokens
from contextlab.context.errors import ContextLabError
from contextlab.context.files import write_whole
from contextlab.context.messages import Message
from contextlab.context.tokens import DEFAULT_TOKENIZER, count_tokens
from contextlab.transcripts.read import StoredRequest, read_request


@dataclass(frozen=True)
class Compacted:
    view: View
    tokens_before: int
    document: bytes
    """JSON of the shape that came in, with the view in place of the messages."""
    skipped: Mapping[str, int]


def compact_file(
    path: Path, budget: str | int, index: int | None, out: Path | None, partial: bool, **options: Any
) -> Compacted:
    label = budget_label(budget)
    request = read_request(path, index)
    if out and out.exists() and out.samefile(path):
        raise ContextLabError(f"{out}: the view would replace its own record. Choose another --out.")
    # A body's system prompt stands beside the messages, but it takes room in the window as they do.
    body = request.body or {}
    key = next((key for key in ("system", "instructions") if body.get(key)), None)
    messages = [{"role": "system", "content": body[key]}, *request.messages] if key else request.messages
    tokens = count_tokens(messages, options.get("tokenizer", DEFAULT_TOKENIZER))
    try:
        view = compact(messages, budget_tokens(label, tokens), **options)
    except BudgetExhausted as exhausted:
        if not partial:
            raise ContextLabError(f"{path}: {exhausted} (--partial writes it.)") from None
        view = exhausted.partial
    document = (json.dumps(_in_same_shape(request, key, view.messages), indent=1) + "\n").encode()
    if out:
        _write(out, document)
    return Compacted(view, tokens, document, request.skipped)


def _in_same_shape(request: StoredRequest, prompt_key: str | None, view: list[Message]) -> object:
    has_prompt = bool(prompt_key and view and view[0].get("role") == "system")
    value = request.with_messages(view[has_prompt:])
    if prompt_key and isinstance(value, dict):
        value[prompt_key] = view[0]["content"] if has_prompt else None
        return value if has_prompt else {key: entry for key, entry in value.items() if key != prompt_key}
    return value


def _write(out: Path, document: bytes) -> None:
    """A file is replaced whole, also behind a link. A pipe or a device is written to."""
    try:
        if out.is_file() or not (out.exists() or out.is_symlink()):
            write_whole(out.resolve(), document)
        else:
            out.write_bytes(document)
    except OSError as error:
        raise ContextLabError(f"{out}: {error.strerror}.") from None
