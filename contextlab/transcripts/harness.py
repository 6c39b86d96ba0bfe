"""Telling what a person typed from what the harness put in the same turn."""

import re
from pathlib import Path

import yaml

_MARKS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
_OPENING_TAG = re.compile(rf"<({'|'.join(_MARKS['tags'])})(?: [^<>\n]{{0,300}})?>")
_OPENING_MARK = re.compile("|".join(_MARKS["marks"]))
NOTICES, INSTRUCTIONS, OUTPUTS, LOOP_OUTPUTS, COMMANDS, INTERJECTIONS = (
    tuple(_MARKS[kind])
    for kind in ("notices", "instructions", "outputs", "loop_outputs", "commands", "interjections")
)


def separate(text: str) -> tuple[str, str]:
    """The person's words and the harness's. Text with nothing of the harness in it comes back exact."""
    if text.startswith(NOTICES):
        return "", text
    typed, added, unclosed = [], [], set()
    done = 0
    for tag in _OPENING_TAG.finditer(text):
        # After a backtick, the person is writing about the tag.
        if tag.start() < done or tag[1] in unclosed or text[tag.start() - 1 : tag.start()] == "`":
            continue
        closing = f"</{tag[1]}>"
        end = text.find(closing, tag.end())
        if end < 0:
            unclosed.add(tag[1])
            continue
        typed.append(text[done : tag.start()])
        done = end + len(closing)
        added.append(text[tag.start() : done])
    words = "".join([*typed, text[done:]]).strip()
    if mark := _OPENING_MARK.match(words):
        words = words[mark.end() :].strip()
        added.append(mark[0])
    return (words, "\n".join(added)) if added else (text, "")
