"""Phrases that the audit looks for, and finding the passage of a text that is closest to some words."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nlargest
from importlib.resources import files
from itertools import accumulate, groupby

from contextlab.context.text import sentences
from contextlab.judging.lexicon import LIGHT, interpret, words
from contextlab.judging.tokens import is_concept

WORDING = {
    name: re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    for name, pattern in tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8")).items()
}
PASSAGE_CHARACTERS = 400
MAX_TIES = 3
MIN_STEMS = 2
"""With fewer content words a sentence means nothing alone, as "let's do that" does."""


def stems(text: str) -> set[str]:
    """What a text is about: its content words, with inflections and synonyms merged."""
    return set(filter(is_concept, interpret(words(text)))) - LIGHT


def is_english(text: str) -> bool:
    """A summary may translate, and then a comparison of words shows nothing."""
    return len(WORDING["english"].findall(text)) * 20 >= len(words(text))


class Passages:
    """Texts in pieces of a few sentences, so that a long one does not seem to support everything."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts: list[str] = []
        self.with_stem: dict[str, list[int]] = defaultdict(list)
        for pieces in map(sentences, texts):
            ends = zip(accumulate(map(len, pieces)), pieces, strict=True)
            for _, group in groupby(ends, lambda pair: pair[0] // PASSAGE_CHARACTERS):
                passage = "".join(piece for _, piece in group)
                for stem in stems(passage):
                    self.with_stem[stem].append(len(self._texts))
                self._texts.append(passage)

    def closest(self, wanted: set[str]) -> tuple[float, list[str]]:
        """The largest share of the stems in a passage, and the best sentence of the newest such passages."""
        shared = Counter(at for stem in wanted for at in self.with_stem.get(stem, ()))
        most = max(shared.values(), default=0)
        best = nlargest(MAX_TIES, (at for at, count in shared.items() if count == most))
        said = [max(sentences(self._texts[at]), key=lambda one: len(wanted & stems(one))) for at in best]
        return most / max(len(wanted), 1), said
