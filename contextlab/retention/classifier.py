"""Messages in, classified items out. Each message is read once, however long the conversation grows."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from contextlab.context.harness import harness_spans
from contextlab.context.memo import remembered
from contextlab.context.messages import HARNESS, Kind, Message, Part, as_messages, parts_of
from contextlab.context.tokens import TokenCounter, token_counter
from contextlab.retention import notes
from contextlab.retention.calls import NO_CALL, Call, Effect, arguments_of, describe_call, shell_call
from contextlab.retention.checklist import Checklist
from contextlab.retention.conversation import Conversation
from contextlab.retention.cues import TELLING_OUTPUT
from contextlab.retention.hints import Hints, names_tool
from contextlab.retention.item import (
    DECLARED,
    SMALL_ITEM_CHARS,
    Item,
    ItemKind,
    LongItem,
    RuleScorer,
    is_small_text,
)
from contextlab.retention.outdating import Outdating
from contextlab.retention.outputs import Outputs, kind_of_result
from contextlab.retention.spans import split
from contextlab.retention.statements import can_be_rule, statements, wording_of

_NOISE = re.compile(
    r"\s*(?:<(?:system-reminder|environment_|local-command|command-(?:name|message)|ide_opened|turn_aborted)"
    r"|Caveat: |\[Request interrupted)"
)
_INSTRUCTIONS = re.compile(r"Contents of \S{0,300}(?:CLAUDE|AGENTS|GEMINI)[.\w]{0,10}\.md")
_REMINDER = "<system-reminder>"
_statements = remembered(statements)


def classify(
    messages: Sequence[Message], hints: Hints | None = None, scorer: RuleScorer | None = None
) -> list[Item]:
    """The items of the messages in order, each with its properties and retention class."""
    return Classifier(Hints.of(hints), scorer).add(parts_of(as_messages(messages)))


class Classifier:
    """Reads a conversation as it grows. Items that it has returned change when later ones bear on them."""

    def __init__(
        self,
        hints: Hints | None = None,
        scorer: RuleScorer | None = None,
        counter: TokenCounter | None = None,
    ) -> None:
        self._hints, self._scorer, self._counter = hints or Hints(), scorer, counter or token_counter()
        self.outputs, self.checklist = Outputs(), Checklist()
        self._conversation, self._outdating = Conversation(), Outdating()
        self._calls: dict[str, tuple[Part, Item]] = {}
        self._last_list: list[Item] = []
        self._parts = self._items = 0

    def add(self, parts: Sequence[Part]) -> list[Item]:
        """The items of the next parts."""
        if self._scorer:  # a model is asked about all the sentences at once, and remembers its answers
            said = (part for part in parts if part.kind is Kind.TEXT and part.tool != HARNESS)
            self._scorer([s.words for part in said for s in split(part.text) if can_be_rule(s, part.role)])
        items: list[Item] = []
        for part in parts:
            items += self._declared(part, self._read(part))
            self._parts += 1
        return items

    def _read(self, part: Part) -> list[Item]:
        if part.kind is Kind.CALL:
            call = self._item(part, part.text, ItemKind.CALL)
            call.call = describe_call(part.tool, part.text, self._hints)
            self._calls[part.call_id] = part, call
            self._conversation.agent_acted(call)
            return [call]
        if part.kind is Kind.RESULT:
            return self._result(part)
        if part.kind is not Kind.TEXT:
            kind = ItemKind.THINKING if part.kind is Kind.THINKING else ItemKind.ATTACHMENT
            item = self._item(part, part.text, kind)
            item.tokens = self._counter.part(part)
            return [item]
        if part.role == "assistant" and part.text.startswith(notes.NOTES):
            return [self._noted(part, section) for section in notes.sections(part.text)]
        if part.text.startswith(notes.SUMMARY):
            return [self._item(part, part.text, ItemKind.SUMMARY)]
        return [item for text, added in _by_author(part) for item in self._text(part, text, added)]

    def _text(self, part: Part, text: str, by_harness: bool) -> list[Item]:
        if not by_harness or (part.role == "user" and _INSTRUCTIONS.search(text)):
            return self._sentences(part, text)
        if _NOISE.match(text) or text == notes.NOTICE or text.isspace():
            return [self._item(part, text, ItemKind.NOISE)]
        item = self._item(part, text, ItemKind.DOCUMENT)
        item.heading = notes.heading(item.kind, "the harness")
        return [item]

    def _sentences(self, part: Part, text: str) -> list[Item]:
        first = self._items
        found = _statements(text, part.role, self._scorer, self._counter)
        items = [
            Item(
                one.text, part.role, part.message, self._parts, position, one.kind, one.tokens,
                one.confidence, one.standing, one.worth, one.stakes, one.scope, one.topic, one.cues,
                is_sentence=one.kind is not ItemKind.QUOTE, binds=one.confidence,
            )
            for position, one in enumerate(found, first)
        ]  # fmt: skip
        self._items += len(items)
        for item, one in zip(items, found, strict=True):
            if one.needs:
                item.needs = tuple([items[index] for index in one.needs])
            if one.kind is ItemKind.RULE:
                item.pinned = "a rule"
            elif one.kind is ItemKind.QUOTE:
                item.heading = notes.heading(item.kind, f"by the {part.role}")
        if said := [item for item in items if item.is_sentence]:
            self._conversation.add(said)
            for item in said if part.role != "tool" else ():
                self._outdating.add(item)
        return items or [self._item(part, text, ItemKind.NARRATIVE)]

    def _result(self, part: Part) -> list[Item]:
        call_part, caller = self._calls.get(part.call_id, (None, None))
        call = caller.call if caller else NO_CALL
        text, reminder = _without_reminder(part.text)
        kind = kind_of_result(part, call, is_small_text(text, self._counter.text))
        if call.reads_instructions and text and not part.is_error:
            items = self._sentences(part, text)
            for item in items if "SKILL.md" in call.key else ():  # a skill is loaded for one task
                item.standing = 0
        else:
            items = [self._item(part, piece, kind) for piece in _around_pins(text, self._hints)]
        for item in items:
            item.call, item.heading = call, _heading(kind, call)
        if caller and call_part:
            caller.heading = items[0].heading
            if kind is ItemKind.STEPS:
                if self.checklist.update(arguments_of(call_part.text), text):
                    for old in self._last_list:
                        old.superseded = "a later checklist"
                    self._last_list = [caller, *items]
            elif kind is ItemKind.PLAN:
                self._conversation.go_ahead(items[0])
        self._follow(items)
        if caller and kind is ItemKind.EDIT:
            caller.recoverability = items[0].recoverability
        return [*items, self._item(part, reminder, ItemKind.NOISE)] if reminder else items

    def _noted(self, part: Part, section: notes.Section) -> Item:
        item = self._item(part, section.text, section.kind)
        item.noted, item.heading = (
            True,
            notes.heading(section.kind, section.title) if section.kind in notes.LABELS else "",
        )
        if total := notes.changed_in_all(section):
            self.outputs.changed_before = total
        elif section.kind is ItemKind.STEPS:
            self.checklist.restore(section.lines)
        elif section.kind in (ItemKind.FILE, ItemKind.EDIT):
            effect = Effect.READS if section.kind is ItemKind.FILE else Effect.EDITS
            item.call = Call(effect, item.heading, (section.title,), title=section.title)
        elif section.title:
            item.call = shell_call(section.title)._replace(title=section.title, removes=(), files=())
        if item.call is not NO_CALL:
            self._follow([item])
        return item

    def _follow(self, result: list[Item]) -> None:
        self.outputs.add(result)
        for item in result:
            if item.kind in (ItemKind.FILE, ItemKind.EDIT):
                item.scope = item.call.files
            elif item.kind is ItemKind.OBSERVATION:
                item.scope, item.topic, item.cues = wording_of(item.text.removeprefix(item.heading))
                item.worth = item.stakes = float(not item.cues.isdisjoint(TELLING_OUTPUT))
                self._outdating.add_reading(item)

    def _item(self, part: Part, text: str, kind: ItemKind) -> Item:
        fields = text, part.role, part.message, self._parts, self._items, kind
        if len(text) <= SMALL_ITEM_CHARS:
            item = Item(*fields, self._counter.text(text))
        else:
            item = LongItem(*fields, 0).counted_by(self._counter.text)
        if kind is ItemKind.NOISE:
            item.obsolete = "harness noise"
        self._items += 1
        return item

    def _declared(self, part: Part, items: list[Item]) -> list[Item]:
        hints = self._hints
        if (hints.pin or hints.protected_tools) and part.kind is not Kind.THINKING:
            caller = self._calls.get(part.call_id) if part.kind is Kind.RESULT else None
            protected = caller and names_tool(hints.protected_tools, caller[0].tool)
            for item in items:
                if not item.noted and (protected or hints.pins(item.text)):
                    item.pinned, item.obsolete = DECLARED, ""
        return items


def _heading(kind: ItemKind, call: Call) -> str:
    if kind in (ItemKind.PLAN, ItemKind.STEPS):
        return notes.heading(kind)
    if kind in (ItemKind.FILE, ItemKind.EDIT):
        if len(call.files) == 1:
            return notes.heading(kind, call.files[0])
        return notes.heading(ItemKind.DOCUMENT, call.title)
    return notes.heading(kind, call.title.partition(" ")[0] if call.effect is Effect.ASKS else call.title)


def _by_author(part: Part) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether a harness wrote it."""
    if part.tool == HARNESS or part.text == notes.NOTICE:
        yield part.text, True
        return
    done = 0
    for start, end in harness_spans(part.text) if part.role == "user" else ():
        if before := part.text[done:start]:
            yield before, before.isspace()
        yield part.text[start:end], True
        done = end
    if (rest := part.text[done:]) or not done:
        yield rest, bool(done) and rest.isspace()


def _without_reminder(text: str) -> tuple[str, str]:
    """A result, and the reminder that a harness added to its end."""
    start = text.rfind(_REMINDER) if text[-40:].rstrip().endswith("</system-reminder>") else -1
    return (text[:start], text[start:]) if start > 0 else (text, "")


def _around_pins(text: str, hints: Hints) -> list[str]:
    """A tool result cut so that the lines which match a pin pattern stand alone."""
    if not (hints.pin and text):
        return [text]
    return ["".join(lines) for _, lines in groupby(text.splitlines(keepends=True), hints.pins)]
