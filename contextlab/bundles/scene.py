"""What a kind's constructor returns, and what it writes with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from contextlab.bundles.bundle import Category
from contextlab.bundles.talk import Step, Talk
from contextlab.context.messages import Message
from contextlab.context.text import sentences
from contextlab.readers.protocol import Question
from contextlab.retention.item import RetentionClass

CHOICES = 4
SHARED_SLOTS = ("thing", "act", "unit", "setting")


@dataclass(eq=False)
class Fact:
    """A planted item before it has a place. See `PlantedItem`."""

    category: Category
    retention_class: RetentionClass
    text: str
    evidence: tuple[str, ...]
    values: tuple[str, ...]
    subject: str
    role: str
    path: str = ""
    successor: "Fact | None" = None
    wording_is_colour: bool = False


@dataclass(eq=False)
class Beat:
    """Messages that stay together."""

    messages: list[Message]
    facts: list[Fact] = field(default_factory=list)
    files: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Ask:
    fact: Fact
    skill: str
    question: Question
    answer: str


@dataclass(frozen=True)
class Scene:
    beats: Sequence[Beat]
    """In order, with other work between them. The items count from the last."""
    ask: Ask | None = None
    files_when_due: Mapping[str, str | None] = field(default_factory=dict)


class Draft:
    """One scene in the writing: a form of its kind, a subject and a value of its own."""

    def __init__(self, talk: Talk, kind: str, tokens: int, opening: bool, turn: int) -> None:
        """Only an `opening` scene may speak in a system turn. `turn` rotates the right choice."""
        self.talk, self.writer, self.tokens = talk, talk.writer, tokens
        self._opening, self._turn = opening, turn
        self.form: Mapping[str, Any] = self.writer.pick(talk.phrasings.forms[kind])
        self.slots = {**self.writer.subject(), **{slot: self.writer.say(slot) for slot in SHARED_SLOTS}}
        self.value = self.slots["value"] = self.new_value()

    def another(self, kind: str) -> "Draft":
        return Draft(self.talk, kind, self.tokens, self._opening, self._turn)

    def new_value(self) -> str:
        return self.writer.value(self.form.get("type", "name"))

    def write(self, part: str, **slots: str) -> str:
        """From a part of the form that is a list of templates."""
        return self.writer.fill(self.writer.pick(self.form[part]), self.slots | slots)

    def state(
        self, part: str, category: Category, retention_class: RetentionClass, **slots: str
    ) -> tuple[Beat, Fact]:
        """From a part of the form that lists templates by role."""
        role, text = self._statement(part, slots)
        value = slots.get("value", self.value)
        evidence = tuple(sentence.strip() for sentence in sentences(text) if value in sentence)
        fact = Fact(category, retention_class, text, evidence, (value,), self.slots["subject"], role)
        return Beat(self._messages(role, text), [fact]), fact

    def mention(self, part: str, **slots: str) -> Beat:
        """The same, for a statement that is no item."""
        return Beat(self._messages(*self._statement(part, slots)))

    def tool_fact(self, category: Category, retention_class: RetentionClass, step: Step, line: str) -> Fact:
        """A whole tool result, with the evidence on one of its lines."""
        subject = self.slots["subject"]
        return Fact(category, retention_class, step.output, (line.strip(),), (self.value,), subject, "tool")

    def ask(self, fact: Fact, skill: str, wrong: Sequence[str] = (), answer: str = "") -> Ask:
        """With `wrong` answers, a choice among them and the right one."""
        answer = answer or fact.values[0]
        if not wrong:
            return Ask(
                fact,
                skill,
                Question(self.write("ask"), self.form.get("asks-for") or self.form["type"]),
                answer,
            )
        choices = self.writer.shuffled(wrong)
        choices.insert(self._turn % (len(wrong) + 1), answer)
        return Ask(fact, skill, Question(self.write("ask"), "choice", tuple(choices)), answer)

    def wrong_values(self, count: int = CHOICES - 1) -> list[str]:
        return [self.new_value() for _ in range(count)]

    def _statement(self, part: str, slots: Mapping[str, str]) -> tuple[str, str]:
        options = [
            (role, template)
            for role, templates in self.form[part].items()
            if role != "system" or self._opening
            for template in templates
        ]
        role, template = self.writer.pick(options)
        return role, self.writer.fill(template, {**self.slots, **slots})

    def _messages(self, role: str, text: str) -> list[Message]:
        return self.talk.statement(role, text, self.slots, self.form.get("step", "status"))
