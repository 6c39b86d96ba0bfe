"""The answer in a model's reply, found mechanically and without the answer key."""

import re
from string import ascii_uppercase

from contextlab.context.text import sentences
from contextlab.readers.protocol import Question
from contextlab.readers.spans import possible_answers

_MARKED = re.compile(r"^\W{0,4}(?:final )?answer\W{0,3}:|\banswer is:?|<answer>", re.I | re.M)
# "A" is also a word, so a letter counts only where something marks it as a label.
_LETTER = re.compile(
    r"""^\W{0,4}([A-Z])(?=[.,):*\]]|\ [-(–—]|\ (?:is|or|and)\b|\W{0,4}$)
      | \A\W{0,4}([a-z])\W{0,3}\Z
      | (?:\b(?i:choice|option|letter|is|be|choose|pick|or|and):?\ [*("']{0,3}|\(|\*\*)
        ([A-Z])(?![\w'’]|[-./]\w)""",
    re.VERBOSE | re.M,
)


def lettered(choices: tuple[str, ...]) -> list[str]:
    return [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, choices, strict=False)]


def answer_in(reply: str, question: Question) -> str:
    """The value or the choice's text; "" if the reply gives none, or hedges between several."""
    if question.choices:
        reply = reply.replace("\n".join(lettered(question.choices)), "")  # small models repeat the list
    text = _MARKED.split(reply)[-1].removesuffix("</answer>").strip() or reply
    # The reasons for an answer name other candidates, but the answer tends to stand first or last.
    pieces = sentences(text)
    for place in (text, *pieces[:1], *pieces[-1:]):
        found = _by_letter(place, question.choices) or possible_answers(place, question)
        if len(found) == 1:
            return found.pop()
    return ""


def _by_letter(text: str, choices: tuple[str, ...]) -> set[str]:
    letters = {"".join(groups).upper() for groups in _LETTER.findall(text)}
    return {choice for letter, choice in zip(ascii_uppercase, choices, strict=False) if letter in letters}
