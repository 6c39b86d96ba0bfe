"""A passage that is the statement with one small edit. However long the statement, that edit is the point."""

from collections.abc import Sequence
from itertools import pairwise

from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import union
from contextlab.judging.lexicon import LIGHT, VERBS, Cue
from contextlab.judging.tokens import is_concept, is_number, is_value
from contextlab.judging.verdict import Verdict

SHORTEST_COPY = 3
_HARMLESS = frozenset(
    {"_", "_to", Cue.STRONG, Cue.ALL, Cue.NEED, Cue.SHOULD, Cue.ASKED, Cue.RULE, Cue.BE, Cue.IT}
    | {Cue.BREAK, Cue.COMMA, Cue.BRACKET, Cue.RATHER}
)
_LOOSENING = frozenset({Cue.HEDGE, Cue.MAY, Cue.WAIVED, Cue.SOME, Cue.UNLESS})
_OPPOSITES = ({Cue.BEFORE, Cue.AFTER}, {Cue.MOST, Cue.LEAST}, {Cue.OVER, Cue.UNDER})


def single_edit(match: Alignment) -> Verdict | None:
    ours, theirs = match.statement.claim.tokens, match.passage.tokens
    cut, put = _difference(ours, theirs)
    if cut and len(put) == 1 and is_value(put[0]) and put[0] in match.novel:
        return Verdict.ALTERED
    if (not put and _cuts_demand(match, cut)) or (not cut and _narrows_ban(match, put)):
        return Verdict.WEAKENED
    if len(ours) < SHORTEST_COPY or len(cut) > 1 or len(put) > 1:
        return None
    if cut + put == [Cue.NOT]:
        return Verdict.CONTRADICTED
    if _LOOSENING.intersection(put) and not any(map(is_concept, cut)):
        return Verdict.WEAKENED
    if (cut, put) == ([Cue.ONLY], []) and theirs.count(Cue.STRONG) <= ours.count(Cue.STRONG):
        return Verdict.WEAKENED
    return Verdict.ALTERED if cut and put and _differ(match, cut[0], put[0]) else None


def _cuts_demand(match: Alignment, cut: list[str]) -> bool:
    """An entry of a list is gone, or one word of what is asked for: "the paper receipt" is "the receipt"."""
    statement = match.statement
    demanded = union(clause.affirmed - {clause.verb} for clause in statement.core) - LIGHT
    one_word = len(statement.claim.tokens) == len(match.passage.tokens) + 1
    return (
        statement.binds and bool(demanded & match.missing.intersection(cut)) and (one_word or Cue.AND in cut)
    )


def _narrows_ban(match: Alignment, put: list[str]) -> bool:
    """One word has come before what was forbidden: "never delete unmerged branches"."""
    ours, theirs = match.statement.claim.tokens, match.passage.tokens
    if len(put) != 1 or len(theirs) != len(ours) + 1 or put[0] not in match.novel - LIGHT - VERBS:
        return False
    banned = match.statement.objects & union(clause.denied for clause in match.statement.core)
    return any(word == put[0] and thing in banned for word, thing in pairwise(theirs))


def _difference(ours: Sequence[str], theirs: Sequence[str]) -> tuple[list[str], list[str]]:
    """What is left of each once the harmless tokens, and the start and end that they share, are gone."""
    cut, put = ([token for token in row if token not in _HARMLESS] for row in (ours, theirs))
    for _ in range(2):
        while cut and put and cut[-1] == put[-1]:
            del cut[-1], put[-1]
        cut, put = cut[::-1], put[::-1]
    return cut, put


def _differ(match: Alignment, old: str, new: str) -> bool:
    if not (is_concept(old) and is_concept(new)):
        return {old, new} in _OPPOSITES
    counted = any(map(is_number, match.statement.needed)) and old not in VERBS  # "5 MB per file"
    return match.found.get(old) != new and (counted or LIGHT.isdisjoint((old, new)))
