"""Cutting a turn into sentences and quoted blocks."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from contextlab.context.text import LIST_MARK, sentences

GAP = "… "
MAX_SENTENCE_CHARS = 2000
MIN_PASTED_LINES = 4
MAX_OWN_QUOTE_LINES = 30
LINE_NUMBER = r" {0,6}\d{1,6}(?:→|\t|\| )"
_FENCE = re.compile(rf"(?:{LINE_NUMBER})?[ \t]{{0,12}}(?:```|~~~)(?!.*```)(\w*)")
_MACHINE = re.compile(
    r"""\s{0,80}(?:\[?\d{2,4}[-:/]\d\d | at\ \S+[(:.\ ] | File\ " | \x1b | [{}\[\]<$] | "[\w-]+": | [=_]{4}
      | E\ {3} | (?:DEBUG|INFO|WARN|WARNING|ERROR|FAILED|PASSED|Traceback)\b | [\w./-]{1,200}:(?:\d|:\w) )""",
    re.VERBOSE,
)
_PREFIX = re.compile(rf"(?:{GAP})?(?:{LINE_NUMBER})?\s*")


class Span(NamedTuple):
    text: str
    """With its white space: the spans of a text join to the text."""
    words: str
    """Without white space, gap mark and line number."""
    quoted: bool = False
    lead_in: int | None = None
    """The index of the line that introduces this list entry or block."""


def split(text: str) -> list[Span]:
    spans: list[Span] = []
    lead_in, in_entry = None, False
    for piece, quoted in _pieces(text):
        words = bare(piece)
        if spans and not (words and spans[-1].words):
            spans[-1] = spans[-1]._replace(text=spans[-1].text + piece, words=spans[-1].words or words)
            continue
        starts_line = not spans or "\n" in spans[-1].text[len(spans[-1].text.rstrip()) :]
        in_entry = quoted or bool(LIST_MARK.match(words)) or (in_entry and not starts_line)
        if not in_entry:
            lead_in = None
        spans.append(Span(piece, words, quoted or len(words) > MAX_SENTENCE_CHARS, lead_in))
        if not in_entry and (words.rstrip("*").endswith((":", "：")) or words.startswith("#")):
            lead_in = len(spans) - 1
    return spans


def bare(piece: str) -> str:
    return (piece if piece[:1].isalpha() else _PREFIX.sub("", piece, count=1)).strip()


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    if text.startswith('{"') and text.rstrip().endswith("}"):
        yield text, True
        return
    if "\n" not in text:
        yield from ((sentence, False) for sentence in sentences(text))
        return
    for quoted, lines in groupby(_marked_lines(text), lambda marked: marked[1]):
        block = "".join(line for line, _ in lines)
        if quoted:
            yield block, True
        else:
            yield from ((sentence, False) for sentence in _unwrapped(block))


def _marked_lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is fenced code or part of a run of pasted output."""
    lines = text.splitlines(keepends=True)
    fences = [(at, found[1]) for at, line in enumerate(lines) if (found := _FENCE.match(line))]
    fenced: set[int] = set()
    for (start, language), (end, _) in zip(fences[::2], fences[1::2], strict=False):
        if language not in ("md", "markdown"):
            fenced.update(range(start, end + 1))
    quotes = [at for at, line in enumerate(lines) if line.count('"""') == 1]
    for start, end in zip(quotes[::2], quotes[1::2], strict=False):
        if end - start > MAX_OWN_QUOTE_LINES:  # a short one may well be the user's own rules
            fenced.update(range(start + 1, end + 1))
    for machine, group in groupby(enumerate(lines), lambda line: bool(_MACHINE.match(line[1]))):
        run = list(group)
        pasted = machine and len(run) >= MIN_PASTED_LINES
        yield from ((line, pasted or at in fenced) for at, line in run)


def _unwrapped(text: str) -> Iterator[str]:
    """Sentences, with those that a hard line break cut in two put together again."""
    held = ""
    for piece in sentences(text):
        end = held.rstrip()
        wrapped = 40 < len(end) < 600 and end[-1] not in ".!?:。" and held[len(end) :].count("\n") == 1
        if held and not (wrapped and bare(piece)[:1].islower()):
            yield held
            held = ""
        held += piece
    if held:
        yield held
