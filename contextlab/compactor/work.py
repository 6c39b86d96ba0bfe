"""Where the work stands: the items that each row of the order asks for."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import groupby

from contextlab.compactor.giving import GIST_TOKENS
from contextlab.compactor.plan import Plan, Treatment
from contextlab.context.messages import prompt_length
from contextlab.retention.calls import Effect
from contextlab.retention.conversation import NUDGE_TOKENS
from contextlab.retention.item import DECLARED, Item, RetentionClass
from contextlab.retention.item import ItemKind as K
from contextlab.retention.notes import CUT

FIRM = 0.75
"""A pin at least this likely to bind makes a compaction fail rather than yield."""
GOAL_TOKENS = 3 * NUDGE_TOKENS
"""The goal is the user's newest turns, back to where they come to this much."""
MAX_GOAL_TURNS = 8
PLAN_LIFE_TURNS = 4
MAX_CANDIDATES = 800
MAX_EDITS = 40
RECENT_ASIDES = 3
FRAME_TOKENS = 12
"""About what a sentence costs beyond its words: a message, a heading or a gap mark."""
STAKES = 4
RULE_STAKES = 20
"""The further harm of forgetting a costly fact or a rule, where a plain fact counts 1."""
MIN_VALUE = 0.15
LIKELY_VALUE = 1.2
LIKELY_RULE = 0.25
_MATTERING = (Effect.CHECKS, Effect.ACTS)


class Work:
    """Each list is in the order in which its items get room."""

    def __init__(self, plan: Plan) -> None:
        record = self._record = plan.record
        self._plan = plan
        self.live = [item for item in record.live if plan.allows(item, Treatment.WHOLE)]
        self._by_kind: dict[K, list[Item]] = defaultdict(list)
        for item in self.live:
            self._by_kind[item.kind].append(item)
        self.prompt = record.items_of(range(prompt_length(record.messages)))
        unseen = record.items_of(range(plan.unseen_from, len(record.messages)))
        said = (i for i in record.live if i.role == "user" and (i.is_sentence or i.kind is K.QUOTE))
        self._turns = [list(turn) for _, turn in groupby(said, lambda item: item.message)]
        # Text that rides along with tool results adds to the latest request; it does not replace it.
        opening = (t[0].message for t in reversed(self._turns) if len(record.exchange_of[t[0].message]) == 1)
        asked = next(opening, 0)
        self.request = [item for turn in self._turns if turn[0].message == asked for item in turn]
        newest = record.items_of(record.exchange_of[-1])
        answered = {record.call_of.get(item.part) for item in newest}
        # The result of a provider's own tool can come in the next reply, so its call stays too.
        links = Counter(record.parts[item.part].link for item in newest)
        self.open_calls = [
            item
            for item in newest
            if (item.kind is K.CALL and item not in answered)
            or ((link := record.parts[item.part].link) and links[link] == 1)
        ]
        self.unseen = [item for item in unseen if item.position >= len(self.prompt) and not item.noted]
        self.unseen_results = [item for item in self.unseen if item.role == "tool"]
        pins = [
            item for item in self.live if plan.class_of(item) is RetentionClass.PIN and item.role != "system"
        ]
        pins.sort(key=lambda item: (_certainty(item), item.position), reverse=True)
        self.firm_pins = [item for item in pins if _certainty(item) >= FIRM]
        self.doubtful_pins = [item for item in pins[len(self.firm_pins) :] if item.role != "tool"]
        self.file_rules = [item for item in pins[len(self.firm_pins) :] if item.role == "tool"]
        """An instruction file can be read again, so its rules yield to the user's."""

    def of(self, *kinds: K) -> list[Item]:
        """The items of these kinds, newest first."""
        return sorted(
            (item for kind in kinds for item in self._by_kind[kind]), key=lambda item: -item.position
        )

    @property
    def fixed(self) -> list[Item]:
        return self._record.fixed

    @property
    def short_request(self) -> list[Item]:
        return self.request if 3 * sum(item.tokens for item in self.request) <= self._plan.budget else []

    @cached_property
    def later_system(self) -> list[Item]:
        """System messages after the prompt. Of equal ones, the newest."""
        later = [i for i in self._record.live if i.role == "system" and i.position >= len(self.prompt)]
        messages = [list(own) for _, own in groupby(later, lambda item: item.message)]
        newest = {tuple(item.text for item in own): own for own in [self.prompt, *messages]}
        newest.pop(tuple(item.text for item in self.prompt))
        return [item for own in reversed(newest.values()) for item in own]

    @cached_property
    def goal(self) -> list[Item]:
        """After "go on", the task is an earlier turn's."""
        goal: list[Item] = []
        for turn in reversed(self._turns[-MAX_GOAL_TURNS:]):
            if sum(item.tokens for item in goal) >= GOAL_TOKENS:
                break
            goal += [item for item in turn if not item.repeats]
        return goal

    @cached_property
    def plan(self) -> list[Item]:
        """The plan that the user approved last, through a tool or in reply to the agent's list of steps."""
        record, turns = self._record, self._turns[-PLAN_LIFE_TURNS:]
        since = turns[0][0].position if len(turns) == PLAN_LIFE_TURNS else 0
        approved = [item for item in self.of(K.PLAN)[:1] if item.position >= since]
        for turn in reversed(turns):
            before = turn[0].message - 1
            if before >= 0 and any("proceed" in item.cues for item in turn[:2]):
                said = [
                    i
                    for i in record.items_of(record.exchange_of[before])
                    if i.role == "assistant" and i.is_sentence
                ]
                if sum(bool(item.words[:1].isdigit()) for item in said) > 1:
                    if not approved or approved[0].position < turn[0].position:
                        return said
                    break
        if approved and (call := record.call_of.get(approved[0].part)) and call.tokens > approved[0].tokens:
            return [call]
        return approved

    @cached_property
    def answers(self) -> list[Item]:
        """What the user said through a tool: answers to questions, and the reasons for a refusal."""
        return [item for item in self.of(K.ANSWER) if not item.is_sentence]

    @cached_property
    def files_changed(self) -> list[Item]:
        changed = self._record.classifier.outputs.changed
        return list(reversed(changed.values()))[:MAX_CANDIDATES]

    @cached_property
    def last_check(self) -> list[Item]:
        return [item for item in self.of(K.LOG, K.FAILURE) if item.call.effect is Effect.CHECKS][:1]

    @cached_property
    def receipts(self) -> list[Item]:
        return self.of(K.RECEIPT)

    @cached_property
    def failures(self) -> list[Item]:
        """Those of checks, of side effects and of the present task, and any that is a whole log.

        One that names a file which was changed before a later check passed counts as fixed.
        """
        since = min((item.position for item in self.goal), default=0)
        passed = next((item.position for item in self.of(K.LOG)), 0)
        edits = [
            (edit.position, path.rpartition("/")[2])
            for edit in self.of(K.EDIT)[:MAX_EDITS]
            for path in edit.scope
        ]
        return [
            item
            for item in self.of(K.FAILURE)[:MAX_EDITS]
            if item.position > since or item.call.effect in _MATTERING or _is_log(item)
            if not any(
                name in item.text for name in {name for at, name in edits if item.position < at < passed}
            )
        ]

    @cached_property
    def files_read(self) -> list[Item]:
        return [item for item in self.of(K.FILE) if self._plan.allows(item, Treatment.PATH)]

    @cached_property
    def documents(self) -> list[Item]:
        return [item for item in self.of(K.DOCUMENT, K.QUOTE) if self._plan.allows(item, Treatment.GIST)]

    @cached_property
    def summaries(self) -> list[Item]:
        return self.of(K.SUMMARY)

    @cached_property
    def attachments(self) -> list[Item]:
        return self.of(K.ATTACHMENT)

    @cached_property
    def progress(self) -> list[Item]:
        """What the agent has said lately, less the announcements of calls that have left."""
        said = [
            i
            for i in self.live[-MAX_CANDIDATES:]
            if i.role == "assistant" and i.is_sentence and not i.repeats and i.kind is not K.INTENT
        ]
        messages = [list(own) for _, own in groupby(said, lambda item: item.message)]
        recent = len(messages) - RECENT_ASIDES
        wanted = [own for at, own in enumerate(messages) if at >= recent or not own[0].is_aside]
        return [item for own in reversed(wanted) for item in own]

    @cached_property
    def user_words(self) -> list[Item]:
        first, *later = self._turns or [[]]
        return [
            item
            for turn in [first, *reversed(later)]
            for item in turn
            if item.is_sentence and not item.repeats
        ]

    @cached_property
    def facts(self) -> list[Item]:
        """Decisions, findings, dead ends, values and doubtful rules, by what each adds for its cost."""
        items = [item for item in self.live if item.worth or item.binds]
        # "Pushed." says nothing alone.
        items = [
            item for item in items if item.scope or len(item.topic) > 2 or item.confidence >= LIKELY_RULE
        ]
        values = {item: value for item in items if (value := _value(item)) >= MIN_VALUE}
        return sorted(values, key=lambda item: values[item] / _tokens(item))[::-1]

    @property
    def likely_facts(self) -> list[Item]:
        return [item for item in self.facts if _value(item) >= LIKELY_VALUE]

    @property
    def everything(self) -> list[Item]:
        return [item for item in reversed(self.live) if item.role != "system"]

    def protected(self) -> list[str]:
        """The texts that must stay word for word. An event names any that do not."""
        pins = sorted(self.firm_pins + self.doubtful_pins + self.file_rules, key=lambda item: item.position)
        return [item.text for item in pins] + self._record.classifier.checklist.lines()

    def candidates(self) -> list[Item]:
        """What a later compaction must be able to choose from, whatever the forecast says."""
        lists = (
            self.doubtful_pins,
            self.file_rules,
            self.user_words,
            self.facts,
            self.receipts,
            self.answers,
            self.files_read,
        )
        newest = self.failures[:20] + self.last_check + self.of(K.PLAN)[:1] + self.later_system
        turns = [item for turn in self._turns[-PLAN_LIFE_TURNS:] for item in turn]
        return [*self.firm_pins, *newest, *turns, *(item for own in lists for item in own[:MAX_CANDIDATES])]


def _is_log(failure: Item) -> bool:
    """Whether it is more than a slip of the agent's. What an earlier compaction left of one is short."""
    return failure.noted or failure.text.startswith(CUT) or not failure.is_small


def _news(item: Item) -> float:
    """What is said again and again is seldom news."""
    return 1 / (1 + item.repeats) ** 2


def _certainty(item: Item) -> float:
    """How sure it is that a pin binds. One that the user did not state is never firm."""
    if item.pinned == DECLARED:
        return 2
    if item.kind in (K.QUESTION, K.EXCEPTION):
        return 1
    return item.binds * (1 if item.authority == "user" else FIRM) if item.is_rule else FIRM - 0.01


def _value(item: Item) -> float:
    """The expected harm of forgetting it. An exact value cannot be guessed."""
    rule = item.confidence * item.binds if item.role == "user" else 0
    return (item.worth * (1 + item.is_exact) + STAKES * item.stakes + RULE_STAKES * rule) * _news(item)


def _tokens(item: Item) -> float:
    return FRAME_TOKENS + min(item.tokens, GIST_TOKENS) + sum(other.tokens for other in item.needs) / 2
