"""What became of each subject in the messages that a compaction left."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from contextlab.audit.subjects import Category, Subject
from contextlab.audit.wording import stems
from contextlab.context.messages import Message, text_of
from contextlab.context.text import sentences, squeeze
from contextlab.judging.protocol import Finding, Judge
from contextlab.judging.verdict import Verdict
from contextlab.retention.identifiers import identifiers

NEAR_MISS, REACH, MOST_MADE_UP = 0.85, 120, 200
DISTORTED, QUOTE_MARKS = (Verdict.CONTRADICTED, Verdict.ALTERED), '-*•"“” '
_DIGITS = re.compile(r"\d+")
_INSIDE_WORD = re.compile(r"(?a)(?<=\w)(?:\w|-\w)|(?<=\d)\.\d")
_PATH = re.compile(r"[\w./-]*")
_LINES = re.compile(r":[\d-]{1,20}$")


def fates(
    subjects: Sequence[Subject], after: Sequence[Message], judge: Judge, before: Sequence[Message] = ()
) -> list[Finding]:
    """One finding for each subject. Give `before` if a model wrote `after`: it may have made values up."""
    text, whole = text_of(after), {message.get("content") for message in after}
    names = _Names(text, before)
    found: dict[Subject, Finding] = {}
    for subject in subjects:
        if subject.category is Category.IDENTIFIER:  # exact or not, so no matter for a judge
            found[subject] = names.examine(subject)
        elif subject.turn in whole:
            found[subject] = Finding(Verdict.VERBATIM, subject.text)
    if text and (rest := [subject for subject in subjects if subject not in found]):
        said = squeeze(text_of([message for message in before if message["role"] == "user"]))
        for subject, finding in zip(rest, judge([subject.text for subject in rest], text), strict=True):
            # A summary that quotes another turn of the user's has distorted nothing.
            quoted = squeeze(finding.passage).strip(QUOTE_MARKS) if finding.verdict in DISTORTED else ""
            if not (quoted and quoted in said and quoted not in squeeze(subject.turn)):
                found[subject] = finding
    return [found.get(subject, Finding(Verdict.LOST)) for subject in subjects]


class _Names:
    def __init__(self, text: str, before: Sequence[Message]) -> None:
        self._text, self._before = text, before

    def examine(self, subject: Subject) -> Finding:
        for at in self._places(subject.text):
            return Finding(Verdict.VERBATIM, self._around(at))
        for at in self._shortened(subject.text):
            return Finding(Verdict.PARAPHRASED, self._around(at))
        passage = self._replaced(subject) if subject.at_stake and self._before else ""
        return Finding(Verdict.ALTERED if passage else Verdict.LOST, passage)

    def _places(self, name: str) -> Iterator[int]:
        """Where the name stands, and is no piece of a longer word or number."""
        at = self._text.find(name)
        while at >= 0:
            if not (_INSIDE_WORD.match(self._text, at) or _INSIDE_WORD.match(self._text, at + len(name))):
                yield at
            at = self._text.find(name, at + len(name))

    def _shortened(self, name: str) -> Iterator[int]:
        """Where it is given more briefly: a path's end, a link's number, a call without brackets."""
        plain = _LINES.sub("", name).removesuffix("()").strip("#@/")
        last = plain.rpartition("/")[2]
        if "://" in name and last.isdigit():
            yield from self._places(f"#{last}")
        elif len(last) > 2:
            for at in self._places(last):
                folders = _PATH.findall(self._text[max(at - REACH, 0) : at][::-1])[0][::-1].lstrip("./")
                ours, theirs = f"/{plain.lstrip('./')}", f"/{folders}{last}"
                if ours.endswith(theirs) or theirs.endswith(ours):
                    yield at

    def _around(self, at: int) -> str:
        lead = self._text[max(at - REACH // 2, 0) : at].rpartition("\n")[2]
        return lead + self._text[at : at + REACH].partition("\n")[0]

    def _replaced(self, subject: Subject) -> str:
        """A sentence on the same topic in which a like value stands that the history never held."""
        shape, topic = _DIGITS.sub("0", subject.text), stems(subject.source.replace(subject.text, " "))
        for name, sentence, about in self._made_up:
            on_topic = len(topic & about) * 2 >= max(len(topic), 1)
            if on_topic and (
                _DIGITS.sub("0", name) == shape or get_close_matches(subject.text, [name], 1, NEAR_MISS)
            ):
                return sentence
        return ""

    @cached_property
    def _made_up(self) -> list[tuple[str, str, set[str]]]:
        history = text_of(self._before)
        found = {name: sentence for sentence in sentences(self._text) for name in identifiers(sentence)}
        unheard = islice((name for name in found if name not in history), MOST_MADE_UP)
        return [(name, found[name], stems(found[name])) for name in unheard]
