"""A text cut into sentences, which can be searched by their words and read with their neighbours."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from contextlab.context.text import sentences
from contextlab.judging.index import Index, Keys
from contextlab.judging.lexicon import AMENDING_WORDS, search_keys
from contextlab.judging.words import normal, words

LONGEST = 800
"""A longer sentence is cut up, so that no line makes every statement slow. So is a list with semicolons."""
HEADING_REACH = 40
_PIECE = re.compile(rf".{{1,{LONGEST}}}?; |.{{1,{LONGEST}}}(?:\s|$)|.{{1,{LONGEST}}}", re.DOTALL)
_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s")
_WRAP = re.compile(r"[\w,`] [a-z][a-z'-]*[ ,.]")
_HEADING = re.compile(r"#{1,6}\s.*|.*[:：]\**|\*\*[^*]*\*\*")


class Passages:
    def __init__(self, text: str) -> None:
        self.sentences: list[str] = []
        for sentence in sentences(normal(text)):
            if len(sentence) > LONGEST or sentence.count("; ") > 1:
                self.sentences += _PIECE.findall(sentence)
            else:
                self.sentences.append(sentence)
        self.words = list(map(words, self.sentences))
        spelt = [" ".join(row) + " " if row else "" for row in self.words]
        self._spelt = " " + "".join(spelt)
        self._starts = [0, *accumulate(map(len, spelt))]

    def quotes(self, row: list[str]) -> Iterator[tuple[int, int, int]]:
        """Where these words stand in a row, last place first: first and last sentence, and words to skip."""
        wanted = f" {' '.join(row)} "
        end = len(self._spelt)
        while (at := self._spelt.rfind(wanted, 0, end)) >= 0:
            first = bisect_right(self._starts, at) - 1
            last = bisect_right(self._starts, at + len(wanted) - 2) - 1
            yield first, last, self._spelt.count(" ", self._starts[first], at)
            end = at + 1

    @cached_property
    def index(self) -> Index:
        return Index(enumerate(self.words))

    def have(self, at: int, wanted: Iterable[Keys]) -> bool:
        """Whether this sentence has any of these concepts."""
        keys = {key for word in words(self.sentence(at)) for key in search_keys(word)}
        return any(map(keys.issuperset, wanted))

    @cached_property
    def amending(self) -> Index:
        """The few sentences that could set a rule aside. A statement found word for word needs no others."""
        return Index((at, row) for at, row in enumerate(self.words) if not AMENDING_WORDS.isdisjoint(row))

    def text(self, first: int, last: int) -> str:
        return "".join(self.sentences[first : last + 1]).strip()

    def sentence(self, at: int) -> str:
        return self.sentences[at].strip() if 0 <= at < len(self.sentences) else ""

    def runs_on(self, at: int) -> bool:
        """Whether the next sentence may continue this one: no blank line, heading or list item parts them."""
        following = self.sentence(at + 1)
        return (
            at >= 0
            and bool(following)
            and self.sentences[at].count("\n") < 2
            and not (_ITEM.match(following) and self._indent(at + 1) <= self._indent(self._line(at)))
            and not following.startswith("#")
        )

    def wraps(self, at: int) -> bool:
        """Whether this is one sentence with the next, broken by the width of a page."""
        return bool(_WRAP.match(f"{self.sentence(at)[-1:]} {self.sentence(at + 1)[:40]} "))

    def headings(self, at: int) -> list[str]:
        """The line that introduces this sentence's list or paragraph, and those above it, nearest first."""
        line = self._line(at)
        depth = self._depth(line)
        found = []
        for above in range(line - 1, max(line - HEADING_REACH, -1), -1):
            if not self._starts_line(above):
                continue
            text = self.sentence(above)
            level = self._depth(above)
            leads_in = above == line - 1 and level == 0 and not text[:1].islower()  # unlike "except OSError:"
            if level < depth or leads_in:
                if "\n" in self.sentences[above] and _HEADING.fullmatch(text):
                    found.append(text)
                depth = level
                if level == 0:
                    break
            elif depth == 0:
                break
        return found

    def _starts_line(self, at: int) -> bool:
        return at == 0 or "\n" in self.sentences[at - 1]

    def _line(self, at: int) -> int:
        return next(
            (start for start in range(at, max(at - HEADING_REACH, -1), -1) if self._starts_line(start)), at
        )

    def _indent(self, at: int) -> int:
        return len(self.sentences[at - 1].rpartition("\n")[2]) if at and self._starts_line(at) else 0

    def _depth(self, at: int) -> int:
        return 2 * self._indent(at) + bool(_ITEM.match(self.sentences[at]))
