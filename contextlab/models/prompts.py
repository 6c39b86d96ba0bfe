"""Writing prompts and reading replies, for all the roles that a model can have."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from contextlab.context.text import sentences
from contextlab.context.tokens import TokenCounter

# We count with one tokenizer and the server with another, which on code and logs can need half as many again.
TOKENIZER_MARGIN = 1.5
_NUMBERED = re.compile(r"^[ \t*#\[(-]{0,8}([0-9]{1,4})[ \t*\]):.|-]{1,8}(.*)", re.MULTILINE)


@cache
def load_prompts(module_file: str) -> dict[str, Any]:
    """A module's prompts are in a YAML file of the same name."""
    return dict(yaml.safe_load(Path(module_file).with_suffix(".yaml").read_text(encoding="utf-8")))


def chunks(text: str, size: int, counter: TokenCounter) -> list[str]:
    """The text in pieces of about `size` tokens at most, cut between sentences where it has any."""
    if counter.text(text) <= size:
        return [text]
    pieces: list[list[str]] = [[]]
    room = size
    for sentence in sentences(text):
        step = len(sentence) if counter.text(sentence) <= size else max(size // 2, 1)
        for start in range(0, len(sentence), step):
            tokens = counter.text(bit := sentence[start : start + step])
            if tokens > room and pieces[-1]:
                pieces.append([])
                room = size
            pieces[-1].append(bit)
            room -= tokens
    return ["".join(piece) for piece in pieces]


def numbered(texts: Iterable[str]) -> str:
    return "\n".join(f"{number}. {' '.join(text.split())}" for number, text in enumerate(texts, 1))


def labelled_lines(reply: str, labels: Iterable[str], count: int) -> list[tuple[str, str]]:
    """From lines like `2: label | more`, each number's label and what follows it; [] unless all are there."""
    label = re.compile(rf"\W{{0,4}}({'|'.join(labels)})\b(.*)", re.IGNORECASE)
    found = {
        int(number): (match[1].lower(), match[2])
        for number, line in _NUMBERED.findall(reply)
        if (match := label.match(line))
    }
    wanted = range(1, count + 1)
    return [found[number] for number in wanted] if found.keys() >= set(wanted) else []
