"""What each sentence of a turn is, as far as the turn itself can tell."""

import re
from itertools import filterfalse
from typing import NamedTuple

from contextlab.context.memo import remembered
from contextlab.context.store import POINTER
from contextlab.context.text import terms
from contextlab.context.tokens import TokenCounter
from contextlab.retention.cues import FILLER, cues_in
from contextlab.retention.identifiers import identifiers
from contextlab.retention.item import ItemKind, RuleScorer
from contextlab.retention.rules.facts import COSTLY, LABELS, WORTHY, fitted_facts
from contextlab.retention.rules.lexicon import classes_of
from contextlab.retention.rules.model import THRESHOLD, fitted
from contextlab.retention.spans import Span, split

MAX_REPLY_CHARS = 60
MAX_ENTRY_CHARS = 200
MIN_KIND_CHANCE, MIN_STATE_CHANCE = 0.3, 0.1
"""A value that is missed is never outdated, so less is asked of a sentence that may set one."""
_KINDS = {
    "decision": ItemKind.DECISION,
    "dead-end": ItemKind.FINDING,
    "finding": ItemKind.FINDING,
    "state": ItemKind.STATE,
    "expiring": ItemKind.STATE,
    "hypothesis": ItemKind.HYPOTHESIS,
}
_PRONOUN = re.compile(r"\b(?:it|them|that|those|there|this one)\b")


class Statement(NamedTuple):
    text: str
    words: str
    kind: ItemKind
    tokens: int
    confidence: float
    cues: frozenset[str]
    scope: tuple[str, ...]
    topic: frozenset[str]
    needs: tuple[int, ...]
    """Other statements of the same turn, by index."""
    standing: float = 0.0
    """The probability that, if it is a rule, it binds beyond the current request."""
    worth: float = 0.0
    """The probability that it records something which later work must know, and which exists nowhere else."""
    stakes: float = 0.0
    """The part of that probability which falls on the kinds that cost most to forget."""


def statements(
    text: str, role: str, scorer: RuleScorer | None, counter: TokenCounter
) -> tuple[Statement, ...]:
    """`role` is system, user, assistant, or tool for an instruction file. No scorer means the rule model."""
    spans = split(text)
    scores = iter(_scores([span.words for span in spans if can_be_rule(span, role)], role, scorer))
    found: list[Statement] = []
    for at, span in enumerate(spans):
        score, standing = next(scores) if can_be_rule(span, role) else (0.0, 0.0)
        statement = _statement(span, role, score, standing, counter.text(span.text))
        if span.lead_in is not None:
            statement = _under(found[span.lead_in], statement)._replace(needs=(span.lead_in,))
        if found and _completes(found[-1], statement):
            found[-1] = found[-1]._replace(needs=(*found[-1].needs, at))
        elif found and _leans_back(statement) and not statement.needs and not found[-1].needs:
            statement = statement._replace(needs=(at - 1,))
        if statement.kind is ItemKind.QUESTION and found and _PRONOUN.search(statement.words):
            # An offer without its question would read as settled.
            found[-1] = found[-1]._replace(needs=(*found[-1].needs, at))
            statement = statement._replace(needs=(at - 1,))
        found.append(statement)
    return tuple(found)


def can_be_rule(span: Span, role: str) -> bool:
    """The agent has no authority to make rules: what it says may come from any page that it read."""
    return role != "assistant" and not span.quoted


def topic_of(text: str) -> frozenset[str]:
    """The stems of the text's content words."""
    return frozenset([term[:5] for term in terms(text) if term not in FILLER and term.isalpha()])


def _scores(sentences: list[str], role: str, scorer: RuleScorer | None) -> list[tuple[float, float]]:
    scores = fitted().scores(sentences, role) if sentences else []
    if scorer and sentences:
        return [(own, standing) for own, (_, standing) in zip(scorer(sentences), scores, strict=True)]
    return scores


def _statement(span: Span, role: str, score: float, standing: float, tokens: int) -> Statement:
    if span.quoted:
        return Statement(span.text, span.words, ItemKind.QUOTE, tokens, 0.0, frozenset(), (), frozenset(), ())
    values, topic, cues = wording_of(span.words)
    # A system prompt stays whole, and an instruction file can be read again.
    chances = (
        fitted_facts().chances(span.words, cues) if role in ("user", "assistant") else [0.0] * len(LABELS)
    )
    if role == "assistant" and chances[LABELS.index("waiting")] >= THRESHOLD:
        cues |= {"waiting", "approval"}
    kind = ItemKind.RULE if score >= THRESHOLD else _kind(span.words, role, cues, values, chances)
    worth = sum(chances[: len(WORTHY)]), sum(chances[: len(COSTLY)])
    return Statement(span.text, span.words, kind, tokens, score, cues, values, topic, (), standing, *worth)


@remembered
def wording_of(text: str) -> tuple[tuple[str, ...], frozenset[str], frozenset[str]]:
    """Its exact values, its topic and its cues."""
    cues = cues_in(text)
    if "setting" not in cues and "=verb" in classes_of(text[:20].partition(" ")[0].lower()):
        cues |= {"request"}
    return tuple(filterfalse(POINTER.fullmatch, identifiers(text))), topic_of(text), cues


def _kind(
    words: str, role: str, cues: frozenset[str], values: tuple[str, ...], chances: list[float]
) -> ItemKind:
    asks = words.rstrip("*").endswith(("?", "？"))
    if role == "assistant" and (asks or "waiting" in cues):
        return ItemKind.QUESTION
    if role == "user" and "reply" in cues and len(words) <= MAX_REPLY_CHARS:
        return ItemKind.ANSWER
    kind = _KINDS.get(LABELS[chances.index(max(chances))]) if max(chances) >= MIN_KIND_CHANCE else None
    if kind and (values or kind is not ItemKind.STATE):
        return kind
    if role == "assistant" and "intent" in cues:
        return ItemKind.INTENT
    if role == "user" and ("request" in cues or asks):
        return ItemKind.REQUEST
    sets_value = values and not asks and chances[LABELS.index("state")] >= MIN_STATE_CHANCE
    return ItemKind.STATE if sets_value else ItemKind.NARRATIVE


def _under(lead_in: Statement, entry: Statement) -> Statement:
    """A short entry under a rule that ends in a colon is part of that rule."""
    continues = lead_in.kind is ItemKind.RULE and not lead_in.words.startswith("#")
    if continues and len(entry.words) <= MAX_ENTRY_CHARS:
        confidence, standing = (
            max(entry.confidence, lead_in.confidence),
            max(entry.standing, lead_in.standing),
        )
        return entry._replace(kind=ItemKind.RULE, confidence=confidence, standing=standing)
    return entry


def _leans_back(statement: Statement) -> bool:
    """Whether it means little without the sentence before it, as "Never touch it." does."""
    is_bare_rule = statement.kind is ItemKind.RULE and len(statement.topic) <= 3 and not statement.scope
    return "refers" in statement.cues or (is_bare_rule and bool(_PRONOUN.search(statement.words)))


def _completes(first: Statement, second: Statement) -> bool:
    """Whether `second` qualifies a rule, or gives the reason for a decision."""
    decides = first.kind is ItemKind.DECISION or "decision" in first.cues
    if decides and "reason" not in first.cues and not second.cues.isdisjoint(("follows", "reason")):
        return True
    return first.kind is ItemKind.RULE and "qualifies" in second.cues
