"""In a Markdown document, rules keep company with rules, and descriptions with descriptions."""

import math
import re
from collections.abc import Iterator, Sequence
from statistics import fmean

from contextlab.retention.rules.model import probability

PULL, FURTHEST_PULL = 0.55, 3.0
"""The share of the way to the section's mean that a sentence moves, and the most, in log odds."""
MARGIN = 1e-4
_HEADING = re.compile(r"#{1,6} ")
_ENTRY = re.compile(r"(?:[-*+•|]|\d{1,3}[.)])\s")


def in_context(sentences: Sequence[str], scores: Sequence[float]) -> list[float]:
    """The scores of one text's sentences, each drawn towards those of its section or list.

    Plain talk is left as it is: a rule dropped into chat owes nothing to its neighbours.
    """
    adjusted = list(scores)
    for group in _groups(sentences):
        if len(group) > 1:
            odds = [math.log((scores[at] + MARGIN) / (1 - scores[at] + MARGIN)) for at in group]
            mean = fmean(odds)
            for at, own in zip(group, odds, strict=True):
                adjusted[at] = probability(own + max(min(PULL * (mean - own), FURTHEST_PULL), -FURTHEST_PULL))
    return adjusted


def _groups(sentences: Sequence[str]) -> Iterator[list[int]]:
    """The list entries before the first heading, and then each section with its headings."""
    group: list[int] = []
    in_section = after_heading = False
    for at, sentence in enumerate(sentences):
        is_heading = bool(_HEADING.match(sentence))
        if is_heading and not after_heading:
            yield group
            group, in_section = [], True
        if in_section or _ENTRY.match(sentence):
            group.append(at)
        after_heading = is_heading
    yield group
