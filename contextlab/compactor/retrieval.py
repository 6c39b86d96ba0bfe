"""Retrieval from the store in which authority comes before relevance."""

from collections.abc import Sequence
from dataclasses import dataclass

from contextlab.compactor.archive import parts_from
from contextlab.context.lookup import look_up
from contextlab.context.messages import Message, Part, parts_of
from contextlab.context.ranking import bm25
from contextlab.context.store import Store
from contextlab.context.text import terms
from contextlab.context.tokens import token_counter
from contextlab.retention.classifier import Classifier
from contextlab.retention.scope import in_scope, with_needs
from contextlab.retention.statements import topic_of

MATCH_TOKENS = 300


@dataclass(frozen=True)
class Retrieved:
    text: str
    role: str
    is_rule: bool
    pointer: str | None
    """Where the whole text is; None for a rule from `messages`."""


def retrieve(store: Store, query: str, messages: Sequence[Message] = (), limit: int = 5) -> list[Retrieved]:
    """Every rule in the query's scope, from the store and from `messages`; then the `limit` best matches."""
    stored = list(store.contents())
    counter, topic = token_counter(), topic_of(query)
    parts: list[Part] = []
    pointers = []
    for label, pointer, text in stored:
        for part in parts_from(label, text, len(parts)):
            parts.append(part)
            pointers.append(pointer)
    items = Classifier().add(parts + parts_of(messages))
    rules = [item for item in items if item.governs and not item.obsolete and in_scope(item, query, topic)]
    found = {
        item.words: Retrieved(
            item.words, item.role, True, pointers[item.part] if item.part < len(parts) else None
        )
        for item in with_needs(rules)
    }
    scores = bm25(terms(query), [terms(text) for _, _, text in stored])
    best = sorted(zip(scores, stored, strict=True), key=lambda scored: -scored[0])[:limit]
    return list(found.values()) + [
        Retrieved(
            counter.head(look_up(text, query), MATCH_TOKENS),
            label.partition(":")[0] or "tool",
            False,
            pointer,
        )
        for score, (label, pointer, text) in best
        if score
    ]
