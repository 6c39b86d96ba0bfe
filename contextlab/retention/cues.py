"""Finding the phrases of `cues.toml` in a sentence, in time that does not grow with their number."""

import re
import tomllib
from collections import defaultdict
from importlib.resources import files

_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_PHRASES = {
    cue: listed.replace("\n", "").lower().split("|")
    for cue, listed in tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8")).items()
}
FILLER = frozenset(_PHRASES.pop("filler"))

_BY_FIRST_WORD: dict[str, list[tuple[str, str]]] = defaultdict(list)
_IN_UNSPACED_TEXT: list[tuple[str, str]] = []
for _cue, _phrases in _PHRASES.items():
    for _phrase in _phrases:
        if _UNSPACED.search(_phrase):
            _IN_UNSPACED_TEXT.append((_phrase, _cue))
        else:
            _BY_FIRST_WORD[_phrase.lstrip("^").split()[0]].append((f" {_phrase} ".replace(" ^", "^ "), _cue))
_FIRST_WORDS = frozenset(_BY_FIRST_WORD)


def cues_in(sentence: str) -> frozenset[str]:
    lowered = sentence.lower()
    words = _WORD.findall(lowered)
    line = f"^ {' '.join(words)} "
    found = {
        cue
        for word in _FIRST_WORDS.intersection(words)
        for phrase, cue in _BY_FIRST_WORD[word]
        if phrase in line
    }
    if not lowered.isascii() and _UNSPACED.search(lowered):
        found.update(cue for phrase, cue in _IN_UNSPACED_TEXT if phrase in lowered)
    return frozenset(found)
