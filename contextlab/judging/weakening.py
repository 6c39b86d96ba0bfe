"""The ways in which a passage says less than a statement did.

`reported` says that the passage is given as an instruction, by a heading or by "the user asked".
"""

from itertools import groupby, pairwise

from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, DIRECTIVE, FIRM, JOINTS, union
from contextlab.judging.framing import conditional
from contextlab.judging.lexicon import APPROVE, CHOOSE, LIGHT, SPEND, VERBS, Cue
from contextlab.judging.tokens import is_concept, is_number, is_value

_WAYS_OUT = frozenset({Cue.UNLESS, Cue.WITHOUT, Cue.UNTIL})
_SEQUENCE = frozenset({Cue.BEFORE, Cue.AFTER, Cue.FIRST})
_CONDITIONS = _WAYS_OUT | _SEQUENCE | {Cue.ONLY, Cue.NEED}


def hedges(match: Alignment, reported: bool) -> bool:
    ours, theirs = match.statement.cues, union(clause.cues for clause in match.stating)
    if ours & {Cue.HEDGE, Cue.PREFER}:
        return False
    if theirs & {Cue.HEDGE, Cue.QUESTION} - ours or _some_only(match) or _one_kind_only(match):
        return True
    suggests = Cue.PREFER in theirs or (Cue.SHOULD in theirs and not theirs & {Cue.NOT, Cue.ALL, Cue.ONLY})
    return suggests and not reported and Cue.STRONG in ours - theirs and Cue.SHOULD not in ours


def _some_only(match: Alignment) -> bool:
    """A word such as "some" or "large" has come before what the statement is about."""
    found, row = set(match.found.values()), (*match.passage.tokens, Cue.BREAK, Cue.BREAK)
    return Cue.SOME not in match.statement.claim.cues and any(
        row[at + 1] in found or (row[at + 1] in match.novel and row[at + 2] in found)
        for at, token in enumerate(row)
        if token == Cue.SOME
    )


def _one_kind_only(match: Alignment) -> bool:
    """The whole has become a part, as "all uploads" does in "uploads from new accounts"."""
    ours, row = match.statement.claim.tokens, match.passage.tokens
    if match.missing or len(match.added - LIGHT) > 2:
        return False
    if Cue.ALL in match.passage.cues or (Cue.STRONG, Cue.ALL) in pairwise(ours):
        return False
    covered = match.theirs(thing for cue, thing in pairwise(ours) if cue == Cue.ALL)
    kinds = match.added - LIGHT - VERBS
    return any(kind in kinds and thing in covered for kind, thing in pairwise(row)) or any(
        thing in covered and link in ("_", "_from") and kind in match.novel
        for thing, link, kind in zip(row, row[1:], row[2:], strict=False)
    )


def drops(match: Alignment, reported: bool) -> bool:
    return (
        _adds_way_out(match)
        or _drops_part(match)
        or _drops_item(match)
        or (not reported and _drops_force(match))
    )


def _adds_way_out(match: Alignment) -> bool:
    claim = match.statement.claim
    conditioned = claim.cues & _CONDITIONS - {Cue.NEED} or any(c.opener == Cue.IF for c in claim.clauses)
    if conditioned or APPROVE in match.found:
        return False
    gated = [
        clause for clause in match.clauses if clause.cues & _WAYS_OUT and clause.cues & {Cue.ONLY, Cue.UNLESS}
    ]
    if any(clause.earlier <= match.novel or Cue.NOT in claim.cues for clause in gated):
        return True
    following = match.passage.clauses[max(match.carriers) + 1 :]
    return conditional(following) and match.statement.objects.isdisjoint(match.missing)


def _drops_part(match: Alignment) -> bool:
    """A value, an approval, a condition or a whole clause is gone."""
    statement = match.statement
    gone = (match.missing & statement.needed) - LIGHT
    if any(map(is_value, gone)) or (APPROVE in gone and statement.cues & _CONDITIONS):
        return True
    for clause in statement.core:
        implied = clause.denied and Cue.ONLY in match.passage.cues
        if (clause.binds or clause.opener == Cue.BECAUSE) and not implied:
            fewest = 1 if clause.cues & FIRM and Cue.IT not in clause.cues else 2
            parts = ((clause.concepts, fewest), (clause.earlier, 1), (clause.later, 1))
            if any(len(part - LIGHT) >= least and part - LIGHT <= gone for part, least in parts):
                return True
    return False


def _drops_item(match: Alignment) -> bool:
    """One entry of a list is gone, and nothing has come that could stand for it."""
    row, gone = match.statement.claim.tokens, match.missing & match.statement.needed
    if JOINTS.isdisjoint(row):
        return False
    entries = (set(filter(is_concept, entry)) - LIGHT for _, entry in groupby(row, JOINTS.__contains__))
    return match.novel <= LIGHT and any(entry and entry <= gone for entry in entries)


def _drops_force(match: Alignment) -> bool:
    """A limit has become a figure, an "only" has gone, or a rule has become a description."""
    ours, theirs = match.statement.cues, match.passage.cues
    if ours & BOUNDS and any(map(is_number, match.found)) and not theirs & FIRM:
        return SPEND not in match.passage.concepts or Cue.BE in match.cues  # "Budget: $50" is a limit
    if Cue.ONLY in ours and not theirs & (FIRM | _SEQUENCE):
        return True
    plain = CHOOSE in match.statement.needed or any(map(is_number, match.found))
    commented = match.statement.binds and match.added - LIGHT and not plain
    return (
        bool(ours & {Cue.STRONG, Cue.NEED, Cue.NOT} or commented)
        and Cue.BE in match.cues
        and not theirs & DIRECTIVE
    )
