"""The classes of a word: negation, obligation, preference, past tense and so on, in twelve languages."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path


def classes_of(word: str) -> tuple[str, ...]:
    """By the whole word, or else its longest listed stem or ending. A class is written `=name`."""
    classes, pieces = _lexicon()
    if word in classes:
        return classes[word]
    for size in pieces.get(word[:3], ()):
        if found := classes.get(word[:size] + "*"):
            return found
    for size in pieces.get(word[-1:], ()):
        if len(word) > size + 1 and (found := classes.get("*" + word[-size:])):
            return found
    return ()


def sections(path: Path) -> Iterator[tuple[str, list[str]]]:
    """The name and the lines of each part of a file that is divided by `== name` lines."""
    for section in f"\n{path.read_text(encoding='utf-8')}".split("\n== ")[1:]:
        name, *lines = section.splitlines()
        yield name, lines


@cache
def _lexicon() -> tuple[dict[str, tuple[str, ...]], dict[str, list[int]]]:
    """Each entry's classes, and the lengths to try by a stem's first three letters or an ending's last."""
    classes: dict[str, tuple[str, ...]] = {}
    for name, lines in sections(Path(__file__).with_name("word-classes.txt")):
        for word in " ".join(lines).split():
            for form, ending in _inflections(word) if name == "verb" else [(word, "")]:
                classes[form] = (*classes.get(form, ()), f"={name}{ending}")
    pieces: dict[str, list[int]] = {}
    for key, size in sorted({(w[-1] if w[0] == "*" else w[:3], len(w) - 1) for w in classes if "*" in w}):
        pieces.setdefault(key, []).insert(0, size)
    return classes, pieces


def _inflections(verb: str) -> list[tuple[str, str]]:
    stem = verb[:-1] + "i" if verb[-1] == "y" and verb[-2] not in "aeiou" else verb
    present = stem + ("es" if stem.endswith(("s", "x", "ch", "sh", "o", "i")) else "s")
    past, ongoing = stem.removesuffix("e") + "ed", verb.removesuffix("e") + "ing"
    return [(verb, ""), (present, "-s"), (past, "-ed"), (ongoing, "-ing")]
