"""What the model sees of a sentence: words, word classes, their pairs, and how each clause opens."""

import re
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from contextlab.retention.rules.lexicon import classes_of

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(
    rf"""\ ?( [a-z]{{1,30}}(?=[ ,])
       | `[^`]{{1,200}}`
       | (?:[cdjlmnst]|qu|[a-z]{{1,4}}ll|aujourd)'(?=[aeiouhéèêà])
       | [^\W{_UNSPACED}]{{1,30}}(?:['_./][^\W{_UNSPACED}]{{1,30}}){{0,6}}
       | \S )""",
    re.VERBOSE,
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_PLAIN_MARKS = str.maketrans("’“”？！：，、。；（）—–→", '\'""?!:,,.;()---')
_BULLET = re.compile(r"\s*(?:(?:[-*+•>]|\d{1,3}[.)]|\[[ x]\])\s+){0,3}")
_CLAUSE_MARKS = {":": ":", "-": ":", ",": ",", ";": ",", "(": ","}
_GRAMMAR = frozenset({"determiner", "preposition", "conjunction"})


class Word(NamedTuple):
    text: str
    part: str
    """Its first class, or its shape."""
    features: frozenset[str]
    classes: frozenset[str]
    """Those that matter wherever they stand in the sentence."""
    opens: str
    """The kind of clause that follows it, if one does."""


_END = Word("<end>", "<end>", frozenset(), frozenset(), "")
_START = Word("<start>", "<start>", frozenset(), frozenset(), "^")


def features(sentence: str) -> set[str]:
    words = [_START, *map(_word, _tokens(sentence)), _END, _END]
    texts, parts, own, classes, opens = zip(*words, strict=True)
    found = {"<bias>"}.union(*own, map(" ".join, pairwise(texts)), map("+".join, pairwise(parts)))
    found.update(map("&".join, combinations(sorted(frozenset().union(*classes)), 2)))
    for at, clause in enumerate(opens):
        if clause:
            first, part = texts[at + 1], parts[at + 1]
            found.update(
                (f"{clause}|{first}", f"{clause}|-{first[-2:]}", f"{clause}>{part}", f">{part}",
                 f"{clause}>{part}+{parts[at + 2]}")
            )  # fmt: skip
    return found


def _tokens(sentence: str) -> list[str]:
    """Words, code spans and marks. A Chinese, Japanese or Korean character comes with the one after it."""
    text = sentence.lower().replace("**", "")
    is_ascii = text.isascii()
    text = _BULLET.sub("", text if is_ascii else text.translate(_PLAIN_MARKS), count=1)
    found: list[str] = _TOKEN.findall(text.rstrip().rstrip("."))
    if is_ascii:
        return found
    return [token + after[0] if _IS_UNSPACED(token) else token for token, after in pairwise([*found, "."])]


@lru_cache(maxsize=1 << 15)
def _word(token: str) -> Word:
    if _IS_UNSPACED(token):
        classes, names = classes_of(token) or classes_of(token[0]), [token, token[0]]
    elif token.replace("'", "").isalpha():
        classes, names = classes_of(token), [token, f"{token[:5]}-", f"-{token[-2:]}"]
    else:
        shape = "<number>" if token[0].isdigit() else token if len(token) == 1 else "<code>"
        asks = frozenset({"?"} if token == "?" else ())
        return Word(shape, shape, frozenset({shape}), asks, _CLAUSE_MARKS.get(token, ""))
    own = frozenset([*names, *(f"={name}" for name in classes)])
    part = classes[0] if classes else "<word>"
    return Word(token, part, own, frozenset(classes) - _GRAMMAR, "," if "so" in classes else "")
