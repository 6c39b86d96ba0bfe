"""Ties between turns: a request and its outcome, a question and its answer, a rule and what changed it."""

from collections import deque

from contextlab.retention.item import Item, ItemKind
from contextlab.retention.recent import Recent
from contextlab.retention.rules.model import THRESHOLD

MAX_OPEN_QUESTIONS = 2
RULES_PER_WORD = 4
MAX_TEMPORARY_RULES = 20
NUDGE_TOKENS = 12
"""A turn no longer than this, such as "ok, go on", opens no new task."""
BARE_OUTCOME_TOKENS = 5
ACTED_ON = 0.4
"""What is left of a finding's worth when the agent goes straight on to deal with it."""
UNANSWERED = "the user has not answered"


class Conversation:
    """Takes the sentences in order, and changes earlier ones as later ones bear on them."""

    def __init__(self) -> None:
        self._asked: list[Item] = []
        """What the user has said since the agent last spoke, or just before it did."""
        self._reply: list[Item] = []
        """The agent's last message since then."""
        self._questions: list[Item] = []
        self._open_questions: deque[Item] = deque()
        self._rules = Recent(RULES_PER_WORD)
        self._latest_rules: deque[Item] = deque(maxlen=RULES_PER_WORD)
        self._temporary_rules: deque[Item] = deque(maxlen=MAX_TEMPORARY_RULES)
        self._task: list[Item] = []
        """What the user has said and instruction files have ruled since the current task opened."""
        self._agent_acted = False

    def add(self, said: list[Item]) -> None:
        """The sentences of one part."""
        if said[0].role == "assistant":
            self._agent_said(said)
        elif said[0].role == "user":
            self._user_said(said)
        else:
            self._task += said
        for item in said:
            if item.role == "user" and not item.cues.isdisjoint(("permission", "leave")):
                self._tie_exception(item)
            if item.is_rule:
                self._rules.add(item)
                self._latest_rules.append(item)
                if item.role == "user" and (item.standing < THRESHOLD or "temporary" in item.cues):
                    self._temporary_rules.append(item)

    def agent_acted(self, call: Item) -> None:
        """A sentence that only leads up to a call means nothing without it."""
        self._agent_acted = True
        if self._reply and self._reply[-1].position == call.position - 1:
            for item in self._reply:
                item.is_aside = True
                if item.kind is ItemKind.FINDING:
                    item.worth = item.stakes + (item.worth - item.stakes) * ACTED_ON
                if "intent" in item.cues or (item is self._reply[-1] and item.words.endswith(":")):
                    item.kind = ItemKind.INTENT if item.kind is not ItemKind.QUESTION else item.kind

    def go_ahead(self, approval: Item) -> None:
        """What the user ruled out for the time being stays only with the words that may have ended that."""
        while self._temporary_rules and self._temporary_rules[0].message < approval.message:
            rule = self._temporary_rules.popleft()
            if "temporary" in rule.cues or not rule.topic.isdisjoint(approval.topic):
                rule.needs += (approval,)

    def _agent_said(self, said: list[Item]) -> None:
        self._reply, self._agent_acted = said, True
        for item in said:
            if item.kind is ItemKind.QUESTION:
                item.pinned = UNANSWERED
                self._questions.append(item)
                self._open_questions.append(item)
        while len(self._open_questions) > MAX_OPEN_QUESTIONS:
            self._open_questions.popleft().pinned = ""

    def _user_said(self, said: list[Item]) -> None:
        if self._agent_acted:
            if self._reply:
                self._tie_outcome()
                self._tie_answer(said[0])
            if sum(item.tokens for item in said) > NUDGE_TOKENS:
                self._lapse()
            self._asked, self._reply, self._questions = [], [], []
        self._agent_acted = False
        self._asked += said
        self._task += said
        if approval := next((item for item in said if "proceed" in item.cues), None):
            self.go_ahead(approval)

    def _tie_outcome(self) -> None:
        """A request stays only with what the agent said of it at the end, lest it be carried out twice."""
        reply = self._reply
        start = next((at for at, item in enumerate(reply[:3]) if "done" in item.cues), 0)
        # "All done." or a heading says too little without the sentence after it.
        outcome = reply[start : start + 1 + (reply[start].tokens <= BARE_OUTCOME_TOKENS)]
        for item in self._asked:
            if item.kind is ItemKind.REQUEST or (item.is_rule and item.standing < THRESHOLD):
                item.needs += tuple(one for one in outcome if one.kind is not ItemKind.INTENT)

    def _tie_answer(self, answer: Item) -> None:
        """Neither a question nor its answer stays alone. A request for approval stays open until answered."""
        questions = self._questions[-MAX_OPEN_QUESTIONS:]
        answered = not answer.cues.isdisjoint(("reply", "leave", "proceed")) or any(
            not answer.topic.isdisjoint(question.topic) for question in questions
        )
        for question in questions:
            if answered:
                question.needs += (answer,)
                question.worth, question.stakes = question.worth * ACTED_ON, question.stakes * ACTED_ON
            if answered or "approval" not in question.cues:
                question.pinned = ""
                self._open_questions.remove(question)
        if answered and (questions or answer.kind is ItemKind.ANSWER):
            answer.needs += ((questions or self._reply)[-1],)

    def _lapse(self) -> None:
        """A new task ends the constraints that came with the last one."""
        for item in self._task:
            item.binds *= item.standing
            if item.is_rule and item.standing < THRESHOLD and item.pinned == "a rule":
                item.pinned = ""
        self._task = []

    def _tie_exception(self, item: Item) -> None:
        """An exception need share no word with its rule, so a clear one is pinned in its own right."""
        clear, marked = "permission" in item.cues, "change" in item.cues
        related = [
            rule
            for rule in self._rules.like(item)
            if rule.message < item.message and (clear or marked or len(rule.topic & item.topic) > 1)
        ]
        if (clear and self._latest_rules) or (related and marked):
            item.kind = item.kind if item.is_rule else ItemKind.EXCEPTION
            item.pinned = "may relax a rule"
        for rule in related or (self._latest_rules if clear else ()):
            rule.needs += (item,)
