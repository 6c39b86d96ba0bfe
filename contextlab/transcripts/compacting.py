"""Compacting the conversation in a file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from contextlab.compactor.compact import compact
from contextlab.compactor.protocol import BudgetExhausted, View
from contextlab.context.errors import ContextLabError
from contextlab.context.files import write_whole
from contextlab.context.tokens import DEFAULT_TOKENIZER, count_tokens
from contextlab.transcripts.read import read_request


@dataclass(frozen=True)
class Compacted:
    view: View
    tokens_before: int
    document: bytes
    """JSON of the shape that came in, with the view in place of the messages."""
    skipped: Mapping[str, int]


def compact_file(
    path: Path, budget: int, index: int | None, out: Path | None, partial: bool, **options: Any
) -> Compacted:
    request = read_request(path, index)
    if out and out.exists() and out.samefile(path):
        raise ContextLabError(f"{out}: the view would replace its own record. Choose another --out.")
    # Anthropic's system prompt stands beside the messages, but it takes room in the window as they do.
    system = (request.body or {}).get("system")
    messages = [{"role": "system", "content": system}, *request.messages] if system else request.messages
    try:
        view = compact(messages, budget, **options)
    except BudgetExhausted as exhausted:
        if not partial:
            raise ContextLabError(f"{path}: {exhausted} (--partial writes it.)") from None
        view = exhausted.partial
    opens_with_it = bool(system and view.messages and view.messages[0]["role"] == "system")
    value = request.with_messages(view.messages[opens_with_it:])
    if system and isinstance(value, dict):
        del value["system"]
        value = ({"system": view.messages[0]["content"]} if opens_with_it else {}) | value
    document = (json.dumps(value, indent=1) + "\n").encode()
    if out:
        write_whole(out, document)
    return Compacted(
        view, count_tokens(messages, options.get("tokenizer", DEFAULT_TOKENIZER)), document, request.skipped
    )
