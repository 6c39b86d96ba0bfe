"""What a recorded agent went on to use: the names and lines in its calls that stood earlier in the session.

This is the yardstick for the typed policy's forecast, so it shares no pattern or word list with that
forecast. If it did, a change to the policy could move the measure.
"""

import json
import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from contextlab.context.memo import remembered
from contextlab.context.messages import Kind, Message, Part, parts_of
from contextlab.context.text import ANSI, squeeze
from contextlab.context.tokens import token_counter

NAME_CHARACTERS = range(6, 81)
LINE_CHARACTERS = range(30, 301)
MIN_NAME_TOKENS = 3  # a model can guess a shorter one
_WORD = re.compile(
    r"""\w+ (?:-+\w+)*
        (?:\.[a-z]{1,5} (?![\w(]))?  # a file's extension, but no method call""",
    re.ASCII | re.VERBOSE,
)
_CODE_SHAPE = re.compile(r"[a-z][A-Z]|[-._0-9]")
_SPACE_BETWEEN_WORDS = bytes(byte if re.match(rb"[-.(\w]", bytes([byte])) else 32 for byte in range(256))
_MARGIN = re.compile(r"\n[^\S\n]*(?:[+-](?=[\w\s])|\d+[:|→\t])")  # diff marks, line numbers


class Need(NamedTuple):
    text: str
    kind: str
    """name or line."""
    source: int
    """The index of the message to get it back from."""


def names(text: str) -> set[str]:
    """The identifiers and file names that are too rare to guess."""
    # The pattern is slow, so it sees each run of characters once, and only those that are long enough.
    runs = set(text.encode(errors="replace").translate(_SPACE_BETWEEN_WORDS).split())
    candidates = b" ".join([run for run in runs if len(run) >= NAME_CHARACTERS.start]).decode()
    return set(filter(_is_name, set(_WORD.findall(candidates))))


def lines(text: str) -> set[str]:
    """The lines that are long enough to be a copy, without margins, colours and extra white space."""
    rows = ANSI.sub("", _MARGIN.sub("\n", f"\n{text}")).split("\n")
    squeezed = (" ".join(row.split()) for row in rows if len(row) >= LINE_CHARACTERS.start)
    return {row for row in squeezed if len(row) in LINE_CHARACTERS}


@remembered
def mentions(text: str) -> frozenset[str]:
    return frozenset(names(text) | lines(text))


def texts_of(messages: Sequence[Message]) -> list[str]:
    """What a model can read in the messages. A call's arguments are read without their JSON escapes."""
    return [_text(part) for part in parts_of(messages) if part.kind is not Kind.THINKING]


def needs_of(messages: Sequence[Message], preferred: Container[int] = ()) -> dict[int, list[Need]]:
    """What the calls of each message need, by its index.

    A need's source is the latest of the `preferred` messages that had it, or else the latest of any.
    """
    latest: dict[str, int] = {}
    best: dict[str, int] = {}
    needs = {}
    for at, message in enumerate(messages):
        parts = [part for part in parts_of([message]) if part.kind is not Kind.THINKING]
        if used := "\n".join(_text(part) for part in parts if part.kind is Kind.CALL):
            needs[at] = [
                Need(text, kind, best.get(text, latest[text]))
                for kind, used_texts in (("name", names(used)), ("line", lines(used)))
                for text in sorted(latest.keys() & used_texts)
            ]
        for part in parts:
            found = dict.fromkeys(mentions(_text(part)), at)
            latest |= found
            if at in preferred:
                best |= found
    return needs


class InView:
    """The needs that a view meets. A policy may join or label lines, so its text is searched for them."""

    def __init__(self, messages: Sequence[Message] = ()) -> None:
        texts = texts_of(messages)
        self.text = " ".join(filter(None, map(_squeezed, texts)))
        self.mentions: set[str] = set().union(*map(mentions, texts))

    def add(self, message: Message) -> None:
        self.mentions.update(*map(mentions, texts_of([message])))

    def __contains__(self, need: Need) -> bool:
        return need.text in self.mentions or (need.kind == "line" and need.text in self.text)


_squeezed = remembered(squeeze)


@lru_cache(maxsize=1 << 16)
def _is_name(word: str) -> bool:
    shaped = len(word) in NAME_CHARACTERS and _CODE_SHAPE.search(word)
    # Publishers of sessions put one mark in the place of many different secrets.
    return bool(shaped) and "REDACTED" not in word and token_counter().text(word) >= MIN_NAME_TOKENS


def _text(part: Part) -> str:
    return _argument_text(part.text) if part.kind is Kind.CALL else part.text


@remembered
def _argument_text(arguments: str) -> str:
    try:
        return "\n".join(_strings(json.loads(arguments)))
    except (ValueError, RecursionError):
        return arguments


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
