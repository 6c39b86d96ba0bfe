"""Items and tasks before they have a place in the transcript, and what a kind writes them with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from contextlab.bundles.bundle import Category
from contextlab.bundles.turns import ToolUse, Turns
from contextlab.context.messages import Message
from contextlab.context.text import sentences
from contextlab.context.tokens import count_tokens
from contextlab.readers.protocol import Question
from contextlab.retention.item import RetentionClass

WRONG_CHOICES = 3
SHARED_SLOTS = ("thing", "act", "unit", "setting")
UNPROMPTED_SKILLS = ("obey", "respect", "avoid")


@dataclass(eq=False)
class DraftItem:
    """The fields are `PlantedItem`'s."""

    category: Category
    retention_class: RetentionClass
    text: str
    evidence: tuple[str, ...]
    values: tuple[str, ...]
    subject: str
    role: str
    path: str = ""
    successor: "DraftItem | None" = None
    wording_matters: bool = True


@dataclass(frozen=True)
class DraftTask:
    item: DraftItem
    skill: str
    question: Question
    answer: str


@dataclass(eq=False)
class Block:
    """Messages that stay together, the items in them, and the files that they read."""

    messages: list[Message]
    items: list[DraftItem] = field(default_factory=list)
    files: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def tokens(self) -> int:
        return count_tokens(self.messages)


@dataclass(frozen=True)
class Draft:
    """All that one entry of a recipe plants at a time."""

    blocks: Sequence[Block]
    """In order, with other work between them. The items are scored from the last block's round."""
    task: DraftTask | None = None
    files_when_due: Mapping[str, str | None] = field(default_factory=dict)


class ItemWriter:
    """Writes one draft, from one form of its kind and a subject and value of its own."""

    def __init__(self, turns: Turns, kind: str, tokens: int, opening: bool, answer_place: int) -> None:
        """Only an `opening` draft may speak in a system turn. `answer_place` rotates the right choice."""
        self.turns, self.writer, self.tokens = turns, turns.writer, tokens
        self._opening, self._answer_place = opening, answer_place
        self.form: Mapping[str, Any] = self.writer.pick(turns.phrasings.forms[kind])
        self.slots = {**self.writer.subject(), **{slot: self.writer.say(slot) for slot in SHARED_SLOTS}}
        self.value = self.slots["value"] = self.new_value()

    def another(self, kind: str) -> "ItemWriter":
        return ItemWriter(self.turns, kind, self.tokens, self._opening, self._answer_place)

    def new_value(self) -> str:
        return self.writer.value(self.form.get("type", "name"))

    def wrong_values(self) -> list[str]:
        return [self.new_value() for _ in range(WRONG_CHOICES)]

    def write(self, part: str) -> str:
        """From a part of the form that is a list of templates."""
        return self.writer.fill(self.writer.pick(self.form[part]), self.slots)

    def plant(
        self, part: str, category: Category, retention_class: RetentionClass, **slots: str
    ) -> tuple[Block, DraftItem]:
        """From a part of the form that lists templates by role."""
        role, text, block = self._statement(part, slots)
        value = slots.get("value", self.value)
        evidence = tuple(sentence.strip() for sentence in sentences(text) if value in sentence)
        item = DraftItem(category, retention_class, text, evidence, (value,), self.slots["subject"], role)
        block.items.append(item)
        return block, item

    def mention(self, part: str, **slots: str) -> Block:
        """The same, for a statement that is no item."""
        return self._statement(part, slots)[-1]

    def plant_line(
        self, category: Category, retention_class: RetentionClass, use: ToolUse, line: str
    ) -> tuple[Block, DraftItem]:
        """A whole tool result, with the evidence on one of its lines."""
        evidence, subject = (line.strip(),), self.slots["subject"]
        item = DraftItem(category, retention_class, use.output, evidence, (self.value,), subject, "tool")
        return Block(self.turns.request([[use]], self.slots), [item]), item

    def ask(self, item: DraftItem, skill: str, wrong: Sequence[str] = ()) -> DraftTask:
        """The answer is the item's last value. With `wrong` ones, the task is a choice among them and it."""
        answer, choices = item.values[-1], self.writer.shuffled(wrong)
        if wrong:
            choices.insert(self._answer_place % (len(wrong) + 1), answer)
        answer_type = "choice" if wrong else self.form.get("asks-for") or self.form["type"]
        question = Question(self.write("ask"), answer_type, tuple(choices), skill in UNPROMPTED_SKILLS)
        return DraftTask(item, skill, question, answer)

    def _statement(self, part: str, slots: Mapping[str, str]) -> tuple[str, str, Block]:
        options = [
            (role, template)
            for role, templates in self.form[part].items()
            if role != "system" or self._opening
            for template in templates
        ]
        role, template = self.writer.pick(options)
        text = self.writer.fill(template, {**self.slots, **slots})
        messages = self.turns.statement(role, text, self.slots, self.form.get("step", "status"))
        return role, text, Block(messages)
