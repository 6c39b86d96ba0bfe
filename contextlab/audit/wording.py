"""The patterns of `wording.toml`."""

import re
import tomllib
from importlib.resources import files

from contextlab.context.text import terms
from contextlab.judging.lexicon import concept
from contextlab.retention.cues import FILLER

WORDING = {
    name: re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    for name, pattern in tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8")).items()
}


def stems(text: str) -> set[str]:
    """What a text is about: its content words, with inflections and synonyms merged."""
    return {concept(term) for term in terms(text) if term not in FILLER and len(term) > 1}
