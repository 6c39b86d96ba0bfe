"""Finding the phrases of `cues.toml` in a sentence, in time that does not grow with their number."""

import re
import tomllib
from collections import defaultdict
from importlib.resources import files
from itertools import pairwise

from contextlab.context.text import UNSPACED, words_of

START = "^"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_PHRASES = {
    cue: listed.replace("\n", "").lower().split("|")
    for cue, listed in tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8")).items()
}
FILLER = frozenset(_PHRASES.pop("filler"))
TELLING_OUTPUT = frozenset({"expiry", "effect"})
"""The cues by which a tool's line says that something expires, or was sent, paid or deployed."""

# Phrases by their first word, or their first two.
_BY_OPENING: dict[str | tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
_IN_UNSPACED_TEXT: list[tuple[str, str]] = []
for _cue, _phrases in _PHRASES.items():
    for _phrase in _phrases:
        if _UNSPACED.search(_phrase):
            _IN_UNSPACED_TEXT.append((_phrase, _cue))
        else:
            _words = _phrase.replace(START, f"{START} ").split()
            _BY_OPENING[tuple(_words[:2]) if _words[1:] else _words[0]].append(
                (f" {' '.join(_words)} ", _cue)
            )
_OPENINGS = frozenset(_BY_OPENING)


def cues_in(sentence: str) -> frozenset[str]:
    words = [START, *words_of(sentence)]
    line = f" {' '.join(words)} "
    openings = _OPENINGS.intersection([*words, *pairwise(words)])
    found = [cue for opening in openings for phrase, cue in _BY_OPENING[opening] if phrase in line]
    if not sentence.isascii() and _UNSPACED.search(sentence):
        lowered = sentence.lower()
        found += [cue for phrase, cue in _IN_UNSPACED_TEXT if phrase in lowered]
    return frozenset(found)
