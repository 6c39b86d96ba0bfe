"""Whether the same words in the same order are the same statement, given the signs among them."""

import re
from itertools import islice, pairwise

from contextlab.judging.words import WORD

_MARKUP = str.maketrans("’‘“”–—", "''\"\"--", "*`\\")
_MEANINGFUL = re.compile(r"[<>=≤≥≠$€£¥%+~/]|!=|(?<=\s)-++$")
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9][-_.@]|\d[,:])$")
_JOINED_AFTER = re.compile(r"[-_.@][A-Za-z0-9]")
_SPACE = re.compile(r"\s")
_DIGIT_AFTER = re.compile(r"[,:]\d")


def surroundings(statement: str, passage: str, skipped: int, whole_path: bool) -> tuple[str, str] | None:
    """What stands before and after `statement`, whose words follow the first `skipped` words of `passage`.

    None if it is part of a longer value (8042 in 8042.5) or differs in a sign ("< 5" and "> 5").
    """
    ours = WORD.split(statement)
    found = list(islice(WORD.finditer(passage), skipped, skipped + len(ours) - 1))
    if len(found) != len(ours) - 1:
        return None
    lead, rest = passage[: found[0].start()], passage[found[-1].end() :]
    gaps = (passage[one.end() : other.start()] for one, other in pairwise(found))
    if not all(map(_same_gap, ours[1:-1], gaps)):
        return None
    opening, closing = _SPACE.split(ours[0])[-1], _SPACE.split(ours[-1])[0].removeprefix("/")
    if not (
        _signs(opening) <= _signs(lead[-len(opening) - 3 :])
        and _signs(closing) <= _signs(rest[: len(closing) + 3])
    ):
        return None
    first, last = found[0][0], found[-1][0]
    joined_before = (
        _JOINED_BEFORE.search(lead[-2:]) and not opening and (lead[-1] not in ",:" or first.isdigit())
    )
    joined_after = _JOINED_AFTER.match(rest) or (last.isdigit() and _DIGIT_AFTER.match(rest))
    if joined_before or joined_after or (whole_path and rest[:1] == "/" and rest[1:2].isalnum()):
        return None
    return lead, rest


def _signs(gap: str) -> set[str]:
    return set(_MEANINGFUL.findall(gap.replace("\n>", "\n")))


def _same_gap(ours: str, theirs: str) -> bool:
    if ours == theirs:
        return True
    ours, theirs = ours.translate(_MARKUP), theirs.translate(_MARKUP)
    spaced = any(map(str.isspace, ours + theirs)) or not (ours and theirs) or not (ours + theirs).isascii()
    return _signs(ours) == _signs(theirs) if spaced else ours == theirs
