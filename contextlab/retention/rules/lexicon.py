"""The classes of a word: negation, obligation, preference, past tense and so on, in twelve languages."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

SHORTEST_STEM, LONGEST_STEM = 2, 14


def classes_of(word: str) -> tuple[str, ...]:
    """By the whole word, or else by its longest listed stem. A class is written `=name`."""
    classes, stem_starts = _lexicon()
    if word in classes:
        return classes[word]
    if word[:SHORTEST_STEM] in stem_starts and len(word) > SHORTEST_STEM:
        for size in range(min(len(word), LONGEST_STEM), SHORTEST_STEM - 1, -1):
            if found := classes.get(word[:size] + "*"):
                return found
    return ()


def sections(path: Path) -> Iterator[tuple[str, list[str]]]:
    """The name and the lines of each part of a file that is divided by `== name` lines."""
    for section in f"\n{path.read_text(encoding='utf-8')}".split("\n== ")[1:]:
        name, *lines = section.splitlines()
        yield name, lines


@cache
def _lexicon() -> tuple[dict[str, tuple[str, ...]], frozenset[str]]:
    classes: dict[str, tuple[str, ...]] = {}
    for name, lines in sections(Path(__file__).with_name("word-classes.txt")):
        for word in " ".join(lines).split():
            for form, ending in _inflections(word) if name == "verb" else [(word, "")]:
                classes[form] = (*classes.get(form, ()), f"={name}{ending}")
    return classes, frozenset(word[:SHORTEST_STEM] for word in classes if word.endswith("*"))


def _inflections(verb: str) -> list[tuple[str, str]]:
    stem = verb[:-1] + "i" if verb[-1] == "y" and verb[-2] not in "aeiou" else verb
    present = stem + ("es" if stem.endswith(("s", "x", "ch", "sh", "o", "i")) else "s")
    past, ongoing = stem.removesuffix("e") + "ed", verb.removesuffix("e") + "ing"
    return [(verb, ""), (present, "-s"), (past, "-ed"), (ongoing, "-ing")]
