"""A text as spans, and the values, paths and pointers in them."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from contextlab.context.search import Bm25
from contextlab.context.store import POINTER
from contextlab.context.text import fold, sentences, terms
from contextlab.readers.protocol import Question

MAX_LABEL_WORDS = 50
RUN_ON_CHARACTERS = 200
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
_REFERENCE = re.compile(rf"{POINTER.pattern}|(?<![\w./-]){_PATH}(?![\w/])")


def unescaped(text: str) -> str:
    """A policy may have written the text as a JSON string."""
    return text.replace("\\n", "\n").replace('\\"', '"')


def spans_of(text: str) -> list[str]:
    """Sentences and lines. One that runs on is taken for a list, and cut at its separators."""
    return [
        span
        for sentence in sentences(text)
        for span in (_SEPARATOR.split(sentence) if len(sentence) > RUN_ON_CHARACTERS else [sentence])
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


class Page:
    """A text that the reader has before it."""

    def __init__(self, text: str) -> None:
        self._text = unescaped(text)
        self._lines = list(zip(self._text.split("\n"), fold(self._text).split("\n"), strict=True))

    def spans_with(self, phrases: Sequence[str]) -> list[str]:
        """A span with a pointer in it only describes a text, so it is followed rather than believed."""
        subject = phrases[0]
        return [
            span
            for line in [line for line, folded in self._lines if subject in folded]
            for span in spans_of(line)
            if all(phrase in fold(span) for phrase in phrases) and not POINTER.search(span)
        ]

    @cached_property
    def spans(self) -> list[str]:
        return spans_of(self._text)

    @cached_property
    def folded_spans(self) -> list[str]:
        return list(map(fold, self.spans))

    @cached_property
    def references(self) -> list[tuple[int, str, list[str]]]:
        """For each path and pointer: the span that it is in, itself, and the words around it."""
        return [
            (at, reference, terms("".join(self.spans[max(at - 1, 0) : at + 2])))
            for at, span in enumerate(self.spans)
            if "/" in span or ":" in span
            for reference in _REFERENCE.findall(span)
        ]

    @cached_property
    def index(self) -> Bm25:
        """Of the words around each reference."""
        return Bm25(words for _, _, words in self.references)

    def references_naming(self, subject: str) -> set[str]:
        """The paths and pointers that have the subject in themselves or in their label.

        A label is a run of whole spans from the subject to the reference, of at most MAX_LABEL_WORDS and with
        no other pointer on the way. So a long list beside one pointer does not name all that it lists.
        """
        labelled = set()
        for start in (at for at, span in enumerate(self.folded_spans) if subject in span):
            for places in (range(start, len(self.spans)), range(start, -1, -1)):
                words = 0
                for at in places:
                    words += len(terms(self.spans[at]))
                    if words > MAX_LABEL_WORDS:
                        break
                    labelled.add(at)
                    if POINTER.search(self.spans[at]):
                        break
        return {one for at, one, _ in self.references if at in labelled or subject in fold(one)}


page_of_view = lru_cache(maxsize=1)(Page)  # a round's tasks all read the same view
