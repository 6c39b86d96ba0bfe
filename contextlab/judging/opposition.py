"""The ways in which a passage turns a statement round."""

from collections.abc import Sequence

from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, FIRM, GATES, Clause, union
from contextlab.judging.lexicon import APPROVE, LIGHT, OPPOSITES, VERBS, Cue
from contextlab.judging.tokens import is_value

_AWAITING = FIRM | GATES


def permits(match: Alignment) -> bool:
    """What was a rule is now left to choice."""
    if match.statement.cues & {Cue.MAY, Cue.WAIVED}:
        return False
    limits = {Cue.NOT, Cue.MOST}
    return any(
        Cue.WAIVED in clause.cues
        or (Cue.MAY in clause.cues and not clause.cues & limits and Cue.ONLY not in match.cues)
        for clause in match.stating
    )


def withholds(match: Alignment) -> bool:
    """An approval that the statement reports as given is still to be asked for."""
    ours, theirs = match.statement.claim, match.passage
    given = APPROVE in ours.past - theirs.past and not match.statement.cues & _AWAITING
    return given and APPROVE in match.found and bool(match.cues & _AWAITING)


def denies_the_opposite(match: Alignment) -> bool:
    """Two negatives: "keep the schema" for "never change the schema", and little else new."""
    if (Cue.NOT in match.statement.cues) == (Cue.NOT in match.cues):
        return False
    opposites = {other for concept in match.missing for other in OPPOSITES.get(concept, ())}
    opposites |= {f"un{concept}" for concept in match.statement.needed}
    others = match.added - opposites - LIGHT
    return bool(match.added & opposites) and len(others) <= 1 and not any(map(is_value, others))


def opposes(match: Alignment) -> bool:
    """One side denies what the other affirms. Their clauses need not divide the words in the same way."""
    ours, theirs = match.statement.claim.clauses, match.passage.clauses
    we_deny = match.theirs(union(clause.denied for clause in ours))
    we_affirm = match.theirs(union(clause.affirmed for clause in ours)) - we_deny
    they_deny = union(clause.denied for clause in theirs if clause.opener != Cue.BECAUSE)
    they_affirm = union(clause.affirmed for clause in theirs)
    now_affirmed, now_denied = (we_deny & they_affirm) - they_deny, (we_affirm & they_deny) - they_affirm
    if now_affirmed - LIGHT - VERBS and now_denied - LIGHT - VERBS:
        return True
    if any(banned and banned <= now_affirmed for banned in _bans(match)):
        return True
    at_stake = (now_denied & match.theirs(match.statement.needed)) - LIGHT
    return any(clause.denied & at_stake and clause.denied.isdisjoint(we_deny) for clause in match.stating)


def _bans(match: Alignment) -> list[set[str]]:
    """What each of the statement's clauses rules out, in the passage's words."""
    statement = match.statement
    rejected = [
        c.denied - statement.needed - LIGHT for c in statement.claim.clauses if c.opener == Cue.RATHER
    ]
    implied = Cue.ONLY in match.passage.cues and len(statement.core) > 1  # "only A" says "A, and never B"
    return list(
        map(match.theirs, rejected + ([] if implied else [clause.denied for clause in statement.core]))
    )


def reverses(match: Alignment) -> bool:
    """A ceiling has become a floor, or what had to come first now comes last."""
    our_bounds, bounds = match.statement.cues & BOUNDS, match.cues & BOUNDS
    if our_bounds and bounds and our_bounds.isdisjoint(bounds):
        return True
    our_earlier, our_later = map(match.theirs, _order(match.statement.core))
    earlier, later = _order(match.clauses)
    crossed = len(our_earlier & later) + len(our_later & earlier)
    return crossed > len(our_earlier & earlier) + len(our_later & later) or any(
        ours and ours.isdisjoint(theirs) and theirs - match.novel - opposite
        for ours, theirs, opposite in ((our_earlier, earlier, our_later), (our_later, later, our_earlier))
    )


def _order(clauses: Sequence[Clause]) -> tuple[frozenset[str], frozenset[str]]:
    return union(c.earlier for c in clauses) - LIGHT, union(c.later for c in clauses) - LIGHT
