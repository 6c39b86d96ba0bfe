"""Words, and the cue words that mark a sentence as worth keeping. The lists are in words.txt."""

import string
from pathlib import Path

from contextlab.context.text import terms

_SECTIONS = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split("\n# ")[1:]
LISTS = {name: frozenset(words) for name, *words in map(str.split, _SECTIONS)}
KINDS = ("constraints", "decisions", "facts", "failures")
CUES = frozenset().union(*(LISTS[kind] for kind in KINDS))
_LETTERS_ONLY = bytes(
    ord(chr(code).lower()) if chr(code) in string.ascii_letters or code > 127 else 32 for code in range(256)
)


def words(text: str) -> list[str]:
    """Lower-case words without numbers, so that lines which differ only in their figures look alike."""
    if text.isascii():  # several times quicker than a pattern
        return text.encode().translate(_LETTERS_ONLY).decode().split()
    return [term for term in terms(text) if term.isalpha()]
