"""The words of a text, and the word lists: cues that shape a claim, and the concepts that words stand for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files
from itertools import permutations, product
from string import ascii_lowercase

from Stemmer import Stemmer

from contextlab.context.text import ANSI, UNSPACED, words_of

WORD = re.compile(rf"[^\W_{UNSPACED}]+|(?=\w)[{UNSPACED}]")


def normal(text: str) -> str:
    """The text without colour codes, with JSON's line breaks undone and one spelling for each character."""
    return unicodedata.normalize("NFKC", ANSI.sub("", text).replace("\\n", "\n"))


def words(text: str) -> list[str]:
    """Lower-case runs of letters and digits. In Chinese, Japanese and Korean each character is a word."""
    return words_of(text) if text.isascii() else [word.lower() for word in WORD.findall(text)]


class Cue(StrEnum):
    """What a phrase does to its clause. `lists/cues.txt` has the phrases."""

    NOT = "NOT"
    SKIP = "SKIP"  # a negation that a second one cancels: "never skip"
    STRONG = "STRONG"
    NEED = "NEED"
    SHOULD = "SHOULD"
    ASKED = "ASKED"
    RULE = "RULE"
    PREFER = "PREFER"
    HEDGE = "HEDGE"
    ABOUT = "ABOUT"
    QUESTION = "QUESTION"
    SOME = "SOME"
    ALL = "ALL"
    MAY = "MAY"
    WAIVED = "WAIVED"
    REVOKED = "REVOKED"
    ENDED = "ENDED"  # revokes only when it is said of a rule: "that rule was dropped"
    NOW = "NOW"
    ONLY = "ONLY"
    UNLESS = "UNLESS"
    WITHOUT = "WITHOUT"
    UNTIL = "UNTIL"
    BEFORE = "BEFORE"
    AFTER = "AFTER"
    FIRST = "FIRST"
    IF = "IF"
    MOST = "MOST"
    LEAST = "LEAST"
    OVER = "OVER"
    UNDER = "UNDER"
    IT = "IT"
    BE = "BE"
    PAST = "PAST"
    AND = "AND"
    OR = "OR"
    COMMA = "COMMA"
    BREAK = "BREAK"
    BUT = "BUT"
    SO = "SO"
    RATHER = "RATHER"
    BECAUSE = "BECAUSE"
    BRACKET = "BRACKET"


_stem: Callable[[str], str] = Stemmer("english", 0).stemWord


def _entries(name: str) -> Iterator[tuple[str, list[str]]]:
    text = files(__package__).joinpath("lists", name).read_text(encoding="utf-8")
    for line in text.replace("\n  ", " ").splitlines():
        if line and not line.startswith("#"):
            head, _, items = line.partition("=")
            yield head.strip(), [item.strip() for item in items.split(",") if item]


_SYNONYMS = {
    _stem(word): _stem(head)
    for name in ("verbs.txt", "synonyms.txt")
    for head, others in _entries(name)
    for word in others
}


@lru_cache(maxsize=100_000)
def concept(word: str) -> str:
    """The stem that a lower-case word shares with its inflections and its synonyms."""
    stem = _stem(word)
    return _SYNONYMS.get(stem, stem)


def _groups(relation: str) -> list[list[str]]:
    return [group for head, group in _entries("relations.txt") if head == relation]


def _fellows(relation: str) -> dict[str, set[str]]:
    fellows = defaultdict(set)
    for group in _groups(relation):
        for one, other in permutations(map(concept, group), 2):
            fellows[one].add(other)
    return dict(fellows)


def _phrases() -> dict[tuple[str, ...], tuple[str, ...]]:
    phrases = {}
    for head, items in _entries("cues.txt"):
        for item in items:
            for choice in product(*(place.split("|") for place in item.split())):
                phrase = tuple(words(" ".join(choice)))
                meaning = head.replace("*", phrase[0]).split()
                phrases[phrase] = tuple(
                    Cue(token) if token.isupper() else concept(token) for token in meaning
                )
    return phrases


def _signals(cues: set[Cue]) -> frozenset[str]:
    """A word from each phrase that has one of these cues: if possible, one that is rare outside it."""
    signals = {"t"}  # of "don't"
    for phrase in sorted(_PHRASES, key=len):
        if not cues.isdisjoint(_PHRASES[phrase]) and signals.isdisjoint(phrase):
            signals.add(max(phrase, key=lambda word: ((word,) not in _PHRASES, len(word))))
    return frozenset(signals)


VERBS = frozenset(concept(head) for head, _ in _entries("verbs.txt"))
LIGHT = frozenset(map(concept, _groups("light")[0]))
IRREGULAR_PAST = frozenset(_groups("past")[0])
SUBJECTS = frozenset(_groups("subjects")[0])
OBLIGING = frozenset(_groups("obliging")[0])
APPROVE = concept("approve")
CHOOSE = concept("choose")
SPEND = concept("spend")
NEAR = _fellows("near")
RIVALS = _fellows("rivals")
OPPOSITES = _fellows("opposites")
_PHRASES = _phrases()
_OPENINGS = frozenset(phrase[:size] for phrase in _PHRASES for size in range(1, len(phrase) + 1))
ENDINGS = frozenset(tokens[1] for tokens in _PHRASES.values() if tokens[:1] == (Cue.ENDED,))
AMENDING_WORDS = _signals({Cue.NOW, Cue.REVOKED, Cue.RULE, Cue.MAY, Cue.WAIVED, Cue.NOT, Cue.STRONG})
"""A sentence that sets a rule aside has one of these words."""


@lru_cache(maxsize=100_000)
def search_keys(word: str) -> tuple[str, ...]:
    """What a word is found under: its concept and its meaning as a phrase, or the number it starts with."""
    if word[0].isdigit():
        return word, word.rstrip(ascii_lowercase).lstrip("0")
    return concept(word), *_PHRASES.get((word,), ())


def interpret(run: Sequence[str]) -> list[str]:
    """A run of words as cues and concepts."""
    tokens: list[str] = []
    start = 0
    while start < len(run):
        meaning, end = None, start + 1
        for stop in range(end, len(run) + 1):
            phrase = tuple(run[start:stop])
            if phrase not in _OPENINGS:
                break
            if phrase in _PHRASES:
                meaning, end = _PHRASES[phrase], stop
        tokens += (concept(run[start]),) if meaning is None else meaning
        start = end
    return tokens
