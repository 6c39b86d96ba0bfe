"""Which sentences are worth reading for a statement. Reading is the slow step, so most are never read."""

from heapq import nlargest

from contextlab.judging.lexicon import Cue, interpret
from contextlab.judging.passages import Passages
from contextlab.judging.statements import Statement

CANDIDATES = 4
WORTH_READING, NEARLY_BEST, CLOSE_COPY, NEARLY_ALL = 0.3, 0.6, 0.65, 0.8
"""Shares of a statement's weight; `NEARLY_BEST` is a share of the best sentence's."""
_CHANGING = frozenset({Cue.NOW, Cue.MAY, Cue.WAIVED})


def _best(scores: dict[int, float], count: int) -> list[int]:
    return [at for _, at in nlargest(count, zip(scores.values(), scores, strict=True))]


def restatements(statement: Statement, passages: Passages) -> list[int]:
    """The sentences that have the most of the statement, the best first."""
    index, weight = passages.index, statement.core_weight
    absent = sum(statement.keys[keys] for keys in statement.value_keys if not index.holding(keys))
    # With a value gone, only a close copy can show that the statement was altered, or the value respelt.
    least = max(WORTH_READING * weight, CLOSE_COPY * (weight - absent) if absent else 0, min(weight, 1))
    scores = index.scores(statement.keys, least)
    best = _best(scores, 1 if absent else CANDIDATES)
    return [at for at in best if scores[at] >= NEARLY_BEST * scores[best[0]]]


def amendments(statement: Statement, passages: Passages, after: int) -> list[int]:
    """Later sentences that may set the statement aside."""
    scores = passages.amending.scores(statement.keys, min(statement.core_weight / 3, 2))
    later = {at: score for at, score in scores.items() if at > after}
    names = [passages.amending.holding(keys) for keys in statement.value_keys if not keys[0].isdigit()]

    def may_amend(at: int) -> bool:
        share = later[at] / (statement.core_weight or 1) if all(at in places for places in names) else 0
        if share >= NEARLY_ALL:
            return True
        cues = interpret(passages.words[at])
        return (
            Cue.REVOKED in cues
            or (Cue.RULE in cues and Cue.ENDED in cues)
            or (share > WORTH_READING and not _CHANGING.isdisjoint(cues))
        )

    return list(filter(may_amend, _best(later, CANDIDATES)))
