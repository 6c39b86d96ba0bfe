"""A sentence as a row of cues, concepts and exact values."""

import re
from decimal import Decimal
from functools import lru_cache

from contextlab.context.text import UNSPACED
from contextlab.judging.lexicon import Cue, concept, interpret, words

NAME = "@"
"""Marks a path, address or other identifier. A number is a token that starts with a digit or a minus sign."""

_GRAMMAR = frozenset({*Cue, "_", "_to", "_from"})
_LETTER = rf"[^\W{UNSPACED}]"
_PIECE = re.compile(
    rf"""(?P<plain>(?:[A-Za-z]++(?:[ '’]++|$))++)
       | (?P<clock>\d\d?)(?::(?P<minutes>\d\d))?[ ]?(?P<half>[ap])\.?m\b
       | (?P<chunk>(?:(?<!\w)(?:--?|\.{{0,2}}/|\.))?
           {_LETTER}++(?:(?:[-./@]++|(?<=\d)[,:](?=\d)){_LETTER}++)*+/?)
       | (?P<unspaced>[{UNSPACED}]++)
       | (?P<sign>~~|[<>!]=|[-=]>|[.?!](?!\w)|(?<=\s)[-–]++(?=\s)
           |(?<=\d)\+|~(?=\W?\d)|[<>](?=\s?\W?\d)|[,;:()\[\]|—→≤≥≠≈$€£%&、。])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = r"\d++(?:[,.:]\d++)*+"
_QUANTITY = re.compile(rf"(?:v|(-))?({_NUMBER})(?:-({_NUMBER}))?([-/a-z]*+)")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL = re.compile(r"\d{1,9}(?:\.\d{1,3})?")
_ORDINARY = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+(?:/[^\W\d_]++(?:-[^\W\d_]++)*+)?|e\.g|i\.e")
_UNIT_SIGNS = dict(zip("$€£%", map(concept, ("dollar", "euro", "pound", "percent")), strict=True))
UNITS = frozenset(_UNIT_SIGNS.values())
"""Concepts that are mostly written as signs, which no search by words can find."""
_SIGNS: dict[str, str] = {
    **dict.fromkeys(["<", "<=", "≤"], Cue.UNDER),
    **dict.fromkeys([">", ">=", "≥"], Cue.OVER),
    **dict.fromkeys(["!=", "≠"], Cue.NOT),
    **dict.fromkeys("~≈", Cue.HEDGE),
    "?": Cue.QUESTION,
    "~~": Cue.REVOKED,
    **dict.fromkeys(",、", Cue.COMMA),
    **dict.fromkeys("([", Cue.BRACKET),
    "+": Cue.LEAST,
    "&": Cue.AND,
    **_UNIT_SIGNS,
}
_MARKUP = re.compile(r"^\W*+\d{1,3}[.)]\s|(?<!\w)_++(?=[^\W_]++\s)|[*`\"“”]")


def is_number(token: str) -> bool:
    return token[0].isdigit() or token[0] == "-"


def is_value(token: str) -> bool:
    return token[0] == NAME or is_number(token)


def is_concept(token: str) -> bool:
    return token not in _GRAMMAR


@lru_cache(maxsize=4096)
def parts_of_name(name: str) -> tuple[str, ...]:
    return tuple(map(concept, words(name)))


def tokens(sentence: str) -> list[str]:
    found: list[str] = []
    run: list[str] = []
    for piece in _PIECE.finditer(_MARKUP.sub(" ", sentence)):
        text = piece[0].lower()
        if piece["plain"] or piece["unspaced"] or _ORDINARY.fullmatch(text):
            run += words(text)
            continue
        found += interpret(run)
        run = []
        if piece["sign"]:
            found.append(_SIGNS.get(text, Cue.BREAK))
        elif piece["clock"]:
            found.append(f"{int(piece['clock']) % 12 + 12 * ('p' in text)}:{piece['minutes'] or '00'}")
        elif quantity := _QUANTITY.fullmatch(text):
            minus, number, upper, unit = quantity.groups("")
            found += [minus + _number(number, unit), *([_number(upper, unit)] if upper else [])]
            run = [] if unit == "k" else words("sec" if unit == "s" else unit)
        else:
            found.append(NAME + text.removeprefix("./").rstrip("/"))
    return found + interpret(run)


def _number(written: str, unit: str) -> str:
    """One spelling for 1,500, 1500.00 and 1.5k, and for 02:00 and 2:00. Version 3.10 is not version 3.1."""
    if ":" in written:
        return written.removeprefix("0") if written.index(":") > 1 else written
    if _THOUSANDS.fullmatch(written):
        written = written.replace(",", "")
    if unit == "k" and _DECIMAL.fullmatch(written):
        return str(int(Decimal(written) * 1000))
    return written.removesuffix(".00")
