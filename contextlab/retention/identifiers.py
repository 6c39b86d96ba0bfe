"""The keep-list of a text: what a paraphrase would destroy."""

import re

_CANDIDATE = re.compile(r"`([^`\n]{1,120})`|([A-Za-z0-9_$€£~./#@-][A-Za-z0-9_$€£~./#@:=?&%+-]*)")
_MARKED = re.compile(
    r"[0-9]|[A-Za-z][_/][A-Za-z.]|[a-z][A-Z]|[A-Za-z]{2}\.[A-Za-z]{2}|^--[a-z]|^[/~.]+[A-Za-z]"
)
LONGEST = 200


def identifiers(text: str) -> list[str]:
    """The paths, numbers, code names, flags and ids in `text`, each once, in order."""
    found = []
    for quoted, word in _CANDIDATE.findall(text):
        if quoted:
            found.append(quoted)
        elif not (word.isalpha() and word[1:].islower()) and len(word) <= LONGEST:
            word = word.rstrip(".:?-")
            if _MARKED.search(word):
                found.append(word)
    return list(dict.fromkeys(found))
