"""Spans, and the values and references in them."""

import re

from contextlab.context.store import POINTER
from contextlab.context.text import sentences
from contextlab.readers.protocol import Question

RUN_ON = 200
_SEPARATOR = re.compile(r"(?<=[;|•…] )")
_PATH = r"(?:[\w.-]{1,80}/){1,20}[\w.-]{1,120}\.[A-Za-z]{1,8}"
_SHAPES = {
    "port": r"[0-9]{4,5}",
    "number": r"[0-9]{1,3},[0-9]{3}|[0-9]{4,9}",
    "version": r"[0-9]{1,4}\.[0-9]{1,4}\.[0-9]{1,4}",
    "date": r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "commit": r"[0-9a-f]{7,40}",
    "ticket": r"[A-Z]{2,6}-[0-9]{3,6}",
    "code": r"[A-Z0-9]{4}-[A-Z0-9]{4}",
    "name": r"[a-z]{2,20}-[a-z]{2,20}-[0-9]{2}",
    "location": _PATH + r":[0-9]{1,6}",
}
_VALUES = {kind: re.compile(rf"(?<![\w./-])v?({shape})(?!\w|[.-][0-9])") for kind, shape in _SHAPES.items()}
REFERENCE = re.compile(rf"{POINTER.pattern}|(?<![\w./-]){_PATH}(?![\w/])")


def unescaped(text: str) -> str:
    """A policy may have written the text as a JSON string."""
    return text.replace("\\n", "\n").replace('\\"', '"')


def spans_of(text: str) -> list[str]:
    """Sentences and lines. One that runs on is taken for a list, and cut at its separators."""
    return [
        span
        for sentence in sentences(text)
        for span in (_SEPARATOR.split(sentence) if len(sentence) > RUN_ON else [sentence])
    ]


def mentions(text: str, value: str) -> int:
    """How often the value occurs, not counting where it is part of a longer word or number."""
    count, at = 0, text.find(value)
    while at >= 0:
        end = at + len(value)
        before, after = text[max(at - 1, 0) : at], text[end : end + 1]
        count += not (before.isalnum() and before != "v") and not after.isalnum()
        at = text.find(value, end)
    return count


def values_of_type(text: str, answer_type: str) -> list[str]:
    return [value.replace(",", "").removeprefix("./") for value in _VALUES[answer_type].findall(text)]


def possible_answers(text: str, question: Question) -> set[str]:
    """The question's choices that the text names or, without choices, its values of the type asked for."""
    if not question.choices:
        return set(values_of_type(text, question.answer_type))
    lowered = text.lower()
    return {choice for choice in question.choices if mentions(lowered, choice.lower())}
