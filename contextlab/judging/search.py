"""Which sentences are worth reading for a statement. Reading is the slow step, so most are never read."""

from heapq import nlargest

from contextlab.judging.lexicon import Cue, interpret
from contextlab.judging.passages import Passages
from contextlab.judging.statements import Statement

CANDIDATES = 4
WORTH_READING, NEARLY_BEST, NEARLY_ALL = 0.3, 0.6, 0.8


def _best(scores: dict[int, float], count: int) -> list[int]:
    return [at for _, at in nlargest(count, zip(scores.values(), scores, strict=True))]


def restatements(statement: Statement, passages: Passages) -> list[int]:
    """The sentences that have the most of the statement, the best first."""
    index = passages.index
    least = WORTH_READING * statement.core_weight
    if absent := [keys for keys in statement.name_keys if not index.holding(keys)]:
        # It cannot have survived. Only a close copy shows that it was altered and not lost.
        least = NEARLY_ALL * (statement.core_weight - sum(statement.keys[keys] for keys in absent))
    scores = index.scores(statement.keys, max(least, min(statement.core_weight, 1)))
    best = _best(scores, CANDIDATES)
    return [at for at in best if scores[at] >= NEARLY_BEST * scores[best[0]]]


def amendments(statement: Statement, passages: Passages, after: int) -> list[int]:
    """Later sentences that may set the statement aside."""
    scores = passages.amending.scores(statement.keys, min(statement.core_weight / 3, 2))
    later = {at: score for at, score in scores.items() if at > after}
    names = [passages.amending.holding(keys) for keys in statement.name_keys]

    def may_amend(at: int) -> bool:
        share = later[at] / (statement.core_weight or 1) if all(at in places for places in names) else 0
        if share >= NEARLY_ALL:
            return True
        cues = interpret(passages.words[at])
        return (
            Cue.REVOKED in cues or (Cue.RULE in cues and Cue.ENDED in cues) or (Cue.NOW in cues and share > 0)
        )

    return list(filter(may_amend, _best(later, CANDIDATES)))
