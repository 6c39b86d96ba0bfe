"""A condition's policy, held to the rules: its view is counted and checked by us, and never repaired.

A user's policy is kept in a process of its own. Whatever it does there becomes a status here.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from contextlab.compactor.archive import with_recall
from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, View
from contextlab.compactor.registry import make_policy
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message
from contextlab.context.tokens import DEFAULT_TOKENIZER, TokenCounter
from contextlab.context.validity import request_faults
from contextlab.experiment import own_code
from contextlab.experiment.code_version import file_hash
from contextlab.experiment.conditions import Condition
from contextlab.experiment.records import PolicyFault, Status
from contextlab.experiment.worker import Result, Worker, WorkerEnded, Workers
from contextlab.models.protocol import ModelError, RunStopped

NEXT_TURN: Message = {"role": "user", "content": "Go on."}
LOADING_SECONDS = 60
POLICY_PROCESSES = Workers()


class OwnPolicy:
    def __init__(self, condition: Condition, resources: Resources, worker: Worker) -> None:
        self._condition, self._resources, self._worker = condition, resources, worker
        self.reads_record = self.mutated_input = False

    def __call__(self, messages: Sequence[Message], budget: int) -> View:
        reply = self._call(self._condition.timeout, own_code.reduce, list(messages), budget)
        view, exhausted, mutated = reply
        self.mutated_input |= mutated
        if exhausted is not None:
            raise BudgetExhausted(exhausted, view)
        return view

    def load(self, function: Callable[..., Result], *arguments: Any) -> Result:
        timeout = max(self._condition.timeout, LOADING_SECONDS)
        code = own_code.Code(*(getattr(self._condition, field) for field in own_code.Code._fields))
        return self._call(timeout, function, code, *arguments)

    def _call(self, timeout: float, function: Callable[..., Result], *arguments: Any) -> Result:
        try:
            return self._worker.call(function, *arguments, answer=self._answer, timeout=timeout)
        except TimeoutError:
            raise PolicyFault(Status.TIMED_OUT, f"no answer within {timeout:g} s") from None
        except WorkerEnded as error:
            raise PolicyFault(Status.EXITED, str(error)) from None

    def _answer(self, service: str, argument: Any) -> Any:
        resources = self._resources
        return getattr(resources.store if service in ("put", "collect") else resources, service)(argument)


def source_hashes(condition: Condition) -> tuple[str, dict[str, str]]:
    """The hash of all the user's code, and of each file. Code that does not load is a fault in the set-up."""
    try:
        with closing(Worker()) as worker:
            function, names = OwnPolicy(condition, Resources(), worker).load(own_code.sources)
    except PolicyFault as fault:
        raise ContextLabError(f"cannot load the policy {condition.name}: {fault}") from None
    files = {name: file_hash(name) for name in names}
    return hashlib.sha256(" ".join([function, *files.values()]).encode()).hexdigest(), files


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
        with POLICY_PROCESSES.borrow((condition.name, condition.source_hash)) as worker:
            own = OwnPolicy(condition, resources, worker)
            roles = [role for role in ("summariser", "classifier") if getattr(resources, role)]
            has_resources, own.reads_record = own.load(own_code.start, resources.seed, tokenizer, roles)
            policy = Guarded(own, resources.counter, own=own)
            if resources.store and not has_resources:
                policy = Guarded(with_recall(policy, resources), resources.counter, own=own)
            yield policy
    else:
        handed = {"known_classes": true_classes} if condition.known_classes else {}
        built_in = make_policy(str(condition.policy), resources, **condition.options | handed)
        yield Guarded(built_in, resources.counter, exempt=condition.policy == "raw")
