"""Source files, diffs and search results."""

import re
from collections import defaultdict

from contextlab.compactor.excerpts.lines import Ranking, in_turn
from contextlab.retention.spans import LINE_NUMBER

_DEFINITION = re.compile(
    rf"(?:{LINE_NUMBER})?([ \t]{{0,16}})"
    r"(?:(?:export|default|pub(?:\(crate\))?|public|private|protected|static|async|abstract) ){0,4}"
    r"(?:(?:def|class|func|fn|function|interface|struct|enum|trait|impl|type|module) [\w(]"
    r"|(?<=[cde] )[\w<>\[\]]{1,60} \w{1,80}\(|(?:const )?[A-Z][A-Z0-9_]{2,80}(?:: [\w\[\], ]{1,60})? ?= )"
)
_HUNK = re.compile(r"^@@ -\d+(?:,\d+)? \+\d", re.M)
_MATCH = re.compile(r"([^\s:]{1,300}[./][\w-]{1,40}):\d{0,8}")
SAMPLE = 40


def is_source(text: str) -> bool:
    return sum(bool(_DEFINITION.match(row)) for row in text.split("\n", 10 * SAMPLE)[:-1]) >= 2


def rank_source(text: str) -> Ranking:
    """An outline, outermost definitions first; then the file from its top."""
    rows = text.split("\n")
    outline = sorted((len(found[1]), at) for at, row in enumerate(rows) if (found := _DEFINITION.match(row)))
    return Ranking(rows, [at for _, at in outline] + list(range(len(rows))))


def is_diff(text: str) -> bool:
    return bool(_HUNK.search(text, 0, 3000))


def rank_diff(text: str) -> Ranking:
    """Every file's name, then changed lines from each file in turn, then their context."""
    rows = text.split("\n")
    names: list[int] = []
    changes: list[list[int]] = [[]]
    for at, row in enumerate(rows):
        if row.startswith("+++ "):
            names.append(at - 1 if "/dev/null" in row and at else at)
            changes.append([])
        elif row.startswith(("+", "-", "@@", "rename ", "Binary ")) and not row.startswith("--- "):
            changes[-1].append(at)
    return Ranking(rows, names + in_turn(changes) + list(range(len(rows))))


def is_search(text: str) -> bool:
    rows = text.split("\n", SAMPLE)[:SAMPLE]
    return sum(bool(_MATCH.match(row)) for row in rows) > len(rows) * 0.6


def rank_search(text: str) -> Ranking:
    """One match from each file before a second from any."""
    rows = text.split("\n")
    by_file = defaultdict(list)
    for at, row in enumerate(rows):
        by_file[found[1] if (found := _MATCH.match(row)) else ""].append(at)
    return Ranking(rows, in_turn(by_file.values()))
