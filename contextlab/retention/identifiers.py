"""The keep-list of a text: what a paraphrase would destroy."""

import re
from itertools import filterfalse

_CANDIDATE = re.compile(r"`([^`\n]{1,120})`|([A-Za-z0-9_$€£~./#@-][A-Za-z0-9_$€£~./#@:=?&%+-]*)")
_MARKED = re.compile(
    r"[0-9]|[A-Za-z][_/][A-Za-z.]|[a-z][A-Z]|[A-Za-z]{2}\.[A-Za-z]{2}|^--[a-z]|^[/~.]+[A-Za-z]"
)
MAX_IDENTIFIER_CHARS = 200


def identifiers(text: str) -> list[str]:
    """The paths, numbers, code names, flags and ids in `text`, each once, in order."""
    if "`" not in text:  # plain words are most of any text, and need no pattern
        words = text.replace(", ", " ").rstrip(".?!").split()
        text = " ".join(filterfalse(str.isalpha if text[1:].islower() else _is_plain, words))
    found = []
    for quoted, word in _CANDIDATE.findall(text):
        if quoted:
            found.append(quoted)
        elif len(word) <= MAX_IDENTIFIER_CHARS and _MARKED.search(word := word.rstrip(".:?-")):
            found.append(word)
    return list(dict.fromkeys(found))


def _is_plain(word: str) -> bool:
    return word.isalpha() and word[1:].islower()
