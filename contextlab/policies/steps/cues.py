"""Words that mark a sentence as worth keeping. The lists are in cues.txt."""

from pathlib import Path

_SECTIONS = Path(__file__).with_name("cues.txt").read_text(encoding="utf-8").split("\n# ")[1:]
CUES = {name: frozenset(words) for name, *words in map(str.split, _SECTIONS)}
