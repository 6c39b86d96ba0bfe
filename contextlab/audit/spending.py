"""Where a context's tokens go."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from contextlab.context.messages import HARNESS, Kind, Message, calls_of, parts_of
from contextlab.retention.classifier import classify
from contextlab.retention.item import RetentionClass

Spending = dict[str, Counter[RetentionClass]]
SOURCES = {"system": "system prompt", "user": "user", "assistant": "agent's text"}


def spending(messages: Sequence[Message]) -> Spending:
    """Tokens by source and retention class, the largest source first."""
    parts = parts_of(messages)
    call_of = calls_of(parts)
    tokens: Spending = defaultdict(Counter)
    for item in classify(messages):
        if item.role == "tool":
            source = f"{parts[call_of[item.part]].tool} results"
        elif parts[item.part].kind is Kind.CALL:
            source = "tool calls"
        else:
            source = HARNESS if messages[item.message].get("name") == HARNESS else SOURCES[item.role]
        tokens[source][item.retention_class] += item.tokens
    return dict(sorted(tokens.items(), key=lambda entry: -entry[1].total()))
