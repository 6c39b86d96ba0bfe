"""A deterministic reader. It measures what can be retrieved from a view, not what a model would do."""

from collections import Counter
from collections.abc import Sequence

from contextlab.context.messages import Message, text_of
from contextlab.context.store import POINTER
from contextlab.context.text import fold, terms
from contextlab.readers.protocol import Question, Tools
from contextlab.readers.spans import Page, page_of_view, possible_answers, values_of_type
from contextlab.readers.tools import MAX_FETCHES

NEARBY_SPANS = 2
LINK_TYPES = ("name", "ticket", "commit")


def read_offline(view: Sequence[Message], question: Question, tools: Tools) -> str:
    """As in a search box, the question's quoted phrases are required. The first is its subject."""
    phrases = question.phrases
    subject, pages = phrases[0], [page_of_view(text_of(view))]
    if answer := _answer(pages, phrases, question):
        return answer
    leads = [(one, subject) for one in _most_promising(pages[0], subject, question) if tools.may_fetch(one)]
    tried: list[tuple[str, str]] = []
    while leads and len(tried) < MAX_FETCHES:
        reference, search = leads[0]
        tried.append(leads[0])
        fetched = (tools.recall if POINTER.fullmatch(reference) else tools.read_file)(reference, search)
        pages.append(Page(fetched))
        if answer := _answer(pages, phrases, question):
            return answer
        links = [(reference, link) for link in _links(pages[-1].spans_with(phrases))]
        deeper = [(pointer, subject) for pointer in POINTER.findall(fetched) if tools.may_fetch(pointer)]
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
        at + side * gap: -gap for gap in range(NEARBY_SPANS, -1, -1) for at in on_subject for side in (-1, 1)
    }
    scores = page.index.scores(terms(question.text)).tolist()
    ranked = sorted(
        (closeness.get(at, -NEARBY_SPANS - 1), bool(POINTER.fullmatch(reference)), score, at, reference)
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
            for near in range(max(at - 1, 0), min(at + NEARBY_SPANS + 1, len(page.spans))):
                for found in possible_answers(page.spans[near], question):
                    gap = page.spans[near].find(found) + len(found) - (start if near == at else 0)
                    candidates.append((subject in span, -abs(near - at), gap > 0, -abs(gap), near, found))
    return max(candidates)[-1] if candidates else ""
