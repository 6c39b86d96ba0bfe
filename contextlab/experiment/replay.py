"""A bundle or a transcript replayed call by call under each condition, for what it would have cost."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from contextlab.baselines.extractive import Extractive
from contextlab.bundles.build import build_bundle
from contextlab.bundles.bundle import Bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.compactor.loop import Compactor
from contextlab.compactor.protocol import BudgetExhausted, Passage, Resources
from contextlab.compactor.trigger import Trigger
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import HARNESS, Message
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.experiment.conditions import Condition, ConditionSpec, load_condition
from contextlab.experiment.guard import open_policy
from contextlab.experiment.own_policy import POLICY_PROCESSES
from contextlab.experiment.plan import budget_label, budget_tokens
from contextlab.experiment.records import PolicyFault
from contextlab.experiment.refetch import Needs, fetch_exchange
from contextlab.readers.offline import read_offline
from contextlab.readers.tools import FetchTools
from contextlab.scoring.cost import Call, PrefixCache, Prices, load_prices
from contextlab.transcripts.read import read_transcript

COST_CONDITIONS = ("raw", "truncation", "masking", "rolling-summary", "typed")
COMMON_TRIGGER = Trigger(stop=False)
UNLIMITED = 10**12
ROUNDS = 5


@dataclass
class Bill:
    condition: str
    calls: list[Call] = field(default_factory=list)
    compactions: int = 0
    exhausted: int = 0
    """The compactions that could not free enough without giving up something protected."""
    fault: str = ""
    """Why the replay ended early. Such a bill has no total."""


@dataclass(frozen=True)
class Replay:
    source: str
    messages: list[Message]
    budget: int
    prices: Prices
    times: Sequence[float | None]
    """When each message was written, in seconds, where that is known."""
    tokenizer: str = DEFAULT_TOKENIZER
    bundle: Bundle | None = None


def replay_costs(
    source: str = "default",
    conditions: Sequence[ConditionSpec] = (),
    budget: str | int = "25%",
    *,
    prices: Path | None = None,
    pause: float | None = None,
    seed: int = 0,
    index: int | None = None,
    tokenizer: str = DEFAULT_TOKENIZER,
) -> tuple[Replay, list[Bill]]:
    """`source` is a bundle's name or recipe, or a transcript. Raw comes first, to compare the others with.

    With `pause`, that many seconds pass before each turn of the user's, whatever times the file gives.
    """
    label, terms = budget_label(budget), load_prices(prices)
    chosen = {one.name: one for one in map(load_condition, ["raw", *(conditions or COST_CONDITIONS)])}
    if any(one.policy == "oracle" or one.known_classes for one in chosen.values()):
        raise ContextLabError("a condition that needs the answer key cannot be shipped, so it has no cost.")
    suffix = Path(source).suffix.lower()
    if suffix in (".yaml", ".yml") or not (suffix or Path(source).is_file()):
        bundle = build_bundle(load_recipe(source), seed, ROUNDS, "development")
        messages, times = bundle.messages, []
    else:
        transcript = read_transcript(Path(source), index)
        bundle, messages, times = None, transcript.messages, transcript.times
    if pause is not None or not any(times):
        times = list(accumulate((pause or 0) * (message["role"] == "user") for message in messages))
    if not any(map(_is_reply, messages[1:])):
        raise ContextLabError(f"{source}: it holds no reply of a model, so there is no call to price.")
    tokens = budget_tokens(label, token_counter(tokenizer).messages(messages))
    replay, needs = Replay(source, messages, tokens, terms, times, tokenizer, bundle), Needs(messages)
    with closing(POLICY_PROCESSES):
        return replay, [bill_of(replay, condition, needs) for condition in chosen.values()]


def bill_of(replay: Replay, condition: Condition, needs: Needs) -> Bill:
    bill, counter = Bill(condition.name), token_counter(replay.tokenizer)

    def metered(passages: Sequence[Passage]) -> list[str]:
        summaries = Extractive(counter)(passages)
        done = [
            (p.text, summary) for p, summary in zip(passages, summaries, strict=True) if p.text != summary
        ]
        if done:
            shown, written = (sum(map(counter.text, texts)) for texts in zip(*done, strict=True))
            bill.calls.append(Call("summary", uncached=shown, output=written))
        return summaries

    # Typed retention is complete without a model; the policies that summarise are not.
    summariser = None if condition.policy == "typed" else metered
    resources = Resources(Store() if condition.store else None, counter, summariser)
    window = UNLIMITED if condition.policy == "raw" else replay.budget
    try:
        with open_policy(condition, resources, replay.tokenizer) as policy:
            trigger = condition.trigger or COMMON_TRIGGER
            compactor = Compactor(window, policy, trigger=trigger, tokenizer=replay.tokenizer)
            _Loop(replay, compactor, resources, bill.calls).run(needs)
    except (PolicyFault, BudgetExhausted) as fault:
        bill.fault = str(fault)
        return bill
    bill.compactions = sum(event.status != "deferred" for event in compactor.events)
    bill.exhausted = sum(event.status == "exhausted" for event in compactor.events)
    return bill


class _Loop:
    """The recorded agent, with its context in a compactor's hands."""

    def __init__(self, replay: Replay, compactor: Compactor, resources: Resources, calls: list[Call]) -> None:
        self.replay, self.compactor, self.calls = replay, compactor, calls
        self.counter, self.store = resources.counter, resources.store
        self.cache = PrefixCache(replay.prices, self.counter)
        self.now: float | None = None
        self.last_call: float | None = None

    def run(self, needs: Needs) -> None:
        rounds = self.replay.bundle.rounds if self.replay.bundle else ()
        round_ends = {end: number for number, end in enumerate(accumulate(map(len, rounds)), 1)}
        for at, message in enumerate(self.replay.messages):
            if at and _is_reply(message):
                self._fetch(needs.missing(at, self.compactor.view().messages))
                self._call("turn", message)
            self.compactor.add(message)
            self.now = self.now if self.replay.times[at] is None else self.replay.times[at]
            if self.replay.bundle and at + 1 in round_ends:
                self._tasks(self.replay.bundle, round_ends[at + 1])

    def _tasks(self, bundle: Bundle, round: int) -> None:
        for task in bundle.key.due(round):
            tools = FetchTools(bundle.workspace(round), self.store, self.replay.budget, self.counter)
            read_offline(self.compactor.view().messages, task.question, tools)
            for text in tools.texts:
                self._fetch(text or "Nothing matches.")

    def _fetch(self, text: str) -> None:
        """A fetch is one more call, and what it brings stays in the context."""
        if text := self.counter.head(text, self.replay.budget // 2):
            call, result = fetch_exchange(len(self.calls), text)
            self._call("refetch", call)
            self.compactor.add(call, result)

    def _call(self, kind: str, reply: Message) -> None:
        view = self.compactor.view().messages
        idle = 0 if self.now is None or self.last_call is None else self.now - self.last_call
        self.calls.append(self.cache.call(kind, view, self.counter.messages([reply]), idle))
        self.last_call = self.now


def _is_reply(message: Message) -> bool:
    return message["role"] == "assistant" and message.get("name") != HARNESS
