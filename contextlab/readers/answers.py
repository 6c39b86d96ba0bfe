"""The answer in a model's reply, found mechanically. It never sees the right one."""

import re
from string import ascii_uppercase

from contextlab.context.text import sentences, terms
from contextlab.readers.protocol import Question
from contextlab.readers.spans import values_in

_MARKED = re.compile(
    r"(?:^\W{0,4}(?:final )?answer\W{0,3}:|\banswer is:?|<answer>)", re.IGNORECASE | re.MULTILINE
)
_UNKNOWN = re.compile(r"\W{0,4}unknown\b", re.IGNORECASE)
# "A" is also a word, so a letter counts only where something marks it as a label.
_LETTER = re.compile(
    r"""^\W{0,4}([A-Z])(?=[.):*\]]|\ [-(–—]|\ is\b|\W{0,4}$)
      | \A\W{0,4}([a-z])\W{0,3}\Z
      | (?:\b(?i:choice|option|letter|is|be|choose|pick|or|and):?\ [*("']{0,3}|\(|\*\*)([A-Z])(?![\w'’]|[-./]\w)
      | \A\W{0,4}([A-Z])(?=\ (?:or|and)\ |,)""",
    re.VERBOSE | re.MULTILINE,
)


def answer_in(reply: str, question: Question) -> str:
    """The value or the choice's text; "" if the reply gives none, or hedges between several."""
    marked = _MARKED.split(reply)[-1].removesuffix("</answer>").strip() or reply
    if _UNKNOWN.match(marked):
        return ""
    # An answer tends to come first or last, and the reasons for it name other candidates.
    first = "".join(sentences(marked)[:1])
    lines = marked.splitlines()
    opening = first if not question.choices else lines[0]
    for text in (marked, opening, lines[-1]):
        found = _choices_in(text, question) if question.choices else set(values_in(text, question))
        if len(found) == 1 and (text is marked or not _lists_others(text, marked, question)):
            return found.pop()
    return ""


def _choices_in(text: str, question: Question) -> set[str]:
    by_letter = dict(zip(ascii_uppercase, question.choices, strict=False))
    letters = {"".join(groups).upper() for groups in _LETTER.findall(text)}
    words = f" {' '.join(terms(text))} "
    quoted = {choice for choice in question.choices if f" {' '.join(terms(choice))} " in words}
    return {by_letter[letter] for letter in letters & by_letter.keys()} or quoted


def _lists_others(line: str, reply: str, question: Question) -> bool:
    """Whether the reply only repeats the list of choices, of which `line` is one."""
    listed = [
        f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, question.choices, strict=False)
    ]
    return line.strip() in listed and all(entry in reply for entry in listed)
