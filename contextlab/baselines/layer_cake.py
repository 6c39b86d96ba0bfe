"""Five layers, cheapest first: output budgets, noise deletion, clearing, per-turn notes, a full summary.

With a store, the shared archive is the disk that large results go to.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from contextlab.baselines.baseline import Baseline
from contextlab.baselines.steps.cutting import newest, split_tail
from contextlab.baselines.steps.exchange import History, messages_of, size
from contextlab.baselines.steps.facts import TASK_TYPES, pin, task_type, top_facts
from contextlab.baselines.steps.pruning import mask_oldest, oldest_first, previewed, without_noise
from contextlab.baselines.steps.summaries import summarise, summarise_each
from contextlab.compactor.protocol import BudgetExhausted, Resources, View
from contextlab.context.errors import unknown_name
from contextlab.context.messages import Message, text_of
from contextlab.judging.offline import examine_all

CANARIES = 3
MIN_NOTE_TOKENS = 48
Layer = Callable[[], History]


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
        cleared = mask_oldest(checkpoint, budget)
        layers: list[Layer] = [lambda: cleared] if size(cleared) <= budget else []
        if self._failures < self.breaker:
            layers += self._summary_layers(checkpoint, budget)
        if not layers:
            self._cut_blindly = True
            return newest(cleared, budget)
        return layers[0]() if len(layers) == 1 else _first_to_pass(layers, checkpoint)

    def _summary_layers(self, checkpoint: History, budget: int) -> list[Layer]:
        older, tail = split_tail(checkpoint, budget, self.tail)
        room = budget - size(tail)
        task = task_type(checkpoint) if self.task == "auto" else self.task
        kept, rest = pin(older, int(room * self.keep_list), task)
        room -= size(kept)

        def view(step: Callable[[History, int, Resources], History]) -> History:
            self._failures += 1  # it stands if the step raises
            summaries = step(rest, room, self.resources)
            self._failures = 0
            return kept + summaries + tail

        notes_fit = room >= MIN_NOTE_TOKENS * len(rest)
        return [partial(view, step) for step in ((summarise_each, summarise) if notes_fit else (summarise,))]


def _first_to_pass(layers: list[Layer], checkpoint: History) -> History:
    """Each layer starts from the checkpoint, so going on to the next rolls the last one back."""
    tried = []
    for layer in layers:
        view = layer()
        if (lost := _canaries_lost(checkpoint, view)) < 2:
            return view
        tried.append((lost, view))
    # The checkpoint is over the budget, so when every layer fails the least bad one stands.
    return min(reversed(tried), key=lambda attempt: attempt[0])[1]


def _canaries_lost(before: History, after: History) -> int:
    """Of the three chief facts in the compressed region, how many no longer hold in the view."""
    untouched = set(after)
    canaries = top_facts([exchange for exchange in before if exchange not in untouched], CANARIES)
    shown = text_of(messages_of(after))
    doubtful = [canary for canary in canaries if canary not in shown]
    return sum(not finding.verdict.survived for finding in examine_all(doubtful, shown)) if doubtful else 0
