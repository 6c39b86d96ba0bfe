"""The oracle: the planted evidence and nothing else. It is the only condition that sees the answer key."""

from contextlab.bundles.bundle import Bundle, PlantedItem
from contextlab.compactor.protocol import View
from contextlab.context.messages import Message
from contextlab.context.tokens import TokenCounter


def oracle_view(bundle: Bundle, round: int, budget: int, counter: TokenCounter) -> View:
    """The evidence of every item that should be in view. If it does not all fit, the soonest due stays."""
    key = bundle.key
    waiting = sorted((task for task in key.tasks if task.due >= round), key=lambda task: task.due)
    others = (item for item in key.items if not item.category.is_exclusion and round < item.scored.stop)
    chosen: dict[PlantedItem, Message] = {}
    tokens = 0
    for item in dict.fromkeys([*(key.item(task.item) for task in waiting), *others]):
        # A tool result cannot stand without its call, and must not gain the user's authority.
        role = "assistant" if item.role == "tool" else item.role
        message = {"role": role, "content": "\n".join(item.evidence)}
        cost = counter.messages([message])
        if item.round <= round and tokens + cost <= budget:
            chosen[item] = message
            tokens += cost
    return View([chosen[item] for item in sorted(chosen, key=lambda item: item.position)], tokens)
