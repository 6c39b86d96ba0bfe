"""Compaction for an agent loop, which hands over each new message or the whole history."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from contextlab.compactor.protocol import BudgetExhausted, Policy, Resources, Summariser, View
from contextlab.compactor.registry import make_policy
from contextlab.compactor.trigger import Trigger
from contextlab.compactor.usage import prompt_tokens
from contextlab.compactor.window import Window
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message, Part, as_messages, continues_reply, is_reply, parts_of
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.retention.item import RuleScorer


class _Entry(NamedTuple):
    given: Any
    message: Message
    parts: list[Part]


class Compactor:
    """Send `view(history).messages` to the model, or `add` each message and send `view().messages`.

    `policy` is a built-in policy's name, with its `options`, or any Policy. With `rebuild`, each compaction
    starts from the whole record instead of the last view, as the typed policy's always does. `token_rate` is
    what the provider may bill for one of our tokens: by default 1.65 for Anthropic's messages, and else 1.
    """

    def __init__(
        self,
        window: int,
        policy: str | Policy = "typed",
        *,
        trigger: Trigger | None = None,
        store: Store | None = None,
        tokenizer: str = DEFAULT_TOKENIZER,
        summariser: Summariser | None = None,
        classifier: RuleScorer | None = None,
        rebuild: bool = False,
        token_rate: float | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(window, int):
            raise ContextLabError(f"the window must be a whole number of tokens, not {window!r}.")
        if not (isinstance(trigger, Trigger | None) and isinstance(store, Store | None)):
            raise ContextLabError("give the trigger as a Trigger(...), and the store as a Store(folder).")
        if token_rate is not None and not (isinstance(token_rate, int | float) and token_rate >= 1):
            raise ContextLabError(f"the token_rate must be a number from 1 up, not {token_rate!r}.")
        trigger = trigger or Trigger()
        self.room = trigger.room(window)
        counter, self._make_policy = token_counter(tokenizer), None
        if isinstance(policy, str):
            resources = Resources(store, counter, summariser, classifier)
            self._make_policy = partial(make_policy, policy, resources, **options)
            policy = self._make_policy()
        elif options or store or summariser or classifier:
            raise ContextLabError("a store, models and options go with a policy's name, not an object.")
        rebuild = rebuild or getattr(policy, "reads_record", False)
        self._window = Window(window, policy, trigger, counter, rebuild, token_rate)
        self.record, self.events = self._window.record, self._window.events
        self._given: list[Any] = []  # the record with its SDK objects, which compare quickly by identity
        self._holds: dict[str, int] = {}
        self._usage: list[int | None] = []  # by message; known only where a reply starts

    @property
    def trigger(self) -> Trigger:
        return self._window.trigger

    @trigger.setter
    def trigger(self, trigger: Trigger) -> None:
        self.room, self._window.trigger = trigger.room(self._window.size), trigger

    @property
    def exhausted(self) -> bool:
        return self._window.exhausted

    def add(self, *messages: Any, usage: Any = None) -> None:
        """Add all of the messages, or none if one is malformed. `usage` is that of the reply among them."""
        new = _read(messages)
        self._note_usage(len(self.record), new, [usage])
        for entry in new:
            self._append(*entry)

    def hold(self, reason: str) -> None:
        """Until `release(reason)`, the newest exchange and all that follows stay word for word."""
        self._holds.setdefault(reason, self._window.exchange_start)

    def release(self, reason: str) -> None:
        if self._holds.pop(reason, None) is None:
            raise ContextLabError(f"{reason!r} is not held. Held: {', '.join(self._holds) or 'nothing'}.")

    def view(self, history: Sequence[Any] | None = None, usage: Any = None) -> View:
        """What to send now. It is a copy, and yours to change.

        `history` is the whole conversation, and takes the record's place. `usage` is what its last reply
        reported, or a list of that for its last replies. Raises BudgetExhausted once the view no longer
        fits and compaction cannot help.
        """
        if history is not None:
            self._follow(history, usage if isinstance(usage, list | tuple) else [usage])
        elif usage is not None:
            raise ContextLabError("give the usage with a history, or with its reply: add(reply, usage=…).")
        try:
            return _own_copy(self._window.view(self._holds))
        except BudgetExhausted as exhausted:
            raise BudgetExhausted(str(exhausted), _own_copy(exhausted.partial)) from None

    def replay(self, messages: Iterable[Message]) -> Iterator[tuple[View, Message]]:
        """Add recorded messages, and yield the view that each model call saw, with the reply that it got."""
        for message in messages:
            if self.record and opens_reply(self.record[-1], *as_messages([message])):
                yield self.view(), message
            self.add(message)

    def _follow(self, history: Sequence[Any], usage: Sequence[Any]) -> None:
        """Go through what is new as if there had been a call before each reply, so that a restart agrees."""
        if not isinstance(history, list | tuple):
            raise ContextLabError(f"expected a list of messages, not {type(history).__name__}.")
        shared = shared_length(history, self._given)
        new = _read(history[shared:], first=shared)

        def was_call(at: int) -> bool:
            following = self.record[at : min(at + 1, shared)] or [entry.message for entry in new[:1]]
            return not (at and following) or opens_reply(self.record[at - 1], following[0])

        self._note_usage(shared, new, usage)
        if shared < len(self.record) or not was_call(shared):
            start = self._window.checkpoint
            start *= start <= shared and was_call(start)
            new = _read(history[start:shared]) + new
            if not start and self._window.checkpoint and self._make_policy:
                self._window.policy = self._make_policy()
            self._holds = {reason: min(at, shared) for reason, at in self._holds.items()}
            self._window.rewind(to_checkpoint=bool(start))
            del self._given[start:]
        for given, message, parts in new:
            if self.record and opens_reply(self.record[-1], message):
                self._window.consider(self._holds)
            self._append(given, message, parts)

    def _note_usage(self, start: int, new: Sequence[_Entry], usage: Sequence[Any]) -> None:
        """Match the usages with the new replies, from the end. Those of earlier replies were read already."""
        messages = [*self.record[start - 1 : start], *(entry.message for entry in new)]
        pairs = enumerate(pairwise(messages), max(start, 1))
        replies = [at for at, pair in pairs if opens_reply(*pair)]
        matched = zip(reversed(replies), reversed(usage), strict=False)
        billed = {at: prompt_tokens(one) for at, one in matched if one is not None}
        self._usage[start:] = map(billed.get, range(start, start + len(new)))

    def _append(self, given: Any, message: Message, parts: list[Part]) -> None:
        self._window.append(message, parts, self._usage[len(self.record)])
        self._given.append(given)


def opens_reply(previous: Message, message: Message) -> bool:
    return is_reply(message) and not continues_reply(previous, message)


def shared_length(new: Sequence[Any], old: list[Any]) -> int:
    """How many entries both start with."""
    if new[: len(old)] == old:
        return len(old)
    pairs = enumerate(zip(new, old, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a != b), min(len(new), len(old)))


def _read(given: Sequence[Any], first: int = 0) -> list[_Entry]:
    """Copies of the messages, with their parts. `first` is where they stand in a history."""
    messages = as_messages(given)
    try:
        parts = {at: list(own) for at, own in groupby(parts_of(messages), lambda part: part.message)}
    except ContextLabError as error:
        raise ContextLabError(f"counting from message {first}, {error}" if first else str(error)) from None
    return [
        _Entry(own if message is original else _copied(original), own, parts.get(at, []))
        for at, (original, message, own) in enumerate(zip(given, messages, _copied(messages), strict=True))
    ]


def _own_copy(view: View) -> View:
    return replace(view, messages=_copied(view.messages))


def _copied(value: Any) -> Any:
    """New lists and dicts around the same strings, several times faster than `deepcopy`."""
    if isinstance(value, dict):
        return {key: inner if type(inner) is str else _copied(inner) for key, inner in value.items()}
    return [_copied(inner) for inner in value] if isinstance(value, list) else value
