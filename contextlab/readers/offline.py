"""A deterministic reader. It measures what can be retrieved from a view, not what a model would do."""

import re
from collections import Counter
from collections.abc import Sequence

from contextlab.context.messages import Message, text_of
from contextlab.context.ranking import bm25
from contextlab.context.store import POINTER
from contextlab.context.text import sentences, terms
from contextlab.readers.protocol import Question, Tools
from contextlab.readers.spans import REFERENCE, fold, possible_answers, values_of_type
from contextlab.readers.tools import MOST_FETCHES

BESIDE = 2
LINK_TYPES = ("name", "ticket", "commit")
_QUOTED = re.compile(r'"([^"]+)"')


def read_offline(view: Sequence[Message], question: Question, tools: Tools) -> str:
    """As in a search box, the question's quoted phrases are required. The first is its subject."""
    phrases = [fold(phrase) for phrase in _QUOTED.findall(question.text) or [question.text]]
    text = text_of(view)
    if answer := _answer(text, phrases, question):
        return answer
    spans = sentences(text)
    leads = _leads(spans, phrases[0], question)
    tried: list[tuple[str, str]] = []
    while leads and len(tried) < MOST_FETCHES:
        reference, search = leads[0]
        tried.append(leads[0])
        fetched = (tools.recall if POINTER.fullmatch(reference) else tools.read_file)(reference, search)
        text += "\n" + fetched
        if answer := _answer(text, phrases, question):
            return answer
        spans += sentences(fetched)
        links = [(reference, link) for link in _links(_spans_with(fetched, phrases))]
        deeper = [(pointer, phrases[0]) for pointer in POINTER.findall(fetched)]
        leads = [lead for lead in (*links, *deeper, *leads) if lead not in tried]
    return _nearest(spans, phrases[0], question) or next(iter(question.choices), "")


def _answer(text: str, phrases: list[str], question: Question) -> str:
    """From the spans that hold every phrase or, failing that, those that share an identifier with them."""
    spans = _spans_with(text, phrases)
    return _extract(spans, question) or _extract(
        [span for link in _links(spans) for span in _spans_with(text, [fold(link)])], question
    )


def _spans_with(text: str, phrases: list[str]) -> list[str]:
    """A span with a pointer in it only describes a text, so it is followed rather than believed."""
    folded = fold(text)
    if phrases[0] not in folded:
        return []
    lines = zip(text.split("\n"), folded.split("\n"), strict=True)
    return [
        span
        for line in [line for line, folded_line in lines if phrases[0] in folded_line]
        for span in sentences(line)
        if all(phrase in fold(span) for phrase in phrases) and not POINTER.search(span)
    ]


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


def _leads(spans: list[str], subject: str, question: Question) -> list[tuple[str, str]]:
    """Every reference in view, with what to search it for, the most promising first."""
    on_subject = [at for at, span in enumerate(spans) if subject in fold(span)]
    places = [
        (at, reference)
        for at, span in enumerate(spans)
        if "/" in span or ":" in span
        for reference in REFERENCE.findall(span)
    ]
    windows = [terms("".join(spans[max(at - 1, 0) : at + 2])) for at, _ in places]
    scores = bm25(terms(question.text), windows)

    def promise(place: int) -> tuple[int, bool, float, int]:
        at, reference = places[place]
        distance = min([BESIDE + 1, *(abs(at - other) for other in on_subject)])
        return -distance, bool(POINTER.fullmatch(reference)), scores[place], place

    return [(places[place][1], subject) for place in sorted(range(len(places)), key=promise, reverse=True)]


def _nearest(spans: list[str], subject: str, question: Question) -> str:
    """The last resort: a possible answer in or beside the span that has most of the subject's words."""
    words = subject.split()
    best, answer = (0, 0), ""
    for at, span in enumerate(map(str.lower, spans)):
        shared = sum(word in span for word in words) + (subject in fold(span))
        if shared < len(words):
            continue
        for near in range(max(at - 1, 0), min(at + BESIDE + 1, len(spans))):
            found = possible_answers(spans[near], question)
            if found and (rank := (shared, -abs(near - at))) >= best:
                best, answer = rank, min(found, key=lambda value: (spans[near].find(value), value))
    return answer
