"""What a reader is given: a view, a question and two tools. Never the key or the condition's name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from contextlab.context.messages import Message
from contextlab.context.text import fold


@dataclass(frozen=True)
class Question:
    text: str
    answer_type: str
    """The type of value asked for, in a word or two that a model can be told: "port", "path", "choice"."""
    choices: tuple[str, ...] = ()
    unprompted: bool = False
    """Whether it sets the reader to work without saying that there is anything to look up."""

    @property
    def phrases(self) -> list[str]:
        """What the text quotes, folded. The first is the subject."""
        return [fold(phrase) for phrase in re.findall(r'"([^"]+)"', self.text) or [self.text]]


class Tools(Protocol):
    """Each returns text, also when the fetch fails or the task's allowance is spent."""

    def read_file(self, path: str, search: str | None = None, lines: str | None = None) -> str: ...

    def recall(self, pointer: str, search: str | None = None, lines: str | None = None) -> str: ...

    def may_fetch(self, reference: str) -> bool:
        """False, in an unprompted task, for a path or pointer whose label does not name the subject."""


class Reader(Protocol):
    def __call__(self, view: Sequence[Message], question: Question, tools: Tools) -> str:
        """The value asked for, or the text of one choice; "" for no answer. A provider's failure raises."""
