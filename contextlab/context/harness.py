"""Telling what a person typed from what the harness put in the same turn."""

import re
from pathlib import Path

import yaml

_MARKS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
_OPENING_TAG = re.compile(rf"(?<!`)<({'|'.join(_MARKS['tags'])})(?: [^<>\n]{{0,300}})?>")
_OPENING_MARK = re.compile(rf"\s*({'|'.join(_MARKS['marks'])})")
NOTICES = tuple(_MARKS["notices"])
INSTRUCTIONS = tuple(_MARKS["instructions"])
OUTPUTS = tuple(_MARKS["outputs"])
LOOP_OUTPUTS = tuple(_MARKS["loop_outputs"])
COMMANDS = tuple(_MARKS["commands"])
INTERJECTIONS = tuple(_MARKS["interjections"])


def harness_spans(text: str) -> list[tuple[int, int]]:
    """Where the harness's text starts and ends in a user turn. The spans are in order and do not overlap."""
    if text.lstrip().startswith(NOTICES):
        return [(0, len(text))]
    spans, unclosed = [], set()
    done = 0
    for tag in _OPENING_TAG.finditer(text):
        if tag.start() < done or tag[1] in unclosed:
            continue
        closing = f"</{tag[1]}>"
        end = text.find(closing, tag.end())
        if end < 0:
            unclosed.add(tag[1])
        else:
            done = end + len(closing)
            spans.append((tag.start(), done))
    for start, end in _between(spans, len(text)):
        if mark := _OPENING_MARK.match(text, start, end):
            return sorted([*spans, mark.span(1)])
        if text[start:end].strip():
            break
    return spans


def separate(text: str) -> tuple[str, str]:
    """The person's words and the harness's. Text with nothing of the harness in it comes back exact."""
    if not (spans := harness_spans(text)):
        return text, ""
    words = "".join(text[start:end] for start, end in _between(spans, len(text)))
    return words.strip(), "\n".join(text[start:end] for start, end in spans)


def _between(spans: list[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    edges = [0, *(edge for span in spans for edge in span), length]
    return list(zip(edges[::2], edges[1::2], strict=True))
