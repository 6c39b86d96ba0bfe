"""A passage that is the statement with one small edit. However long the statement, that edit is the point."""

from collections import Counter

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
    ours, theirs = Counter(match.statement.claim.tokens), Counter(match.passage.tokens)
    cut, put = set(ours - theirs) - _HARMLESS, set(theirs - ours) - _HARMLESS
    if len(cut) > 1 or len(put) > 1 or (ours & theirs).total() < SHORTEST_COPY:
        return None
    kept = {token for token in ours if ours[token] == theirs[token]} - _HARMLESS
    if [t for t in match.statement.claim.tokens if t in kept] != [
        t for t in match.passage.tokens if t in kept
    ]:
        return None
    if cut | put == {Cue.NOT}:
        return Verdict.CONTRADICTED
    if (put & _LOOSENING and not any(map(is_concept, cut))) or (
        cut == {Cue.ONLY} and not put and theirs[Cue.STRONG] <= ours[Cue.STRONG]
    ):
        return Verdict.WEAKENED
    if cut | put in _OPPOSITES:
        return Verdict.ALTERED
    if cut and put and all(map(is_concept, cut | put)):
        [old], [new] = cut, put
        same = match.found.get(old) == new or (not is_number(old) and {old, new} & LIGHT)
        return None if same else Verdict.ALTERED
    return None
