"""Policies that people use, each a short composition of the shared steps."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import cut_by_size, newest, split_tail, whole_tail
from contextlab.baselines.steps.exchange import Exchange, History, size
from contextlab.baselines.steps.facts import pin
from contextlab.baselines.steps.pruning import mask_oldest, masked, without_failed_inputs, without_repeats
from contextlab.baselines.steps.salience import CUES, words
from contextlab.baselines.steps.summaries import is_summary, summarise, summarise_each, summarise_stretches
from contextlab.context.messages import Kind
from contextlab.retention.calls import arguments_of
from contextlab.retention.hints import names_tool

POOLED = "[Summary of {} turns]\n"
COMPARTMENT = "[Summary, importance {}]\n"
TIER_WEIGHTS = (1.0, 0.7, 0.5, 0.3)
MIN_COMPARTMENT_TOKENS = 120
_POOLED = re.compile(r"\[Summary of ([1-9][0-9]{0,8}) turns\]\n")
_IMPORTANCE = re.compile(r"\[Summary, importance ([1-9])\]\n")


@dataclass
class Uniform(Baseline):
    """Every item has the same allowance, whatever its age, role or content."""

    smallest: int = 48
    """An allowance under this holds hardly a sentence, so neighbours then pool theirs."""
    pool: int = 1000
    """The tokens of one pooled summary."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, 0)
        room, turns = budget - size(tail), sum(map(_turns_in, older))
        if room >= self.smallest * turns:
            return summarise_each(older, room, self.resources) + tail
        pools = max(room // max(self.pool, 1), 1)
        starts = dict(zip(older, accumulate(map(_turns_in, older), initial=0), strict=False))
        stretches = []
        for _, group in groupby(older, lambda exchange: starts[exchange] * pools // turns):
            stretch = list(group)
            own = sum(map(_turns_in, stretch))
            stretches.append((POOLED.format(own), stretch, room * own // turns))
        return [*chain.from_iterable(summarise_stretches(stretches, self.resources)), *tail]


@dataclass
class Rolling(Baseline):
    tail: float = 0.05
    """The share of the budget for the newest exchanges, word for word."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        return summarise(older, budget - size(tail), self.resources) + tail


@dataclass
class Masking(Baseline):
    """Every action and thought stays, and old tool results give way to a placeholder.

    The boundary moves only at a compaction, so a trigger sets the size of its steps.
    """

    keep: int = 0
    """If set, mask the results of all but this many tool turns, even where the budget has room for more."""
    smallest: int = 1000
    """Where masking is not enough, long parts are cut down to this size, and then the oldest turns go."""

    def reduce(self, history: History, budget: int) -> History:
        if self.keep:
            old = set([exchange for exchange in history if exchange.has_results][: -self.keep])
            history = [masked(exchange) if exchange in old else exchange for exchange in history]
        history = mask_oldest(history, budget)
        return cut_by_size(history, budget, self.smallest)


@dataclass
class KeepUserTurns(Baseline):
    """In the style of Codex: the newest of the user's own turns, and one summary of everything else."""

    turns: float = 0.2
    """The share of the budget for the user's turns."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, 0)
        room = budget - size(tail)
        said = [exchange for exchange in older if exchange.role in ("user", "system")]
        said = said[whole_tail(said, int(room * self.turns)) :]
        kept = set(said)
        rest = [exchange for exchange in older if exchange not in kept]
        return summarise(rest, room - size(said), self.resources) + said + tail


@dataclass
class PinnedFacts(Baseline):
    """A pinned region, a word-for-word tail, and summaries of the rest that are never summarised again."""

    tail: float = 0.05
    """The share of the budget for the newest exchanges."""
    pinned: float = 0.5
    """The most of the remainder that pinned facts may take."""
    earlier: float = 0.8
    """The most of what is then left that earlier summaries may take. The oldest go first."""

    def reduce(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, self.tail)
        room = budget - size(tail)
        pinned, rest = pin(older, int(room * self.pinned))
        room -= size(pinned)
        fresh = [exchange for exchange in rest if not is_summary(exchange)]
        earlier = newest(list(filter(is_summary, rest)), max(int(room * self.earlier), room - size(fresh)))
        return pinned + earlier + summarise(fresh, room - size(earlier), self.resources) + tail


@dataclass
class Dcp(Baseline):
    """In the style of Dynamic Context Pruning: drop repeats and failed inputs, then summarise the oldest."""

    tail: float = 0.05
    """The share of the budget for the newest exchanges."""
    error_turns: int = 4
    """A failed call's input goes after this many turns."""
    protected_tools: tuple[str, ...] = ("task", "skill", "todo*", "update_plan", "*agent", "delegate*")
    protected_files: tuple[str, ...] = ("*agents.md", "*claude.md", "*contributing.md")
    protected: float = 0.3
    """The most of the remainder that protected tools and files may take. They follow the summary."""

    def reduce(self, history: History, budget: int) -> History:
        old = len(history) - self.error_turns
        history = [
            without_failed_inputs(e) if at < old else e for at, e in enumerate(without_repeats(history))
        ]
        if size(history) <= budget:
            return history
        older, tail = split_tail(history, budget, self.tail)
        room = budget - size(tail)
        protected = newest(list(filter(self._is_protected, older)), int(room * self.protected))
        kept = set(protected)
        rest = [exchange for exchange in older if exchange not in kept]
        return summarise(rest, room - size(protected), self.resources) + protected + tail

    def _is_protected(self, exchange: Exchange) -> bool:
        return any(
            names_tool(self.protected_tools, call.tool)
            or any(names_tool(self.protected_files, str(value)) for value in arguments_of(call.text).values())
            for call in exchange.parts
            if call.kind is Kind.CALL
        )


@dataclass
class MagicContext(Baseline):
    """In the style of Magic Context: durable notes, and compartments that fade by age and importance.

    Each compaction makes one compartment. With a store, the shared archive expands the raw transcript again.
    """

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
        if fresh:
            shown.append((_importance(fresh), fresh))
        shown = shown[-max(room // MIN_COMPARTMENT_TOKENS, 1) :]
        weights = [_tier(importance, len(shown) - at) for at, (importance, _) in enumerate(shown, 1)]
        share = room / (sum(weights) or 1)
        stretches = [
            (COMPARTMENT.format(i), h, int(w * share)) for (i, h), w in zip(shown, weights, strict=True)
        ]
        # A summariser sees a compartment once. Its terser tiers are extracts of what that wrote.
        known = len(shown) - bool(fresh)
        faded = summarise_stretches(stretches[:known], replace(self.resources, summariser=None))
        written = summarise_stretches(stretches[known:], self.resources)
        return notes + [exchange for summary in faded + written for exchange in summary] + tail


def _turns_in(exchange: Exchange) -> int:
    pooled = is_summary(exchange) and _POOLED.match(exchange.parts[0].text)
    return int(pooled[1]) if pooled else 1


def _importance(stretch: History) -> int:
    """From 1 to 9, by the cue words in what was said."""
    said = words(" ".join(exchange.said for exchange in stretch))
    return min(1 + len(CUES.intersection(said)) // 3, 9)


def _tier(importance: int, age: int) -> float:
    """A compartment drops one tier for as many newer compartments as its importance."""
    return TIER_WEIGHTS[min(age // importance, len(TIER_WEIGHTS) - 1)]
