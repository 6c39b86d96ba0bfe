"""A failing log: the failures, where they happened, and what the run said of them."""

import heapq
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from contextlab.compactor.excerpts.lines import MAX_ROW_CHARS, Ranking, template
from contextlab.retention.alarms import CERTAIN, LIKELY, alarms

_LOCATION = re.compile(r"""\.(?<=\w\.)[A-Za-z]{1,5}(?::\d|\(\d|", line \d|:\[\d)""")
_DETAIL = re.compile(
    r"[-+>] |\d+\) |(?:Expected|Received|Actual|left|right|expected|actual|got|want|Caused by)\b"
)
_CAUSE = re.compile(r"(?:rror|xception|Warning|panic|atal)(?:\[\w+\]| [A-Z]+\d+)?: \S|Segmentation|panicked")
_TEST_NAME = re.compile(r"(?:\W{0,4}FAIL(?:ED)?\W{1,3}\w|_{3,200} |● )")
_WORD = re.compile(r"[A-Za-z_]{3,}")
FEW_LOCATIONS = 8
STEP_FAILED = "##[error]"
ROWS_AFTER = 10
ROWS_BEFORE_END = 60
MAX_ALIKE_ROWS = 40
MAX_ROWS = 400


def rank_log(plain: str) -> Ranking:
    # One character more than can be shown, so that a longer row still gets its mark.
    rows = [line.replace("\r", " ").strip()[: MAX_ROW_CHARS + 1] for line in plain.split("\n")]
    ends = [at for at, row in enumerate(rows) if row.startswith(STEP_FAILED)] or [len(rows) - 1]
    last = ends[-1]
    weights = {last - back: 0.1 + 0.5 * 0.85**back for back in range(min(ROWS_BEFORE_END, last + 1))}
    certain = set()
    for at, strength in _thinned(_lone_locations(rows) | dict(alarms(plain)), rows):
        if strength == CERTAIN or (strength == LIKELY and _LOCATION.search(rows[at])):
            strength = CERTAIN
            certain.add(at)
        # What follows the last failing step is clean-up; what lies far before one often failed on purpose.
        nearness = 0.6 + 0.4 / (1 + (ends[bisect_left(ends, at)] - at) / 300) if at <= last else 0.3
        telling = 1 + 0.3 * bool(_CAUSE.search(rows[at])) + 0.3 * bool(_TEST_NAME.match(rows[at]))
        weights[at] = max(weights.get(at, 0), strength * nearness * telling)
    order = _varied_first(rows, weights, certain, last)
    core = [
        at
        for at in order
        if at in certain or (_is_detail(rows[at]) and not certain.isdisjoint(range(at - 3 * ROWS_AFTER, at)))
    ]
    return Ranking(rows, order, core)


def _lone_locations(rows: list[str]) -> dict[int, float]:
    """A failure can be worded in any way. Where few lines name a place in the code, those are likely it."""
    located = (at for at, row in enumerate(rows) if ":" in row and _LOCATION.search(row))
    few = list(islice((at for at in located if "warn" not in rows[at].lower()), FEW_LOCATIONS + 1))
    return dict.fromkeys(few, LIKELY) if len(few) <= FEW_LOCATIONS else {}


def _is_detail(row: str) -> bool:
    return bool(_LOCATION.search(row) or _DETAIL.match(row))


def _thinned(strengths: dict[int, float], rows: list[str]) -> list[tuple[int, float]]:
    """Of a great many alarms that look alike, the first and the last few. Ranking them all would be slow."""
    alike = defaultdict(list)
    for at in sorted(strengths):
        alike[template(rows[at])].append((at, strengths[at]))
    half = MAX_ALIKE_ROWS // 2
    return [alarm for group in alike.values() for alarm in group[:half] + group[half:][-half:]]


def _context(rows: list[str], at: int, last: int) -> Iterator[tuple[int, float]]:
    """The rows around a failure, each with its share of the failure's weight."""
    following = [near for near in range(at + 1, min(at + 2 * ROWS_AFTER, last + 1)) if rows[near]]
    for distance, near in enumerate(following[:ROWS_AFTER]):
        yield near, 0.95 * 0.9**distance if _is_detail(rows[near]) else 0.6 * 0.8**distance
    for near in range(max(at - 4, 0), at):
        telling = _LOCATION.search(rows[near]) or rows[near].startswith("> ")
        yield near, (0.8 if telling else 0.3) * 0.85 ** (at - near - 1)


def _varied_first(rows: list[str], weights: dict[int, float], certain: set[int], last: int) -> list[int]:
    """Greedy coverage: a row is worth less once its words, or rows like it, have been chosen.

    A failure's context becomes a candidate only once the failure itself is chosen.
    """

    def entry(at: int, weight: float) -> tuple[float, int, float]:
        return -weight / (len(rows[at]) + 80) ** 0.3, at, weight

    heap = sorted(entry(at, weight) for at, weight in weights.items())
    unopened = set(certain)
    covered: set[str] = set()
    alike: Counter[str] = Counter()
    chosen: dict[str, int] = {}
    known: dict[int, tuple[frozenset[str], str]] = {}
    while heap and len(chosen) < MAX_ROWS:
        _, at, weight = heapq.heappop(heap)
        row = rows[at]
        if at not in known:
            known[at] = frozenset(_WORD.findall(row)), template(row)[:12]
        words, look = known[at]
        discount = (0.45 + 0.55 * len(words - covered) / max(len(words), 1)) / (1 + 0.12 * alike[look])
        value = entry(at, weight)[0] * discount
        if heap and value > heap[0][0] * 0.95:
            heapq.heappush(heap, (value, at, weight))
            continue
        if row not in chosen and any(map(str.isalnum, row)):
            chosen[row] = at
            covered |= words
            alike[look] += 1
        if at in unopened:
            unopened.remove(at)
            for near, share in _context(rows, at, last):
                heapq.heappush(heap, entry(near, min(weight, 1.2) * share * discount**0.5))
    return list(chosen.values())
