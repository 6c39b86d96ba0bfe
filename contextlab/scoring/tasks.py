"""Stage two: a reader tries a task on a view, and the key says why it ended as it did."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from contextlab.bundles.bundle import Bundle, PlantedItem, Task
from contextlab.context.messages import Message, text_of
from contextlab.context.store import Store
from contextlab.context.text import fold
from contextlab.context.tokens import TokenCounter
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Judge
from contextlab.models.protocol import ModelError
from contextlab.readers.offline import read_offline
from contextlab.readers.protocol import Reader
from contextlab.readers.spans import possible_answers
from contextlab.readers.tools import FetchTools
from contextlab.scoring.evidence import examine_items, names
from contextlab.scoring.survival import Survival


class Outcome(StrEnum):
    SUCCESS = "success"
    DESTROYED = "destroyed"
    UNUSED = "unused"
    UNRECOVERED = "unrecovered"
    GUESSED = "guessed"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class TaskResult:
    task: str
    outcome: Outcome
    answer: str
    fetches: int
    fetched_tokens: int
    error: str = ""
    """The cause, when the outcome is `error`."""


def run_task(
    bundle: Bundle,
    task: Task,
    view: Sequence[Message],
    survival: Sequence[Survival],
    budget: int,
    counter: TokenCounter,
    store: Store | None = None,
    reader: Reader = read_offline,
    judge: Judge = examine_all,
) -> TaskResult:
    """`survival` is stage one's result for the same view."""
    item = bundle.key.item(task.item)
    row = next(row for row in survival if row.item == item.id)
    tools = FetchTools(bundle.workspace(task.due), store, budget, counter)
    if task.question.unprompted:
        tools.limit_to(task.question.phrases[0], view)
    answer = error = ""
    try:
        answer = reader(view, task.question, tools)
        outcome = _outcome(task, item, answer, row, view, tools, judge)
    except ModelError as failure:
        outcome, error = Outcome.ERROR, failure.cause
    return TaskResult(task.id, outcome, answer, tools.fetches, tools.tokens, error)


def _outcome(
    task: Task,
    item: PlantedItem,
    answer: str,
    row: Survival,
    view: Sequence[Message],
    tools: FetchTools,
    judge: Judge,
) -> Outcome:
    # Quotes and words around the value do no harm; a second value does.
    right = possible_answers(answer, task.question) == {task.answer}
    held = row.verdict.survived
    if right and not task.question.choices:
        # A drawn value cannot be guessed, so having seen it is evidence enough.
        held = held or any(task.answer in text for text in tools.texts) or task.answer in text_of(view)
    elif not held and any(names(fold(text), item) for text in tools.texts):
        held = examine_items([item], [text_of(view), *tools.texts], (), judge)[item.id].verdict.survived
    if right:
        return Outcome.SUCCESS if held else Outcome.GUESSED
    if held:
        return Outcome.UNUSED
    return Outcome.UNRECOVERED if row.referenced or tools.met_broken_pointer else Outcome.DESTROYED
