"""The tool through which a model follows a pointer."""

from collections.abc import Mapping
from typing import Any

from contextlab.context.errors import ContextLabError, check_count, unknown_name
from contextlab.context.messages import FORMATS, WireFormat
from contextlab.context.search import look_up
from contextlab.context.store import Store, check_store
from contextlab.context.tokens import token_counter
from contextlab.retention.calls import arguments_of

DESCRIPTION = (
    "Get back exact text that compaction removed from this conversation. Give a pointer that you see, "
    "such as ctx:012345678901234567. For a long text, also give a search or a line range."
)
FIELDS = {
    "pointer": "The pointer, with its ctx: prefix.",
    "search": "Words to look for. The best matching lines come back first.",
    "lines": "A range of lines counted from 1, such as 10-40.",
}


def recall_tool(wire_format: WireFormat = "openai") -> dict[str, Any]:
    """The entry for a request's `tools` list: `openai` is Chat Completions, beside `responses`."""
    properties = {name: {"type": "string", "description": text} for name, text in FIELDS.items()}
    schema = {"type": "object", "properties": properties, "required": ["pointer"]}
    if wire_format not in FORMATS:
        raise unknown_name("wire format", wire_format, FORMATS)
    return dict(FORMATS[wire_format].tool("recall", DESCRIPTION, schema))


def answer_recall(store: Store, arguments: str | Mapping[str, Any], budget: int = 2000) -> str:
    """The result of a model's call, of about `budget` tokens at most. A bad call gets an error to read."""
    check_store(store)
    check_count("budget", budget, 1)
    fields = arguments if isinstance(arguments, Mapping) else arguments_of(str(arguments))
    pointer, search, lines = (str(fields.get(name) or "").strip() for name in FIELDS)
    try:
        text = look_up(store.recall(pointer), search, lines)
    except ContextLabError as error:
        return f"error: {error}"
    counter = token_counter()
    if counter.text(text) <= budget:
        return text or "Nothing matches."
    return f"{counter.head(text, budget)}\n[more follows; narrow it with search or lines]"
