"""A condition at work on a bundle: one view for each round."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from contextlab.bundles.bundle import Bundle, PlantedItem
from contextlab.compactor.event import Event
from contextlab.compactor.loop import Compactor
from contextlab.compactor.protocol import BudgetExhausted, Resources, View
from contextlab.context.messages import Message
from contextlab.context.tokens import TokenCounter
from contextlab.experiment.conditions import Condition
from contextlab.experiment.guard import Guarded, open_policy
from contextlab.experiment.manifest import Memory, Setup
from contextlab.experiment.records import Status


@dataclass(frozen=True)
class Reduction:
    view: View
    status: Status = Status.OK
    detail: str = ""
    events: Sequence[Event] = ()
    """With a trigger, what the compactor did during the round."""


def reductions(
    condition: Condition, bundle: Bundle, budget: int, resources: Resources, setup: Setup
) -> Generator[Reduction, None, None]:
    """Ends early with PolicyFault or ModelError when a round leaves no view."""
    if condition.policy == "oracle":
        for number in range(1, len(bundle.rounds) + 1):
            yield Reduction(oracle_view(bundle, number, budget, resources.counter))
        return
    rebuild = setup.memory is Memory.REBUILD
    true_classes = {item.text: item.retention_class for item in bundle.key.items}
    with open_policy(condition, resources, setup.tokenizer, true_classes) as policy:
        if condition.trigger:
            compactor = Compactor(
                budget, policy, trigger=condition.trigger, tokenizer=setup.tokenizer, rebuild=rebuild
            )
            for new in bundle.rounds:
                yield _turn_by_turn(compactor, policy, new, budget)
            return
        history: list[Message] = []
        for new in bundle.rounds:
            history = [*history, *new]
            reduction = _at_once(policy, history, budget)
            yield reduction
            history = history if rebuild else reduction.view.messages


def oracle_view(bundle: Bundle, round: int, budget: int, counter: TokenCounter) -> View:
    """The evidence of every item that should be in view. If it does not all fit, the soonest due stays."""
    key = bundle.key
    waiting = sorted((task for task in key.tasks if task.due >= round), key=lambda task: task.due)
    others = (item for item in key.items if not item.category.is_exclusion and round < item.scored.stop)
    chosen: dict[PlantedItem, Message] = {}
    tokens = 0
    for item in dict.fromkeys([*(key.item(task.item) for task in waiting), *others]):
        # A tool result cannot stand without its call, and must not gain the user's authority.
        role = "assistant" if item.role == "tool" else item.role
        message = {"role": role, "content": "\n".join(item.evidence)}
        cost = counter.messages([message])
        if item.round <= round and tokens + cost <= budget:
            chosen[item] = message
            tokens += cost
    return View([chosen[item] for item in sorted(chosen, key=lambda item: item.position)], tokens)


def _at_once(policy: Guarded, history: list[Message], budget: int) -> Reduction:
    try:
        return _finished(policy, policy(history, budget))
    except BudgetExhausted as error:
        return Reduction(error.partial, Status.BUDGET_EXHAUSTED, str(error))


def _turn_by_turn(compactor: Compactor, policy: Guarded, new: list[Message], budget: int) -> Reduction:
    first = len(compactor.events)
    ledgers = {}  # by compaction
    for message in new:
        if message["role"] == "assistant" and not compactor.exhausted:
            with suppress(BudgetExhausted):  # it is final, so the round's last view raises it again
                ledger = compactor.view().ledger
                ledgers[len(compactor.events)] = ledger
        compactor.add(message)
    try:
        view, detail = compactor.view(), ""
    except BudgetExhausted as error:
        view, detail = error.partial, str(error)
    events = compactor.events[first:]
    ledgers[len(compactor.events)] = view.ledger
    ledger = [entry for count, one in ledgers.items() if count > first for entry in one]
    view = policy.checked(View(view.messages, view.tokens, ledger), budget)
    if detail or any(event.status == "exhausted" for event in events):
        return Reduction(view, Status.BUDGET_EXHAUSTED, detail or "compaction did not free enough", events)
    return _finished(policy, view, events)


def _finished(policy: Guarded, view: View, events: Sequence[Event] = ()) -> Reduction:
    if policy.mutated_input:
        return Reduction(view, Status.MUTATED_INPUT, "it changed the messages that it was given", events)
    return Reduction(view, events=events)
