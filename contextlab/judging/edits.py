"""A passage that is the statement with one small edit. However long the statement, that edit is the point."""

from collections.abc import Sequence

from contextlab.judging.alignment import Alignment
from contextlab.judging.lexicon import LIGHT, Cue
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
    if len(ours) < SHORTEST_COPY or len(cut) > 1 or len(put) > 1:
        return None
    if cut + put == [Cue.NOT]:
        return Verdict.CONTRADICTED
    if _LOOSENING.intersection(put) and not any(map(is_concept, cut)):
        return Verdict.WEAKENED
    if (cut, put) == ([Cue.ONLY], []) and theirs.count(Cue.STRONG) <= ours.count(Cue.STRONG):
        return Verdict.WEAKENED
    return Verdict.ALTERED if cut and put and _differ(match, cut[0], put[0]) else None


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
    return match.found.get(old) != new and (is_number(old) or LIGHT.isdisjoint((old, new)))
