"""Condition E: exactly what later tasks need. It is the only condition that sees the answer key."""

from contextlab.bundles.bundle import Bundle
from contextlab.compactor.protocol import View
from contextlab.context.messages import Message
from contextlab.context.tokens import TokenCounter


def oracle_view(bundle: Bundle, round: int, budget: int, counter: TokenCounter) -> View:
    """The evidence seen so far for tasks not yet past. If it does not all fit, the soonest due stays."""
    waiting = sorted((task for task in bundle.key.tasks if task.due >= round), key=lambda task: task.due)
    messages: list[Message] = []
    tokens = 0
    for item in dict.fromkeys(bundle.key.item(task.item) for task in waiting):
        # A tool result cannot stand without its call, and must not gain the user's authority.
        role = "assistant" if item.role == "tool" else item.role
        message = {"role": role, "content": "\n".join(item.evidence)}
        cost = counter.messages([message])
        if item.round <= round and tokens + cost <= budget:
            messages.append(message)
            tokens += cost
    return View(messages, tokens)
