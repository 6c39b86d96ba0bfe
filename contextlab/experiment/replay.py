"""A conversation replayed call by call under a condition: what it would miss, and what it would cost."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from contextlab.baselines.extractive import Extractive
from contextlab.bundles.build import build_bundle
from contextlab.bundles.bundle import Bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.compactor.loop import Compactor
from contextlab.compactor.protocol import BudgetExhausted, Passage, Resources
from contextlab.compactor.trigger import Trigger
from contextlab.context.budgets import budget_label, budget_tokens
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message, calls_of, is_reply, parts_of, text_of
from contextlab.context.store import Store
from contextlab.context.text import squeeze
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.experiment.conditions import Condition, ConditionSpec
from contextlab.experiment.guard import POLICY_PROCESSES, open_policy
from contextlab.experiment.plan import load_conditions
from contextlab.experiment.records import PolicyFault, Status
from contextlab.readers.offline import read_offline
from contextlab.readers.tools import FetchTools
from contextlab.retention.calls import Effect, describe_call
from contextlab.retention.classifier import classify
from contextlab.retention.hints import Hints
from contextlab.retention.item import RetentionClass
from contextlab.scoring.cost import BilledCall, PrefixCache, Prices, load_prices
from contextlab.scoring.needs import InView, Need, mentions, names, needs_of, texts_of
from contextlab.transcripts.read import read_transcript

REPLAY_CONDITIONS = ("typed", "truncation", "masking", "rolling-summary")
LOW_WATER = 0.5
UNLIMITED_TOKENS = 10**12
ROUNDS = 5
FETCH_CALL: Message = {"role": "assistant", "content": "I will read that again before I go on."}
WRITING = (Effect.EDITS, Effect.WRITES)
REPEATABLE = (Effect.READS, Effect.CHECKS, *WRITING)
REREAD = "reread"
RECALL = "recall"
GONE = "gone"


class Rule(NamedTuple):
    message: int
    text: str


@dataclass(frozen=True)
class Session:
    """What the replays of one conversation share."""

    messages: list[Message]
    times: Sequence[float | None] = ()
    """When each message was written, in seconds, where that is known."""
    bundle: Bundle | None = None
    places: Sequence[int] = ()
    """Where each message is in its file."""

    @cached_property
    def _calls(self) -> list[tuple[int, int, Effect, tuple[str, ...]]]:
        """Each tool call's message, its result's message, its effect and its files."""
        parts = parts_of(self.messages)
        pairs = ((parts[call], parts[result]) for result, call in calls_of(parts).items())
        described = ((call, result, describe_call(call.tool, call.text, Hints())) for call, result in pairs)
        return [(call.message, result.message, one.effect, one.files) for call, result, one in described]

    @cached_property
    def repeatable(self) -> set[int]:
        """The messages whose text is still to be had: what was read, checked or written to a file."""
        written = {call for call, _, effect, _ in self._calls if effect in WRITING}
        return written | {result for _, result, effect, _ in self._calls if effect in REPEATABLE}

    @cached_property
    def file_names(self) -> set[str]:
        """A listing brings these back, even where only a call had them."""
        return names(" ".join(file for *_, files in self._calls for file in files))

    @cached_property
    def needs(self) -> dict[int, list[Need]]:
        return needs_of(self.messages, self.repeatable)

    @cached_property
    def rules(self) -> list[Rule]:
        """The user's rules that were never lifted, as the classifier finds them."""
        turns = [at for at, message in enumerate(self.messages) if message["role"] == "user"]
        items = classify([self.messages[at] for at in turns])
        pinned = (item for item in items if item.is_rule and item.retention_class == RetentionClass.PIN)
        return [Rule(turns[item.message], squeeze(item.text)) for item in pinned]


@dataclass(frozen=True)
class Replay:
    source: str
    session: Session
    budget: int
    prices: Prices
    tokenizer: str = DEFAULT_TOKENIZER
    low_water: float = LOW_WATER


class Miss(NamedTuple):
    message: int
    need: int
    """Its place among the needs of that message."""
    left: int
    """The compaction at which it left the view, from 1. It is 0 after the policy has failed."""
    remedy: str
    """REREAD, RECALL or GONE."""


@dataclass
class Bill:
    condition: str
    calls: list[BilledCall] = field(default_factory=list)
    compactions: list[int] = field(default_factory=list)
    """The message before which each took place."""
    exhausted: int = 0
    """The compactions that could not free enough without giving up something protected."""
    misses: list[Miss] = field(default_factory=list)
    lost_rules: dict[Rule, int] = field(default_factory=dict)
    """The compaction at which each first left."""
    fault: PolicyFault | None = None
    """Why the replay ended early. Such a bill has no total, and misses every later need."""


def replay_costs(
    source: str = "default",
    conditions: Sequence[ConditionSpec] | None = None,
    budget: str | int = "25%",
    *,
    low_water: float = LOW_WATER,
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
    suffix = Path(source).suffix.lower()
    if suffix in (".yaml", ".yml") or not (suffix or Path(source).is_file()):
        bundle = build_bundle(load_recipe(source), seed, ROUNDS, "development")
        messages, times = bundle.messages, []
    else:
        transcript = read_transcript(Path(source), index)
        bundle, messages, times = None, transcript.messages, transcript.times
    chosen = shippable(["raw", *(conditions or REPLAY_CONDITIONS)], for_sessions=not bundle)
    if pause is not None:
        times = list(accumulate(pause * (message["role"] == "user") for message in messages))
    if not any(map(is_reply, messages[1:])):
        raise ContextLabError(f"{source}: it holds no reply of a model, so there is no call to price.")
    tokens = budget_tokens(label, token_counter(tokenizer).messages(messages))
    replay = Replay(source, Session(messages, times, bundle), tokens, terms, tokenizer, low_water)
    with closing(POLICY_PROCESSES):
        return replay, [bill_of(replay, condition) for condition in chosen.values()]


def shippable(
    specs: Sequence[ConditionSpec], timeout: float | None = None, for_sessions: bool = True
) -> dict[str, Condition]:
    conditions = load_conditions(specs, timeout, for_sessions)
    for name, condition in conditions.items():
        if condition.policy == "oracle" or condition.known_classes:
            raise ContextLabError(f"{name} needs the answer key, so no agent could use it. Leave it out.")
    return conditions


def bill_of(replay: Replay, condition: Condition) -> Bill:
    agent = _Agent(replay, condition)
    # Typed retention is complete without a model; the policies that summarise are not.
    summariser = None if condition.policy == "typed" else agent.summarise
    window = UNLIMITED_TOKENS if condition.policy == "raw" else replay.budget
    trigger = condition.trigger or Trigger(low_water=replay.low_water, stop=False)
    resources = Resources(agent.store, agent.counter, summariser)
    try:
        with open_policy(condition, resources, replay.tokenizer) as policy:
            agent.run(Compactor(window, policy, trigger=trigger, tokenizer=replay.tokenizer))
    except PolicyFault as fault:
        agent.give_up(fault)
    except BudgetExhausted as error:
        agent.give_up(PolicyFault(Status.BUDGET_EXHAUSTED, str(error)))
    return agent.bill


class _SearchableStore(Store):
    """A recall is credited only where the policy did store the text."""

    def __init__(self) -> None:
        super().__init__()
        self._plain: dict[str, str | None] = {}

    def put(self, text: str) -> str:
        self._plain.setdefault(text)
        return super().put(text)

    def holds(self, wanted: str) -> bool:
        for text, plain in reversed(self._plain.items()):
            if plain is None:
                plain = self._plain[text] = squeeze(text)
            if wanted in plain:
                return True
        return False


class _Agent:
    """The recorded agent, with its context in a compactor's hands.

    What it fetches is billed until the next compaction, but the compactor never sees it. Every condition
    thus faces the same messages, and the misses do not depend on a guess at what a fetch would bring.
    """

    def __init__(self, replay: Replay, condition: Condition) -> None:
        self.session, self.budget, self.bill = replay.session, replay.budget, Bill(condition.name)
        self.counter = token_counter(replay.tokenizer)
        self.store = _SearchableStore() if condition.store else None
        self.cache = PrefixCache(replay.prices, self.counter)
        self.at = self.events = 0
        self.now: float | None = None
        self.last_call: float | None = None
        self.in_view = InView()
        self.billed: list[Message] = []
        self.fetched: set[str] = set()
        self.needed = {need.text for needs in self.session.needs.values() for need in needs}
        self.joined: set[str] = set()  # needed lines that the view holds only inside longer ones
        self.left: dict[str, int] = {}

    def run(self, compactor: Compactor) -> None:
        bundle, times = self.session.bundle, iter(self.session.times)
        round_ends = list(accumulate(map(len, bundle.rounds))) if bundle else []
        for at, message in enumerate(self.session.messages):
            self.at = at
            if at and message["role"] == "assistant":
                self._view(compactor)
                self._meet_needs()
                if is_reply(message):
                    self._call("turn", message)
            compactor.add(message)
            self.billed.append(message)
            self.in_view.add(message)
            self.now = self.now if (time := next(times, None)) is None else time
            if bundle and at + 1 in round_ends:
                self._tasks(bundle, round_ends.index(at + 1) + 1, self._view(compactor))

    def summarise(self, passages: Sequence[Passage]) -> list[str]:
        summaries = Extractive(self.counter)(passages)
        if done := [(p.text, short) for p, short in zip(passages, summaries, strict=True) if p.text != short]:
            shown, written = (sum(map(self.counter.text, texts)) for texts in zip(*done, strict=True))
            self.bill.calls.append(BilledCall("summary", uncached=shown, output=written))
        return summaries

    def give_up(self, fault: PolicyFault) -> None:
        """A policy that breaks keeps nothing from then on, so that breaking never lowers its misses."""
        self.bill.fault = fault
        later = ((at, needs) for at, needs in self.session.needs.items() if at >= self.at)
        self.bill.misses += [Miss(at, number, 0, GONE) for at, needs in later for number in range(len(needs))]
        self.bill.lost_rules = dict.fromkeys(self.session.rules, 0) | self.bill.lost_rules

    def _view(self, compactor: Compactor) -> list[Message]:
        view, bill = compactor.view().messages, self.bill
        if len(compactor.events) > self.events and compactor.events[-1].status != "deferred":
            bill.compactions.append(self.at)
            bill.exhausted += compactor.events[-1].status == "exhausted"
            before, self.in_view, number = self.in_view, InView(view), len(bill.compactions)
            self.billed, self.fetched = list(view), set()
            leaving = (before.mentions & self.needed | self.joined) - self.in_view.mentions
            self.left |= dict.fromkeys(leaving, number)
            self.joined = {text for text in leaving if " " in text and text in self.in_view.text}
            for rule in self.session.rules:
                was_in_view = rule.message < self.at and rule not in bill.lost_rules
                if was_in_view and rule.text not in self.in_view.text:
                    bill.lost_rules[rule] = number
        self.events = len(compactor.events)
        return view

    def _meet_needs(self) -> None:
        """One more call brings back the source of each miss, unless an earlier fetch still holds it."""
        texts = []
        for number, need in enumerate(self.session.needs.get(self.at, ())):
            if need in self.in_view:
                continue
            if need.source in self.session.repeatable or need.text in self.session.file_names:
                remedy = REREAD
            else:
                remedy = RECALL if self.store and self.store.holds(need.text) else GONE
            self.bill.misses.append(Miss(self.at, number, self.left[need.text], remedy))
            if need.text not in self.fetched:
                source = [self.session.messages[need.source]]
                self.fetched.update(*map(mentions, texts_of(source)))
                texts.append(text_of(source))
        self._fetch(texts)

    def _tasks(self, bundle: Bundle, round: int, view: list[Message]) -> None:
        for task in bundle.key.due(round):
            tools = FetchTools(bundle.workspace(round), self.store, self.budget, self.counter)
            read_offline(view, task.question, tools)
            for text in tools.texts:
                self._fetch([text or "Nothing matches."])

    def _fetch(self, texts: Sequence[str]) -> None:
        if texts:
            self._call("refetch", FETCH_CALL)
            cut = (self.counter.head(text, self.budget // 2 // len(texts)) for text in texts)
            self.billed += [FETCH_CALL, *({"role": "user", "content": text} for text in cut)]

    def _call(self, kind: str, reply: Message) -> None:
        idle = 0 if self.now is None or self.last_call is None else self.now - self.last_call
        self.bill.calls.append(self.cache.call(kind, self.billed, self.counter.messages([reply]), idle))
        self.last_call = self.now
