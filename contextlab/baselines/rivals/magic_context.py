"""In the style of Magic Context: durable notes, and compartments that fade by age and importance.

Each compaction makes one compartment. With a store, the shared archive expands the raw transcript again.
"""

import re
from dataclasses import dataclass, replace

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import split_tail
from contextlab.baselines.steps.exchange import History, size
from contextlab.baselines.steps.facts import pin
from contextlab.baselines.steps.summaries import summarise_stretches
from contextlab.baselines.steps.words import CUES, words
from contextlab.context.messages import Kind

HEADING = "[Summary, importance {}]\n"
TIERS = (1.0, 0.7, 0.5, 0.3)
MIN_COMPARTMENT_TOKENS = 120
_IMPORTANCE = re.compile(r"\[Summary, importance ([1-9])\]\n")


@dataclass
class MagicContext(Baseline):
    tail: float = 0.05
    """The share of the budget for the newest exchanges."""
    notes: float = 0.5
    """The most of the remainder that durable notes may take."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        room = budget - size(tail)
        notes, rest = pin(older, int(room * self.notes))
        room -= size(notes)
        shown = [(int(found[1]), [e]) for e in rest if (found := _IMPORTANCE.match(e.parts[0].text))]
        fresh = [exchange for exchange in rest if not _IMPORTANCE.match(exchange.parts[0].text)]
        shown = (shown + [(_importance(fresh), fresh)] * bool(fresh))[
            -max(room // MIN_COMPARTMENT_TOKENS, 1) :
        ]
        weights = [_tier(importance, len(shown) - at) for at, (importance, _) in enumerate(shown, 1)]
        share = room / (sum(weights) or 1)
        stretches = [(HEADING.format(i), h, int(w * share)) for (i, h), w in zip(shown, weights, strict=True)]
        # A summariser sees a compartment once. Its terser tiers are extracts of what that wrote.
        known = len(shown) - bool(fresh)
        faded = summarise_stretches(stretches[:known], replace(self.resources, summariser=None))
        written = summarise_stretches(stretches[known:], self.resources)
        return notes + [exchange for summary in faded + written for exchange in summary] + tail


def _importance(stretch: History) -> int:
    """From 1 to 9, by the cue words in what was said."""
    said = words(" ".join(p.text for exchange in stretch for p in exchange.parts if p.kind is Kind.TEXT))
    return min(1 + len(CUES.intersection(said)) // 3, 9)


def _tier(importance: int, age: int) -> float:
    """A compartment drops one tier for as many newer compartments as its importance."""
    return TIERS[min(age // importance, len(TIERS) - 1)]
