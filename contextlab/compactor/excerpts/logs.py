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
_LIBRARY = re.compile(
    r"site-packages|node_modules|internal/|node:|/usr/|/rustc/|\bat (?:java|jdk|sun|org\.junit)"
)
_DETAIL = re.compile(
    r"[-+>] |\d+\) |(?:Expected|Received|Actual|left|right|expected|actual|got|want|Caused by)\b"
)
_TALLY = re.compile(
    r"(?i)\b[1-9]\d{0,8} (?:\w+ )?(?:failed|failing|failures?|errors?)\b|exit code|failures: [1-9]"
)
_CAUSE = re.compile(r"(?:rror|xception|Warning|panic|atal)(?:\[\w+\]| [A-Z]+\d+)?: \S|Segmentation|panicked")
_TEST_NAME = re.compile(r"(?:\W{0,4}FAIL(?:ED)?\W{1,3}\w|_{3,200} |● )")
_WORD = re.compile(r"[A-Za-z_]{3,}")
FEW_LOCATIONS = 8
STEP_START = "##[group]Run "
STEP_FAILED = "##[error]"
ROWS_AFTER = 10
ROWS_BEFORE_END = 60
MAX_LISTING_ROWS = 100
MAX_ALIKE_ROWS = 40
MAX_ROWS = 400


def rank_log(plain: str) -> Ranking:
    rows = [line.rstrip("\r").replace("\r", " ").strip() for line in plain.split("\n")]
    ends = [at for at, row in enumerate(rows) if row.startswith(STEP_FAILED)] or [len(rows) - 1]
    weights: dict[int, float] = {}
    certain = set()
    for end in {ends[0], ends[-1]}:
        weights |= {end - back: 0.1 + 0.5 * 0.85**back for back in range(min(ROWS_BEFORE_END, end + 1))}
        weights[next((at for at in range(end, 0, -1) if rows[at].startswith(STEP_START)), end)] = 0.8
    found = dict(alarms(plain))
    for at, strength in _thinned(sorted((_lone_locations(rows) | found).items()), rows):
        # What follows the last failing step is clean-up; what lies far before one often failed on purpose.
        following = bisect_left(ends, at)
        if strength == LIKELY and _locates(rows[at][:MAX_ROW_CHARS]):
            strength = CERTAIN
        nearness = 0.6 + 0.4 / (1 + (ends[following] - at) / 300) if following < len(ends) else 0.3
        weights[at] = max(weights.get(at, 0), strength * nearness * _telling(rows[at][:MAX_ROW_CHARS]))
        if strength == CERTAIN:
            certain.add(at)
    order = _varied_first(rows, weights, certain.copy(), ends[-1])
    core = [
        at
        for at in order
        if at in certain or (_is_detail(rows[at]) and not certain.isdisjoint(range(at - 3 * ROWS_AFTER, at)))
    ]
    return Ranking(rows, order, core)


def _telling(row: str) -> float:
    signs = (
        (0.4, _TALLY.search(row)),
        (0.3, _CAUSE.search(row)),
        (0.3, _TEST_NAME.match(row)),
        (0.2, _locates(row)),
    )
    return 1 + sum(bonus for bonus, present in signs if present)


def _locates(row: str) -> bool:
    return bool(_LOCATION.search(row)) and not _LIBRARY.search(row)


def _lone_locations(rows: list[str]) -> dict[int, float]:
    """A failure can be worded in any way. Where few lines name a place in the code, those are likely it."""
    located = (at for at, row in enumerate(rows) if ":" in row and _locates(row[:MAX_ROW_CHARS]))
    few = list(islice((at for at in located if "warn" not in rows[at].lower()), FEW_LOCATIONS + 1))
    return dict.fromkeys(few, LIKELY) if len(few) <= FEW_LOCATIONS else {}


def _is_detail(row: str) -> bool:
    return _locates(row[:MAX_ROW_CHARS]) or bool(_DETAIL.match(row))


def _thinned(found: list[tuple[int, float]], rows: list[str]) -> list[tuple[int, float]]:
    """Of a great many alarms that look alike, the first and the last few."""
    alike = defaultdict(list)
    for alarm in found:
        alike[template(rows[alarm[0]])].append(alarm)
    half = MAX_ALIKE_ROWS // 2
    return [alarm for group in alike.values() for alarm in group[:half] + group[half:][-half:]]


def _context(rows: list[str], at: int, last: int) -> Iterator[tuple[int, float]]:
    """The rows around a failure, each with its share of the failure's weight."""
    following = [near for near in range(at + 1, min(at + 2 * ROWS_AFTER, last + 1)) if rows[near]]
    for distance, near in enumerate(following[:ROWS_AFTER]):
        if _is_detail(rows[near]):
            yield near, 0.95 * 0.9**distance
        else:
            yield near, 0.6 * 0.8**distance
    if _TEST_NAME.match(rows[at]):  # a test's listing can be long, and its location comes at the end
        listing = range(at + ROWS_AFTER, min(at + MAX_LISTING_ROWS, last))
        yield from (
            (near, 0.8) for near in islice((n for n in listing if _locates(rows[n][:MAX_ROW_CHARS])), 2)
        )
    for near in range(max(at - 4, 0), at):
        telling = _locates(rows[near][:MAX_ROW_CHARS]) or rows[near].startswith("> ")
        yield near, (0.8 if telling else 0.3) * 0.85 ** (at - near - 1)


def _varied_first(rows: list[str], weights: dict[int, float], certain: set[int], last: int) -> list[int]:
    """Greedy coverage: a row is worth less once its words, or rows like it, have been chosen.

    A failure's context becomes a candidate only once the failure itself is chosen.
    """

    def entry(at: int, weight: float) -> tuple[float, int, float]:
        return -weight / (min(len(rows[at]), MAX_ROW_CHARS) + 80) ** 0.3, at, weight

    heap = sorted(entry(at, weight) for at, weight in weights.items())
    covered: set[str] = set()
    shown: set[str] = set()
    alike: Counter[str] = Counter()
    order: list[int] = []
    known: dict[int, tuple[frozenset[str], str]] = {}
    while heap and len(order) < MAX_ROWS:
        _, at, weight = heapq.heappop(heap)
        row = rows[at][:MAX_ROW_CHARS]
        if at not in known:
            known[at] = frozenset(_WORD.findall(row)), template(row)[:12]
        words, look = known[at]
        discount = 0.45 + 0.55 * len(words - covered) / max(len(words), 1)
        discount /= 1 + 0.12 * alike[look]
        value = entry(at, weight)[0] * discount
        if heap and value > heap[0][0] * 0.95:
            heapq.heappush(heap, (value, at, weight))
            continue
        repeated = row in shown
        if not repeated and any(map(str.isalnum, row)):
            order.append(at)
            shown.add(row)
            covered |= words
            alike[look] += 1
        if at in certain:
            certain.remove(at)
            for near, share in _context(rows, at, last):
                if not repeated or _locates(rows[near][:MAX_ROW_CHARS]):
                    heapq.heappush(heap, entry(near, min(weight, 1.2) * share * discount**0.5))
    return order
