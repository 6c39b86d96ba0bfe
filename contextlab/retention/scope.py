"""Which rules govern a piece of work."""

import re
from collections.abc import Sequence

from contextlab.retention.item import Item

_PLACE = re.compile(r"[\w.*-]{1,200}/")


def places_of(rule: Item) -> list[str]:
    """The folders that a rule names."""
    return [
        value[: value.rindex("/") + 1].rstrip("*/")
        for value in rule.scope
        if _PLACE.match(value.lstrip("~/"))
    ]


def in_scope(rule: Item, text: str, topic: frozenset[str]) -> bool:
    """A rule governs everything, unless it is about folders that the text neither names nor speaks of.

    Doubt goes to the rule: an extra copy costs a line, and a missing one costs a violation.
    """
    places = places_of(rule)
    return not places or any(place in text for place in places) or not rule.topic.isdisjoint(topic)


def with_needs(chosen: Sequence[Item]) -> list[Item]:
    """The chosen items, with the exceptions and lead-ins without which they would mislead, in order."""
    found, waiting = set(), list(chosen)
    while waiting:
        if (item := waiting.pop()) not in found:
            found.add(item)
            waiting += item.needs
    return sorted(found, key=lambda item: item.position)
