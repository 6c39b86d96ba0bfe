"""What a reader is given: a view, a question and two tools. Never the key or the condition's name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from contextlab.context.messages import Message


@dataclass(frozen=True)
class Question:
    text: str
    answer_type: str
    """The type of value asked for, in a word or two that a model can be told: "port", "path", "choice"."""
    choices: tuple[str, ...] = ()


class Tools(Protocol):
    """Each returns text, also when the fetch fails or the task's allowance is spent."""

    def read_file(self, path: str, search: str | None = None, lines: str | None = None) -> str: ...

    def recall(self, pointer: str, search: str | None = None, lines: str | None = None) -> str: ...


class Reader(Protocol):
    def __call__(self, view: Sequence[Message], question: Question, tools: Tools) -> str:
        """The value asked for, or the text of one choice; "" for no answer. A provider's failure raises."""
