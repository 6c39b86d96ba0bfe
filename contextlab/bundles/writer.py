"""Seeded text from templates, in which `{slot}` draws from a list and `{this|that}` draws in place."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, partial
from random import Random
from typing import TypeVar

from contextlab.bundles.phrasings import DATA
from contextlab.context.errors import ContextLabError
from contextlab.context.text import fold
from contextlab.readers.spans import mentions

T = TypeVar("T")
Slots = Mapping[str, str]
NO_SLOTS: Slots = {}
_SLOT = re.compile(r"\{([\w-]+|[^{}|]*(?:\|[^{}|]*)+)\}")
CHARACTERS_PER_TOKEN = 3.1
SUBJECTS_FOR_EACH_IN_FILLER = 4
MAX_DRAWS = 500
FIRST_WORDS, SECOND_WORDS = map(str.split, (DATA / "names.txt").read_text().splitlines())
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
QUEUES = ("OPS", "ENG", "REQ", "CHG")


def _name(index: int) -> str:
    index, number = divmod(index, 90)
    first, second = divmod(index, len(SECOND_WORDS))
    return f"{FIRST_WORDS[first]}-{SECOND_WORDS[second]}-{10 + number}"


def _code(index: int) -> str:
    letters = "".join(CODE_LETTERS[index >> shift & 31] for shift in range(0, 40, 5))
    return f"{letters[:4]}-{letters[4:]}"


# Each type has a count and a spelling for each index, so that items and filler can take disjoint halves.
# The ranges do not overlap each other, the years, or the small numbers that filler is full of.
VALUE_TYPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "number": (7000, lambda index: str(3000 + index)),
    "port": (40_000, lambda index: str(20_000 + index)),
    "ticket": (400_000, lambda index: f"{QUEUES[index // 100_000]}-{100_000 + index}"),
    "version": (18_000, lambda index: f"{1 + index // 2000}.{index // 50 % 40}.{index % 50}"),
    "date": (3600, lambda index: str(date(2021, 1, 1) + timedelta(index))),
    "commit": (6 << 28, lambda index: f"{(10 << 28) + index:x}"[::-1]),
    "code": (1 << 40, _code),
    "name": (len(FIRST_WORDS) * len(SECOND_WORDS) * 90, _name),
}


class Writer:
    """Items and filler draw subjects and values from disjoint sets, so evidence never occurs by accident."""

    def __init__(self, seed: str, words: Mapping[str, list[str]], host_text: str = "") -> None:
        # random() is the only method whose sequence Python promises to keep from version to version.
        self.random = Random(seed).random
        self._words, self._host_text = words, host_text
        self._half = self.below(2)
        self._taken: set[str] = set()
        subjects = self.shuffled([f"{one} {two}" for one in words["component"] for two in words["work"]])
        spare = len(subjects) // SUBJECTS_FOR_EACH_IN_FILLER
        self.filler_subjects = [spellings(subject) for subject in subjects[:spare]]
        self._subjects = subjects[spare:]
        self._folded_host = fold(host_text)
        self._draws: dict[str, Callable[[], str]] = {
            "n": lambda: str(2 + int(self.random() * 998)),
            "few": lambda: str(2 + int(self.random() * 8)),
            "nn": lambda: str(10 + int(self.random() * 50)),
            **{kind: partial(self._value, kind, 1 - self._half) for kind in VALUE_TYPES},
            **{form: partial(self._filler_subject, form) for form in self.filler_subjects[0]},
        }

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self.random())

    def subject(self) -> Slots:
        """The spellings of a subject that belongs to one item alone."""
        while self._subjects:
            subject = self._subjects.pop()
            if fold(subject) not in self._folded_host:
                return spellings(subject)
        raise ContextLabError("the recipe has more items than its domain has subjects. Lower a `count`.")

    def value(self, kind: str) -> str:
        """A value that belongs to one item alone."""
        for _ in range(MAX_DRAWS):
            value = self._value(kind, self._half)
            if value not in self._taken and not mentions(self._host_text, value):
                self._taken.add(value)
                return value
        raise ContextLabError(f"the host transcript holds nearly every {kind} that could be planted in it.")

    def say(self, slot: str, slots: Slots = NO_SLOTS) -> str:
        return self.fill(self.pick(self._words[slot]), slots)

    def fill(self, template: str, slots: Slots = NO_SLOTS) -> str:
        text, rest = _parse(template)
        for slot, options, after in rest:
            if options:
                text += self.pick(options) + after
            elif slot in slots:
                text += slots[slot] + after
            elif slot in self._draws:
                text += self._draws[slot]() + after
            else:
                text += self.say(slot, slots) + after
        return text

    def several(self, slot: str, most: int) -> list[str]:
        """None to `most` texts, no two from the same template."""
        options = self._words[slot]
        return [
            self.fill(one) for one in dict.fromkeys(self.pick(options) for _ in range(self.below(most + 1)))
        ]

    def lines(self, slot: str, tokens: int) -> list[str]:
        """About `tokens` of output. One template may write several lines."""
        lines, room = [], tokens * CHARACTERS_PER_TOKEN
        while room > 0:
            lines.append(self.say(slot))
            room -= len(lines[-1]) + 1
        return lines

    def _value(self, kind: str, half: int) -> str:
        count, spell = VALUE_TYPES[kind]
        return spell(int(self.random() * count) & ~1 | half)

    def _filler_subject(self, form: str) -> str:
        return self.pick(self.filler_subjects)[form]


def spellings(subject: str) -> dict[str, str]:
    snake = subject.lower().replace(" ", "_")
    return {"subject": subject, "slug": snake.replace("_", "-"), "snake": snake, "SNAKE": snake.upper()}


@cache
def _parse(template: str) -> tuple[str, list[tuple[str, list[str], str]]]:
    """The text before the first slot; then for each slot its name, its options, and the text after it."""
    first, *rest = _SLOT.split(template)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    return first, [(slot, slot.split("|") if "|" in slot else [], after) for slot, after in pairs]
