"""Retrieval from the store in which authority comes before relevance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

from contextlab.context.errors import check_count, check_type
from contextlab.context.messages import Kind, Message, Part, as_messages, parts_of
from contextlab.context.search import Bm25, best_matches, look_up
from contextlab.context.store import Store, StoredText, check_store
from contextlab.context.text import terms
from contextlab.context.tokens import token_counter
from contextlab.retention.classifier import Classifier
from contextlab.retention.item import Item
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
    check_store(store)
    check_type("query", query, str, "text")
    check_count("limit", limit)
    current, stored = parts_of(as_messages(messages)), list(store.contents())
    with _UPDATING:
        index = _INDEXES[store] = _INDEXES.pop(store, _StoreIndex()).updated(stored)
        found, scores = index.rules_for(query, current), index.words.scores(terms(query))
    return [*found, *(_match(stored[at], query) for at in best_matches(scores, limit))]


class _StoreIndex:
    """A store's words and rules. Each text is read once, as long as the store only grows at its end."""

    def __init__(self) -> None:
        self.words, self._classifier = Bm25(), Classifier()
        self._stored: list[StoredText] = []
        self._pointers: list[str] = []
        self._rules: list[Item] = []

    def updated(self, stored: list[StoredText]) -> "_StoreIndex":
        if stored[: len(self._stored)] != self._stored:
            return _StoreIndex().updated(stored)
        new, self._stored = stored[len(self._stored) :], stored
        parts, pointers = _parts(new, len(self._pointers))
        self._pointers += pointers
        self._rules += [item for item in self._classifier.add(parts) if item.governs]
        self.words.add(terms(text) for _, _, text in new)
        return self

    def rules_for(self, query: str, current: list[Part]) -> list[Retrieved]:
        rules = _in_force(self._rules, query)
        found = {i.words: Retrieved(i.words, i.role, True, self._pointers[i.part]) for i in rules}
        if current:
            # The messages may qualify a stored rule, and must not change the index. So they are read afresh,
            # after the few texts that hold rules.
            pointers = {self._pointers[rule.part] for rule in self._rules if not rule.obsolete}
            earlier, _ = _parts([one for one in self._stored if one[1] in pointers])
            rules = _in_force(Classifier().add(earlier + current), query)
            found |= {
                i.words: Retrieved(i.words, i.role, True, None) for i in rules if i.part >= len(earlier)
            }
        return list(found.values())


_INDEXES: WeakKeyDictionary[Store, _StoreIndex] = WeakKeyDictionary()
_UPDATING = Lock()


def _in_force(items: Sequence[Item], query: str) -> list[Item]:
    topic = topic_of(query)
    rules = with_needs([i for i in items if i.governs and not i.obsolete and in_scope(i, query, topic)])
    return [item for item in rules if item.role != "assistant" or item.governs]  # less the agent's reports


def _parts(stored: Sequence[StoredText], start: int = 0) -> tuple[list[Part], list[str]]:
    """Stored texts as the parts that they came from, and each part's pointer."""
    parts: list[Part] = []
    pointers = []
    for label, pointer, text in stored:
        for part in _parts_from(label, text, start + len(parts)):
            parts.append(part)
            pointers.append(pointer)
    return parts, pointers


def _parts_from(label: str, text: str, message: int) -> Iterator[Part]:
    """A text without a role in its label has no authority."""
    if label in ("system", "user", "assistant"):
        yield Part(message, (), label, Kind.TEXT, text)
    else:
        tool, _, arguments = label.removeprefix("tool: ").partition(" ")
        yield Part(message, (), "assistant", Kind.CALL, arguments, tool, "stored")
        yield Part(message + 1, (), "tool", Kind.RESULT, text, call_id="stored")


def _match(stored: StoredText, query: str) -> Retrieved:
    label, pointer, text = stored
    excerpt = token_counter().head(look_up(text, query), MATCH_TOKENS)
    return Retrieved(excerpt, label.partition(":")[0] or "tool", False, pointer)
