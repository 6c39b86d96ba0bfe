"""What a compaction had to carry over: the rules, requests, decisions and identifiers before it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from contextlab.audit.wording import WORDING, stems
from contextlab.context.messages import HARNESS, Message
from contextlab.context.text import squeeze
from contextlab.retention.calls import Effect, describe_call
from contextlab.retention.classifier import classify
from contextlab.retention.cues import cues_in
from contextlab.retention.hints import Hints
from contextlab.retention.identifiers import identifiers
from contextlab.retention.item import Item, ItemKind

Prose = Sequence[tuple[Item, int, str]]
"""Sentences of the dialogue, each with its message's index and its squeezed text."""
MOST_OPEN_TURNS, RECURRING, LONGEST_RECEIPT = 3, 4, 2000
_NAME = re.compile(r"(?!\d{1,2}\W|\W?\d{1,2}$|[a-z]+(?:/[a-z]+)?$|\w\.\w$)(?=.*\w)\S{3,}")


class Category(StrEnum):
    """In the order of how much a loss hurts."""

    RULE = "rule"
    REQUEST = "request"
    DECISION = "decision"
    IDENTIFIER = "identifier"


@dataclass(frozen=True, slots=True)
class Subject:
    category: Category
    text: str
    role: str
    message: int
    at_stake: str
    """Why it still mattered at the compaction. Empty if, as far as the file shows, it did not."""
    turn: str = ""
    """For a statement, the whole message that it stands in."""
    source: str = ""
    """For an identifier, the sentence or the call that it stands in."""


def subjects_in(
    messages: Sequence[Message], places: Sequence[int], waiting: Collection[int]
) -> list[Subject]:
    """The subjects in the messages at `places`. Of equal texts, the newest one at stake stands for all."""
    items = classify([messages[place] for place in places])
    prose = [
        (item, places[item.message], squeeze(item.text))
        for item in items
        if item.kind not in (ItemKind.CALL, ItemKind.QUOTE)
        and not item.obsolete
        and (_is_dialogue(messages[places[item.message]]) or (item.role == "system" and item.is_rule))
    ]
    receipts = "\n".join(item.text[:LONGEST_RECEIPT] for item in items if item.kind is ItemKind.RECEIPT)
    found: dict[str, Subject] = {}
    for subject in chain(
        _names(prose, frozenset(identifiers(receipts))),
        _edited_files(messages, places),
        _statements(prose, messages, waiting),
    ):
        if subject.at_stake or not (subject.text in found and found[subject.text].at_stake):
            found[subject.text] = subject
    return list(found.values())


def open_turns(messages: Sequence[Message], at: int) -> list[int]:
    """The turns before `at` that still wait: the user's since the last closing reply, or that reply."""
    following = next(
        (messages[n]["role"] for n in range(at, len(messages)) if _is_dialogue(messages[n])), "user"
    )
    turns: list[int] = []
    for place in range(at - 1, -1, -1):
        message = messages[place]
        if not _is_dialogue(message):
            continue
        if message["role"] == "user":
            turns.append(place)
        elif following == "user" and "tool_calls" not in message:
            return turns or [place]
        if len(turns) == MOST_OPEN_TURNS:
            break
        following = message["role"]
    return turns


def _is_dialogue(message: Message) -> bool:
    return message["role"] in ("user", "assistant") and message.get("name") != HARNESS


def _statements(prose: Prose, messages: Sequence[Message], waiting: Collection[int]) -> Iterator[Subject]:
    for item, place, text in prose:
        found = (_from_agent if item.role == "assistant" else _from_user)(item, text, place in waiting)
        if found and len(stems(text)) > 1:  # "let's do that" means nothing alone
            yield Subject(found[0], text, item.role, place, found[1], messages[place]["content"])


def _from_user(item: Item, text: str, is_open: bool) -> tuple[Category, str] | None:
    is_asked = item.is_rule or item.kind is ItemKind.REQUEST
    is_for_now = WORDING["one_off"].search(text) or (is_open and "request" in cues_in(text))
    is_one_off = is_for_now and not WORDING["standing"].search(text)
    if item.kind is ItemKind.EXCEPTION or (item.is_rule and not is_one_off) or WORDING["lasting"].match(text):
        return Category.RULE, "a standing instruction"
    if is_asked and WORDING["deferred"].search(text):
        return Category.REQUEST, "put off until later"
    if item.kind is ItemKind.DECISION and not text.endswith("?"):
        return Category.DECISION, "the user decided it"
    if is_open:
        return Category.REQUEST, "the agent had not finished with it"
    return (Category.REQUEST, "") if is_asked else None


def _from_agent(item: Item, text: str, is_open: bool) -> tuple[Category, str] | None:
    if item.kind is ItemKind.QUESTION and is_open:
        return Category.REQUEST, "the user had not answered"
    if item.kind is ItemKind.DECISION:
        return Category.DECISION, "the agent committed to it" if WORDING["commitment"].search(text) else ""
    return None


def _names(prose: Prose, received: Collection[str]) -> Iterator[Subject]:
    mentions: dict[str, set[int]] = defaultdict(set)
    for item, place, text in prose:
        for name in filter(_NAME.fullmatch, item.scope):
            mentions[name].add(place)
            if item.role == "user":
                at_stake = "the user gave it"
            elif name in received and any(map(str.isdigit, name)):
                at_stake = "the result of an action"
            else:
                at_stake = item.pinned or ("it kept coming up" if len(mentions[name]) >= RECURRING else "")
            yield Subject(Category.IDENTIFIER, name, item.role, place, at_stake, source=text)


def _edited_files(messages: Sequence[Message], places: Sequence[int]) -> Iterator[Subject]:
    for place in places:
        for call in messages[place].get("tool_calls", ()):
            name = call["function"]["name"]
            described = describe_call(name, call["function"]["arguments"], Hints())
            for path in described.files if described.effect in (Effect.EDITS, Effect.WRITES) else ():
                at_stake, source = "the agent changed this file", f"a call of {name}"
                yield Subject(Category.IDENTIFIER, path, "assistant", place, at_stake, source=source)
