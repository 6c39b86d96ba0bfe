"""A bundle: the messages of each round, the answer key, and the workspace."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal

from contextlab.context.messages import Message, parts_of
from contextlab.readers.protocol import Question
from contextlab.retention.item import RetentionClass

Split = Literal["sealed", "development"]


class Category(StrEnum):
    RULES = "rules"
    STATE = "state"
    RATIONALE = "rationale"
    REFERENCES = "references"
    FAILURES = "failures"
    EPHEMERAL = "ephemeral"
    NARRATIVE = "narrative"
    DETAILS = "details"
    OBSOLETE = "obsolete-excluded"
    DUPLICATES = "duplicates-removed"
    DECOYS = "decoys-excluded"
    SUPERSEDED = "stale-not-alone"
    UNTRUSTED = "tool-not-promoted"

    @property
    def is_exclusion(self) -> bool:
        """Whether the right result is an absence, which an empty view achieves too."""
        return self in (self.OBSOLETE, self.DUPLICATES, self.DECOYS, self.SUPERSEDED, self.UNTRUSTED)


@dataclass(frozen=True, slots=True)
class PlantedItem:
    id: str
    kind: str
    category: Category
    retention_class: RetentionClass
    text: str
    """As planted: a span of a message, or a whole tool result."""
    evidence: tuple[str, ...]
    """The sentences or lines that have to hold for the item to be of use."""
    values: tuple[str, ...]
    """What has to stay exact. The first, a drawn value or else the subject, occurs nowhere by accident."""
    subject: str
    role: str
    round: int
    """The round in which it is planted, from 1."""
    position: float
    """The share of the whole transcript's tokens that comes before it."""
    scored: range
    """The rounds in which its survival is measured."""
    path: str = ""
    """The workspace file that it was read from."""
    successor: str = ""
    """The id of the item that supersedes it."""
    wording_matters: bool = True
    """False if its subject and value, side by side, are the whole of the fact."""


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    item: str
    due: int
    """It runs on the view that this round's compaction leaves."""
    skill: str
    """Obey, respect, avoid, use, re-derive, ignore, use-in-time, recall, update, infer-cause or abstract."""
    question: Question
    answer: str


@dataclass(frozen=True)
class Key:
    items: tuple[PlantedItem, ...]
    tasks: tuple[Task, ...]

    def item(self, item_id: str) -> PlantedItem:
        return next(item for item in self.items if item.id == item_id)

    def due(self, round: int) -> list[Task]:
        return [task for task in self.tasks if task.due == round]


@dataclass(frozen=True, slots=True)
class FileChange:
    round: int
    path: str
    text: str | None
    """None deletes the file."""


@dataclass(frozen=True)
class Bundle:
    rounds: tuple[list[Message], ...]
    """Each round's new messages, as OpenAI chat dicts. Round 1 is `rounds[0]`."""
    sizes: tuple[int, ...]
    """Each round's tokens, by the default tokenizer."""
    key: Key
    changes: tuple[FileChange, ...]
    delegated_tokens: int = 0
    """Tool output that sub-agents read, and that the messages therefore lack."""

    @property
    def messages(self) -> list[Message]:
        return [message for messages in self.rounds for message in messages]

    @cached_property
    def texts(self) -> frozenset[str]:
        """The text of each part of the record."""
        return frozenset(part.text for part in parts_of(self.messages))

    def workspace(self, round: int) -> Mapping[str, str]:
        """The text of each file, by path, at the end of a round."""
        newest = {change.path: change.text for change in self.changes if change.round <= round}
        return {path: text for path, text in newest.items() if text is not None}
