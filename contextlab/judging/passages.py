"""A text cut into sentences, and which of them are worth reading for a statement."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from heapq import nlargest
from itertools import accumulate

from contextlab.context.text import LIST_MARK, sentences
from contextlab.judging.comparison import NEARLY_ALL_SHARE
from contextlab.judging.lexicon import AMENDING_WORDS, Cue, interpret, normal, search_keys, words
from contextlab.judging.statements import Keys, ParsedStatement

MAX_CHARACTERS = 800
"""A longer sentence is cut up, so that no line makes every statement slow. So is a list with semicolons."""
HEADING_REACH_SENTENCES = 40
_RUN = f".{{1,{MAX_CHARACTERS}}}"
_PIECE = re.compile(rf"{_RUN}?; |{_RUN}(?:\s|$)|{_RUN}", re.DOTALL)
_WRAP = re.compile(r"[\w,`] [a-z][a-z'-]*[ ,.]")
_HEADING = re.compile(r"#{1,6}\s.*|.*[:：]\**|\*\*[^*]*\*\*")
MAX_CANDIDATES = 4
# Shares of a statement's weight:
WORTH_READING_SHARE = 0.3
CLOSE_COPY_SHARE = 0.65
NEARLY_BEST_SHARE = 0.6
"""This one is a share of the best sentence's weight."""
_CHANGING = frozenset({Cue.NOW, Cue.MAY, Cue.WAIVED})


class Index:
    def __init__(self, rows: Iterable[tuple[int, list[str]]]) -> None:
        by_word = defaultdict(list)
        for at, row in rows:
            for word in row:
                by_word[word].append(at)
        self._places: dict[str, list[int]] = defaultdict(list)
        for word, places in by_word.items():
            for key in search_keys(word):
                self._places[key] += places
        self._holding: dict[Keys, set[int]] = {}

    def holding(self, keys: Keys) -> set[int]:
        if keys not in self._holding:
            rarest, *others = sorted((self._places.get(key, ()) for key in keys), key=len)
            self._holding[keys] = set(rarest).intersection(*others) if rarest else set()
        return self._holding[keys]

    def scores(self, weights: Mapping[Keys, float], least: float) -> dict[int, float]:
        """The weight that each sentence holds, for those that hold at least `least`."""
        scores: dict[int, float] = {}
        left = sum(weights.values())
        for keys in sorted(weights, key=lambda keys: len(self.holding(keys))):
            # A sentence that had none of the rarer concepts cannot catch up on the common ones.
            places = self.holding(keys) if left >= least else self.holding(keys).intersection(scores)
            for at in places:
                scores[at] = scores.get(at, 0) + weights[keys]
            left -= weights[keys]
        return {at: score for at, score in scores.items() if score >= least}


class IndexedText:
    def __init__(self, text: str) -> None:
        self.sentences: list[str] = []
        for sentence in sentences(normal(text)):
            is_long = len(sentence) > MAX_CHARACTERS or sentence.count("; ") > 1
            self.sentences += _PIECE.findall(sentence) if is_long else [sentence]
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
        starts_anew = not following or following.startswith("#") or LIST_MARK.match(following)
        return at >= 0 and not starts_anew and self.sentences[at].count("\n") < 2

    def wraps(self, at: int) -> bool:
        """Whether this is one sentence with the next, broken by the width of a page."""
        return bool(_WRAP.match(f"{self.sentence(at)[-1:]} {self.sentence(at + 1)[:40]} "))

    def headings(self, at: int) -> list[str]:
        """The line that introduces this sentence's list or paragraph, and those above it, nearest first."""
        line = self._line(at)
        depth = self._depth(line)
        found = []
        for above in _upwards(line)[1:]:
            if not self._starts_line(above):
                continue
            text = self.sentence(above)
            level = self._depth(above)
            if level < depth or (above == line - 1 and level == 0):
                if _HEADING.fullmatch(text) and "\n" in self.sentences[above]:
                    found.append(text)
                depth = level
            if depth == 0:
                break
        return found

    def _starts_line(self, at: int) -> bool:
        return at == 0 or "\n" in self.sentences[at - 1]

    def _line(self, at: int) -> int:
        return next(filter(self._starts_line, _upwards(at)), at)

    def _depth(self, at: int) -> int:
        indent = len(self.sentences[at - 1].rpartition("\n")[2]) if at and self._starts_line(at) else 0
        return 2 * indent + bool(LIST_MARK.match(self.sentences[at]))


def _upwards(at: int) -> range:
    return range(at, max(at - HEADING_REACH_SENTENCES, -1), -1)


def _best(scores: dict[int, float], count: int) -> list[int]:
    return [at for _, at in nlargest(count, zip(scores.values(), scores, strict=True))]


def restatements(statement: ParsedStatement, passages: IndexedText) -> list[int]:
    """The few sentences that have the most of the statement, the best first. Reading one is slow."""
    index, weight = passages.index, statement.core_weight
    absent = sum(statement.keys[keys] for keys in statement.value_keys if not index.holding(keys))
    # With a value gone, only a close copy can show that the statement was altered, or the value respelt.
    least = max(
        WORTH_READING_SHARE * weight, CLOSE_COPY_SHARE * (weight - absent) if absent else 0, min(weight, 1)
    )
    scores = index.scores(statement.keys, least)
    best = _best(scores, 1 if absent else MAX_CANDIDATES)
    return [at for at in best if scores[at] >= NEARLY_BEST_SHARE * scores[best[0]]]


def amendments(statement: ParsedStatement, passages: IndexedText, after: int) -> list[int]:
    """Later sentences that may set the statement aside."""
    scores = passages.amending.scores(statement.keys, min(statement.core_weight / 3, 2))
    later = {at: score for at, score in scores.items() if at > after}
    names = [passages.amending.holding(keys) for keys in statement.value_keys if not keys[0].isdigit()]

    def may_amend(at: int) -> bool:
        share = later[at] / (statement.core_weight or 1) if all(at in places for places in names) else 0
        if share >= NEARLY_ALL_SHARE:
            return True
        cues = interpret(passages.words[at])
        return (
            Cue.REVOKED in cues
            or (Cue.RULE in cues and Cue.ENDED in cues)
            or (share > WORTH_READING_SHARE and not _CHANGING.isdisjoint(cues))
        )

    return list(filter(may_amend, _best(later, MAX_CANDIDATES)))
