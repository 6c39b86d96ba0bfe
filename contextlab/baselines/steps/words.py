"""Words, and the cue words that mark a sentence as worth keeping. The lists are in words.txt.

The rivals have their own lists so that tuning the typed policy cannot change what it is measured against.
"""

from collections.abc import Sequence
from pathlib import Path

from contextlab.context.text import terms

_SECTIONS = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split("\n# ")[1:]
LISTS = {name: frozenset(words) for name, *words in map(str.split, _SECTIONS)}
KINDS = ("constraints", "decisions", "facts", "failures")
CUES = frozenset().union(*(LISTS[kind] for kind in KINDS))
_LETTERS_ONLY = {code: chr(code).lower() if chr(code).isalpha() else " " for code in range(128)} | {10: "\n"}


def words(text: str) -> list[str]:
    """Lower-case words without numbers, so that lines which differ only in their figures look alike."""
    if text.isascii():  # several times quicker than a pattern
        return text.translate(_LETTERS_ONLY).split()
    return [term for term in terms(text) if term.isalpha()]


def word_sets(lines: Sequence[str]) -> list[frozenset[str]]:
    """The words of each line. No line has a line break."""
    plain = "\n".join(line if line.isascii() else "" for line in lines).translate(_LETTERS_ONLY).split("\n")
    return [frozenset(row.split() if row else words(line)) for line, row in zip(lines, plain, strict=False)]
