"""A deterministic reader. It measures what can be retrieved from a view, not what a model would do."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from contextlab.context.messages import Message, text_of
from contextlab.context.ranking import bm25
from contextlab.context.store import POINTER
from contextlab.context.text import fold, terms
from contextlab.readers.protocol import Question, Tools
from contextlab.readers.spans import REFERENCE, possible_answers, spans_of, unescaped, values_of_type
from contextlab.readers.tools import MOST_FETCHES

BESIDE = 2
LINK_TYPES = ("name", "ticket", "commit")
_QUOTED = re.compile(r'"([^"]+)"')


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
            for reference in REFERENCE.findall(span)
        ]


_page_of_view = lru_cache(maxsize=1)(Page)  # a round's tasks all read the same view


def read_offline(view: Sequence[Message], question: Question, tools: Tools) -> str:
    """As in a search box, the question's quoted phrases are required. The first is its subject."""
    phrases = [fold(phrase) for phrase in _QUOTED.findall(question.text) or [question.text]]
    subject, pages = phrases[0], [_page_of_view(text_of(view))]
    if answer := _answer(pages, phrases, question):
        return answer
    leads = [(reference, subject) for reference in _most_promising(pages[0], subject, question)]
    tried: list[tuple[str, str]] = []
    while leads and len(tried) < MOST_FETCHES:
        reference, search = leads[0]
        tried.append(leads[0])
        fetched = (tools.recall if POINTER.fullmatch(reference) else tools.read_file)(reference, search)
        pages.append(Page(fetched))
        if answer := _answer(pages, phrases, question):
            return answer
        links = [(reference, link) for link in _links(pages[-1].spans_with(phrases))]
        deeper = [(pointer, subject) for pointer in POINTER.findall(fetched)]
        leads = [lead for lead in (*links, *deeper, *leads) if lead not in tried]
    near = (_nearest(page, subject, question) for page in pages)
    return next(filter(None, near), question.choices[0] if question.choices else "")


def _answer(pages: list[Page], phrases: list[str], question: Question) -> str:
    """From the spans that hold every phrase or, failing that, those that share an identifier with them."""
    spans = [span for page in pages for span in page.spans_with(phrases)]
    return _extract(spans, question) or _extract(
        [span for link in _links(spans) for page in pages for span in page.spans_with([fold(link)])], question
    )


def _links(spans: list[str]) -> list[str]:
    return [link for span in spans for kind in LINK_TYPES for link in values_of_type(span, kind)]


def _extract(spans: list[str], question: Question) -> str:
    """The choice that most spans name. For a tie, and for a value, the last span that names just one."""
    named = [possible_answers(span, question) for span in dict.fromkeys(map(str.strip, spans))]
    if question.choices:
        votes = Counter(choice for choices in named for choice in choices)
        leaders = {choice for choice, count in votes.items() if count == max(votes.values())}
        named = [choices & leaders for choices in named]
    return next((found.pop() for found in reversed(named) if len(found) == 1), "")


def _most_promising(page: Page, subject: str, question: Question) -> list[str]:
    """Those beside the subject come first; then pointers; then by the question's words; then the newest."""
    on_subject = [at for at, span in enumerate(page.folded_spans) if subject in span]
    closeness = {
        at + side * gap: -gap for gap in range(BESIDE, -1, -1) for at in on_subject for side in (-1, 1)
    }
    scores = bm25(terms(question.text), [words for _, _, words in page.references])
    ranked = sorted(
        (closeness.get(at, -BESIDE - 1), bool(POINTER.fullmatch(reference)), score, at, reference)
        for (at, reference, _), score in zip(page.references, scores, strict=True)
    )
    return [reference for *_, reference in reversed(ranked)]


def _nearest(page: Page, subject: str, question: Question) -> str:
    """The last resort: the possible answer closest to the subject's words, in whatever order they come."""
    first, *others = subject.split()
    candidates = []
    for at, span in enumerate(page.folded_spans):
        if first in span and all(word in span for word in others):
            start = span.find(subject if subject in span else first)
            for near in range(max(at - 1, 0), min(at + BESIDE + 1, len(page.spans))):
                for found in possible_answers(page.spans[near], question):
                    gap = page.spans[near].find(found) + len(found) - (start if near == at else 0)
                    candidates.append((subject in span, -abs(near - at), gap > 0, -abs(gap), near, found))
    return max(candidates)[-1] if candidates else ""
