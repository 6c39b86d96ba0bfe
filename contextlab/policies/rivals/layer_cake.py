"""Five layers, cheapest first: output budgets, noise deletion, clearing, per-turn notes, a full summary.

With a store, the shared archive is the disk that large results go to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from contextlab.context.errors import unknown_name
from contextlab.context.messages import Message, text_of
from contextlab.judging.offline import examine_all
from contextlab.models.protocol import ModelError
from contextlab.policies.baseline import Baseline
from contextlab.policies.protocol import BudgetExhausted, View
from contextlab.policies.steps.cutting import newest, split_tail
from contextlab.policies.steps.exchange import History, messages_of, size
from contextlab.policies.steps.facts import TASK_TYPES, pin, task_type, weightiest
from contextlab.policies.steps.pruning import masked, oldest_first, previewed, without_noise
from contextlab.policies.steps.summaries import summarise, summarise_each

CANARIES, SMALLEST_NOTE = 3, 48


@dataclass
class LayerCake(Baseline):
    output: int = 2000
    """The tokens that a tool result may take; a longer one keeps a preview."""
    tail: float = 0.05
    """The share of the budget for the newest exchanges, once summaries are needed."""
    keep_list: float = 0.5
    """The most of the remainder that the keep-list may take."""
    task: str = "auto"
    """What the keep-list favours: retrieval, analysis or creative. By default the user's words decide."""
    breaker: int = 3
    """After this many failed summaries in a row, no more are tried."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.task not in (known := ["auto", *TASK_TYPES]):
            raise unknown_name("task type", self.task, known)
        self._failures, self._cut_blindly = 0, False

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        self._cut_blindly = False
        view = super().__call__(messages, budget)
        if self._cut_blindly:
            raise BudgetExhausted(f"layer-cake stopped summarising after {self._failures} failures.", view)
        return view

    def reduce(self, history: History, budget: int) -> History:
        checkpoint = oldest_first(history, budget, partial(previewed, budget=self.output))
        checkpoint = oldest_first(checkpoint, budget, without_noise)
        if size(checkpoint) <= budget:
            return checkpoint
        tried = []
        try:
            for view in self._lossy_layers(checkpoint, budget):
                tried.append((_canaries_lost(checkpoint, view), view))
                if tried[-1][0] < 2:
                    break
        except ModelError:
            self._failures += 1
            raise
        if not tried:
            self._cut_blindly = True
            return newest(oldest_first(checkpoint, budget, masked), budget)
        # The checkpoint is over the budget, so when every layer is rolled back the least bad one stands.
        return min(reversed(tried), key=lambda attempt: attempt[0])[1]

    def _lossy_layers(self, checkpoint: History, budget: int) -> Iterator[History]:
        """Each starts from the checkpoint, so moving on to the next rolls the last one back."""
        if size(cleared := oldest_first(checkpoint, budget, masked)) <= budget:
            yield cleared
        if self._failures >= self.breaker:
            return
        older, tail = split_tail(checkpoint, budget, self.tail)
        room = budget - size(tail)
        task = task_type(checkpoint) if self.task == "auto" else self.task
        kept, rest = pin(older, int(room * self.keep_list), task)
        room -= size(kept)
        for layer in (summarise_each, summarise)[room < SMALLEST_NOTE * len(rest) :]:
            summaries = layer(rest, room, self.resources)
            self._failures = 0
            yield kept + summaries + tail


def _canaries_lost(before: History, after: History) -> int:
    """Of the three weightiest facts in the compressed region, how many no longer hold in the view."""
    untouched = set(after)
    canaries = weightiest([exchange for exchange in before if exchange not in untouched], CANARIES)
    shown = text_of(messages_of(after))
    doubtful = [canary for canary in canaries if canary not in shown]
    return sum(not finding.verdict.survived for finding in examine_all(doubtful, shown)) if doubtful else 0
