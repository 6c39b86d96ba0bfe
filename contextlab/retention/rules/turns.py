"""What the model sees of a turn: "Add a test" is a rule in a list of rules, and a request in chat."""

import math
import re
from collections.abc import Iterator, Sequence

Reading = tuple[float, float, float]
"""Log odds from a sentence's words alone: that it is a rule as a document would state one, that it outlasts
its task, and that one of its clauses is a rule as people type them."""

MAX_SENTENCES = 30
_HEADING = re.compile(r"#{1,6} ")
_ENTRY = re.compile(r"(?:[-*+•|]|\d{1,3}[.)])\s")
_CODE = re.compile(r"[^\w\s,.'’?!，。、]|[a-z][A-Z]|_")


def in_turn(sentences: Sequence[str], readings: Sequence[Reading], role: str) -> Iterator[tuple[float, ...]]:
    """A row of features for each sentence."""
    if not sentences:
        return
    count, text = len(sentences), " ".join(sentences)
    sections = {}
    for group in filter(None, _sections(sentences)):
        means = [sum(readings[at][side] for at in group) / len(group) for side in (0, 1)]
        sections.update(dict.fromkeys(group, means))
    tidy = sum(at in sections or _is_tidy(sentence) for at, sentence in enumerate(sentences)) / count
    turn_lasting = sum(reading[1] for reading in readings) / count
    size, code = math.log(min(count, MAX_SENTENCES)), min(1, 5 * len(_CODE.findall(text)) / (len(text) + 1))
    for at, (written, lasting, typed) in enumerate(readings):
        listed, (section_written, section_lasting) = at in sections, sections.get(at, (0, 0))
        talk = not listed
        yield (
            1, written, lasting, typed, turn_lasting, role != "user", sentences[at].endswith(("?", "？")),
            tidy, tidy * written, tidy * typed, tidy * turn_lasting,
            listed, listed * written, listed * typed, section_written, section_lasting,
            talk * size, talk * code, talk * tidy * size, talk * tidy * code,
        )  # fmt: skip


def _is_tidy(sentence: str) -> bool:
    return sentence.endswith((".", "。")) and not sentence[0].islower()


def _sections(sentences: Sequence[str]) -> Iterator[list[int]]:
    """The list entries before the first heading, and then each section with its headings."""
    group: list[int] = []
    in_section = after_heading = False
    for at, sentence in enumerate(sentences):
        is_heading = bool(_HEADING.match(sentence))
        if is_heading and not after_heading:
            yield group
            group, in_section = [], True
        if in_section or _ENTRY.match(sentence):
            group.append(at)
        after_heading = is_heading
    yield group
