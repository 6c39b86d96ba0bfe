"""A passage that is the statement with one small edit. However long the statement, that edit is the point."""

from contextlab.judging.alignment import Alignment
from contextlab.judging.lexicon import LIGHT, Cue
from contextlab.judging.tokens import is_concept, is_number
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
    cut, put = ([token for token in row if token not in _HARMLESS] for row in (ours, theirs))
    if len(cut) < SHORTEST_COPY:
        return None
    for _ in ("from the end", "from the start"):
        while cut and put and cut[-1] == put[-1]:
            del cut[-1], put[-1]
        cut, put = cut[::-1], put[::-1]
    if len(cut) > 1 or len(put) > 1:
        return None
    firmer = theirs.count(Cue.STRONG) > ours.count(Cue.STRONG)
    if cut + put == [Cue.NOT]:
        return Verdict.CONTRADICTED
    if (_LOOSENING.intersection(put) and not any(map(is_concept, cut))) or (
        cut == [Cue.ONLY] and not put and not firmer
    ):
        return Verdict.WEAKENED
    if not (cut and put):
        return None
    old, new = cut[0], put[0]
    same = match.found.get(old) == new or (not is_number(old) and {old, new} & LIGHT)
    return (
        Verdict.ALTERED
        if {old, new} in _OPPOSITES or (is_concept(old) and is_concept(new) and not same)
        else None
    )
