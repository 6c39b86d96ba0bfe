"""A user's policy, kept in a process of its own. Whatever it does there becomes a status here."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from contextlab.compactor.protocol import BudgetExhausted, Resources, View
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message
from contextlab.experiment import own_code
from contextlab.experiment.code_version import file_hash
from contextlab.experiment.conditions import Condition
from contextlab.experiment.records import PolicyFault, Status
from contextlab.experiment.worker import Result, Worker, WorkerEnded, Workers

LOADING_SECONDS = 60
POLICY_PROCESSES = Workers()


class OwnPolicy:
    def __init__(self, condition: Condition, resources: Resources, worker: Worker) -> None:
        self._condition, self._worker = condition, worker
        self._services: dict[str, Any] = {
            "put": resources.store and resources.store.put,
            "collect": resources.store and resources.store.collect,
            "summariser": resources.summariser,
            "classifier": resources.classifier,
        }
        self.has_resources = self.reads_record = self.mutated_input = False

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
        return self._services[service](argument)


@contextmanager
def own_policy(condition: Condition, resources: Resources, tokenizer: str) -> Iterator[OwnPolicy]:
    with POLICY_PROCESSES.borrow((condition.name, condition.source_hash)) as worker:
        policy = OwnPolicy(condition, resources, worker)
        roles = [role for role in ("summariser", "classifier") if getattr(resources, role)]
        made = policy.load(own_code.start, resources.seed, tokenizer, roles)
        policy.has_resources, policy.reads_record = made
        yield policy


def source_hashes(condition: Condition) -> tuple[str, dict[str, str]]:
    """The hash of all the user's code, and of each file. Code that does not load is a fault in the set-up."""
    try:
        with closing(Worker()) as worker:
            function, names = OwnPolicy(condition, Resources(), worker).load(own_code.sources)
    except PolicyFault as fault:
        raise ContextLabError(f"cannot load the policy {condition.name}: {fault}") from None
    files = {name: file_hash(name) for name in names}
    return hashlib.sha256(" ".join([function, *files.values()]).encode()).hexdigest(), files
