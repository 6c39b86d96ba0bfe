"""In the style of Magic Context: durable notes, and compartments that fade by age and importance.

With a store, the shared archive is the way to expand the raw transcript again.
"""

import re
from dataclasses import dataclass, replace

from contextlab.policies.baseline import Baseline
from contextlab.policies.steps.cutting import split_tail
from contextlab.policies.steps.exchange import History, size
from contextlab.policies.steps.facts import facts_in, pin
from contextlab.policies.steps.summaries import summarise_stretches

HEADING = "[Summary, importance {}]\n"
TIERS = (1.0, 0.7, 0.5, 0.3)
SMALLEST_COMPARTMENT = 120
_IMPORTANCE = re.compile(r"\[Summary, importance ([1-9])\]\n")


@dataclass
class MagicContext(Baseline):
    tail: float = 0.1
    """The share of the budget for the newest exchanges."""
    notes: float = 0.5
    """The most of the remainder that durable notes may take."""
    compartments: int = 2
    """How many compartments one compaction makes."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        room = budget - size(tail)
        notes, rest = pin(older, int(room * self.notes))
        room -= size(notes)
        earlier = [(int(found[1]), [e]) for e in rest if (found := _IMPORTANCE.match(e.parts[0].text))]
        fresh = _compartments([e for e in rest if not _IMPORTANCE.match(e.parts[0].text)], self.compartments)
        shown = (earlier + fresh)[-max(room // SMALLEST_COMPARTMENT, 1) :]
        weights = [_tier(importance, len(shown) - at) for at, (importance, _) in enumerate(shown, 1)]
        share = room / (sum(weights) or 1)
        stretches = [(HEADING.format(i), h, int(w * share)) for (i, h), w in zip(shown, weights, strict=True)]
        # A summariser sees a compartment once. Its terser tiers are extracts of what that wrote.
        known = max(len(shown) - len(fresh), 0)
        faded = summarise_stretches(stretches[:known], replace(self.resources, summariser=None))
        written = summarise_stretches(stretches[known:], self.resources)
        return notes + [exchange for summary in faded + written for exchange in summary] + tail


def _compartments(history: History, count: int) -> list[tuple[int, History]]:
    """Stretches of about one size, each with an importance from 1 to 9 for the facts that it holds."""
    length = -(-len(history) // max(count, 1)) or 1
    stretches = [history[start : start + length] for start in range(0, len(history), length)]
    return [(min(1 + len(facts_in(stretch)).bit_length(), 9), stretch) for stretch in stretches]


def _tier(importance: int, age: int) -> float:
    """A compartment drops one tier for as many newer compartments as its importance."""
    return TIERS[min(age // importance, len(TIERS) - 1)]
