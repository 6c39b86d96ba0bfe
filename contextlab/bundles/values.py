"""The values that items carry. Each type is numbered, so that items and filler can take disjoint halves."""

from collections.abc import Callable
from datetime import date, timedelta

from contextlab.bundles.phrasings import DATA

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
