"""A failing log: the failures, where they happened, and what the run said of them."""

import heapq
import re
from collections import Counter, defaultdict

from contextlab.policies.typed.excerpts.lines import LONGEST_ROW, Ranking, template
from contextlab.retention.alarms import CERTAIN, alarms

_LOCATION = re.compile(r"""\w\.[A-Za-z]{1,5}(?::\d|\(\d|", line \d|:\[\d)""")
_LIBRARY = re.compile(
    r"site-packages|node_modules|node:internal|/usr/|/rustc/|\bat (?:java|jdk|sun|org\.junit)"
)
_DETAIL = re.compile(r"[-+>] |(?:Expected|Received|Actual|left|right|expected|actual|got|want|Caused by)\b")
_TALLY = re.compile(
    r"\b[1-9]\d{0,8} (?:\w+ )?(?:failed|failing|failures?|errors?)\b|exit code|failures: [1-9]", re.I
)
_CAUSE = re.compile(r"(?:rror|xception|Warning|panic|atal)(?:\[\w+\]| [A-Z]+\d+)?: \S|Segmentation|panicked")
_WORD = re.compile(r"[A-Za-z_]{3,}")
AFTER, BEFORE_END, MOST_ALIKE, MOST_CANDIDATES = 8, 60, 24, 500


def rank_log(plain: str) -> Ranking:
    rows = [line.rstrip("\r").replace("\r", " ").strip() for line in plain.split("\n")]
    ends = [at for at, row in enumerate(rows) if row.startswith("##[error]")]
    end = ends[-1] if ends else len(rows) - 1
    weights: dict[int, float] = defaultdict(float)

    def raise_to(at: int, weight: float) -> None:
        if 0 <= at < len(rows) and weight > weights[at]:
            weights[at] = weight

    for at, strength in _thinned(list(alarms(plain)), rows):
        row = rows[at][:LONGEST_ROW]
        # What follows the failing step is clean-up; what lies far before it is often an expected failure.
        weight = strength * (0.3 if at > end else 0.65 + 0.35 / (1 + (end - at) / 300))
        bonus = 0.4 * bool(_TALLY.search(row)) + 0.3 * bool(_CAUSE.search(row)) + 0.2 * _locates(row)
        raise_to(at, weight * (1 + bonus))
        if strength == CERTAIN:
            following = [near for near in range(at + 1, min(at + 2 * AFTER, len(rows))) if rows[near]]
            for distance, near in enumerate(following[:AFTER]):
                telling = _locates(rows[near][:LONGEST_ROW]) or _DETAIL.match(rows[near])
                raise_to(near, weight * (0.95 if telling else 0.6) * 0.85**distance)
            for near in (at - 1, at - 2):
                raise_to(near, weight * (0.8 if near >= 0 and _locates(rows[near][:LONGEST_ROW]) else 0.3))
    for distance in range(BEFORE_END):
        raise_to(end - distance, 0.1 + 0.5 * 0.85**distance)
    step = next((at for at in range(end, -1, -1) if rows[at].startswith("##[group]Run ")), None)
    if ends and step is not None:
        raise_to(step, 0.8)
    return Ranking(rows, _varied_first(weights, rows))


def _locates(row: str) -> bool:
    return bool(_LOCATION.search(row)) and not _LIBRARY.search(row)


def _thinned(found: list[tuple[int, float]], rows: list[str]) -> list[tuple[int, float]]:
    """Of a great many alarms that look alike, the first and the last few."""
    alike = defaultdict(list)
    for alarm in found:
        alike[template(rows[alarm[0]])].append(alarm)
    half = MOST_ALIKE // 2
    return [alarm for group in alike.values() for alarm in group[:half] + group[half:][-half:]]


def _varied_first(weights: dict[int, float], rows: list[str]) -> list[int]:
    """Greedy coverage: a row is worth less once its words, or rows like it, have been chosen."""
    best = heapq.nlargest(MOST_CANDIDATES, (at for at in weights if rows[at]), key=weights.__getitem__)
    words = {at: frozenset(_WORD.findall(rows[at][:LONGEST_ROW])) for at in best}
    worth = {at: weights[at] / (min(len(rows[at]), LONGEST_ROW) + 60) ** 0.3 for at in best}
    templates = {at: template(rows[at])[:12] for at in best}
    covered: set[str] = set()
    shown: set[str] = set()
    alike: Counter[str] = Counter()
    heap, order = sorted((-worth[at], at) for at in best), []
    while heap:
        _, at = heapq.heappop(heap)
        if rows[at] in shown:
            continue
        novelty = len(words[at] - covered) / len(words[at]) if words[at] else 0
        value = worth[at] * (0.45 + 0.55 * novelty) / (1 + 0.12 * alike[templates[at]])
        if heap and value < -heap[0][0] * 0.98:
            heapq.heappush(heap, (-value, at))
            continue
        order.append(at)
        shown.add(rows[at])
        covered |= words[at]
        alike[templates[at]] += 1
    return order
