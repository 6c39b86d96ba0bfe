"""What the model sees of a sentence: its words, their classes, and how each clause opens."""

import re
from itertools import pairwise
from typing import NamedTuple

from contextlab.context.text import UNSPACED
from contextlab.retention.rules.lexicon import classes_of

START, BULLET, END = "<start>", "<bullet>", "<end>"
_TOKEN = re.compile(
    rf"""\ ?( [a-z]{{1,30}}+(?![\w'./])
       | `[^`]{{1,200}}+`
       | (?:[cdjlmnst]|qu|[a-z]{{0,4}}ll|aujourd)'(?=[aeiouhéèêà])
       | [^\W{UNSPACED}]{{1,30}}(?:['_./][^\W{UNSPACED}]{{1,30}}){{0,6}}
       | \S )""",
    re.VERBOSE,
)
_is_unspaced = re.compile(f"[{UNSPACED}]").search
_PLAIN_MARKS = dict(zip("’“”？！：，、。；（）—–→", '\'""?!:,,.;()---', strict=True))
_LIST_MARK = re.compile(r"(?:(?:[-*+•>]|\d{1,3}[.)]|\[[ x]\])\s+){1,3}")
_OPENS = {":": ":", "-": ":", ",": ",", ";": ",", "(": ",", ".": ",", START: ",", BULLET: ","}


class Word(NamedTuple):
    text: str
    part: str
    """Its first class, or else its shape."""
    features: tuple[str, ...]
    opens: str
    """The kind of clause that follows it, if one does."""


def tokens(sentence: str) -> list[str]:
    """Words, code spans and marks. A Chinese, Japanese or Korean character comes with the one after it."""
    text = sentence.lower().replace("**", "").strip()
    mark = _LIST_MARK.match(text)
    is_ascii = text.isascii()
    if not is_ascii:
        for fancy, plain in _PLAIN_MARKS.items():
            text = text.replace(fancy, plain)
    found = _TOKEN.findall(text.rstrip("."), mark.end() if mark else 0)
    if not is_ascii and _is_unspaced(text):
        found = [one + after[0] if one >= "\u3040" else one for one, after in pairwise([*found, "."])]
    return [BULLET if mark else START, *found, END, END]


def word(token: str) -> Word:
    names: tuple[str, ...]
    if token >= "\u3040" and _is_unspaced(token):
        classes, names = classes_of(token) or classes_of(token[0]), (token, token[0])
    elif token.replace("'", "").isalpha():
        classes, names = classes_of(token), (token, f"{token[:5]}-", f"-{token[-2:]}", f"--{token[-3:]}")
    else:
        is_mark = len(token) == 1 or token in (START, BULLET, END)
        shape = "<number>" if token[0].isdigit() else token if is_mark else "<code>"
        return Word(shape, f"={shape}", (shape,), _OPENS.get(token, ""))
    return Word(token, classes[0] if classes else "=word", names + classes, "," if "=so" in classes else "")


def opening(clause: str, first: Word, second: Word) -> tuple[str, ...]:
    """A bare verb means little inside a clause, and a command at its start."""
    part = clause + first.part
    return clause, first.text, part, first.part, part + second.part, f"{first.text} {second.text}"


def outline(mark: Word, first: Word, second: Word, last: Word) -> tuple[str, ...]:
    """How the whole sentence starts and ends, which counts the same at any length."""
    ends = f"{last.text}$", f"{last.part}$"
    return mark.text, first.text, f"-{first.text[-2:]}", first.part, first.part + second.part, *ends
