"""A condition's policy, held to the rules: its view is counted and checked by us, and never repaired."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from contextlab.compactor.archive import with_recall
from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, View
from contextlab.compactor.registry import make_policy
from contextlab.context.messages import Message
from contextlab.context.tokens import DEFAULT_TOKENIZER, TokenCounter
from contextlab.context.validity import request_faults
from contextlab.experiment.conditions import Condition
from contextlab.experiment.own_policy import OwnPolicy, own_policy
from contextlab.experiment.records import PolicyFault, Status
from contextlab.models.protocol import ModelError, RunStopped

NEXT_TURN: Message = {"role": "user", "content": "Go on."}


class Guarded:
    """A Policy that returns a valid view within the budget, or raises BudgetExhausted or PolicyFault."""

    def __init__(
        self, policy: Policy, counter: TokenCounter, exempt: bool = False, own: OwnPolicy | None = None
    ) -> None:
        self._policy, self._counter, self._exempt, self._own = policy, counter, exempt, own
        self.reads_record: bool = getattr(policy, "reads_record", False)

    @property
    def mutated_input(self) -> bool:
        return bool(self._own and self._own.mutated_input)

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        try:
            view = self._policy(messages, budget)
        except BudgetExhausted as error:
            raise BudgetExhausted(str(error), self.checked(error.partial, budget)) from None
        except (PolicyFault, ModelError, RunStopped):
            raise
        except Exception as error:
            raise PolicyFault.raised(error) from error
        return self.checked(view, budget)

    def checked(self, view: View, budget: int) -> View:
        if not isinstance(view.messages, list):
            kind = type(view.messages).__name__
            raise PolicyFault(Status.INVALID_REQUEST, f"expected a list of messages, not {kind}")
        # The next turn shows up a last call whose result was dropped.
        if faults := request_faults([*view.messages, NEXT_TURN]):
            raise PolicyFault(Status.INVALID_REQUEST, faults[0])
        tokens = self._counter.messages(view.messages)
        if tokens > budget and not self._exempt:
            raise PolicyFault(Status.OVER_BUDGET, f"{tokens:,} tokens in a budget of {budget:,}", tokens)
        return replace(view, tokens=tokens)


@contextmanager
def open_policy(
    condition: Condition,
    resources: Resources,
    tokenizer: str = DEFAULT_TOKENIZER,
    true_classes: Mapping[str, str] | None = None,
) -> Iterator[Guarded]:
    """A fresh policy for any condition but the oracle. Only `known_classes` lets it see `true_classes`."""
    if condition.own:
        with own_policy(condition, resources, tokenizer) as own:
            policy = Guarded(own, resources.counter, own=own)
            if resources.store and not own.has_resources:
                policy = Guarded(with_recall(policy, resources), resources.counter, own=own)
            yield policy
    else:
        handed = {"known_classes": true_classes} if condition.known_classes else {}
        built_in = make_policy(str(condition.policy), resources, **condition.options | handed)
        yield Guarded(built_in, resources.counter, exempt=condition.policy == "raw")
