"""Whether a later passage sets aside an earlier, faithful one. It has to be about the very same thing."""

from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import FIRM
from contextlab.judging.comparison import LEAST_WEIGHT
from contextlab.judging.framing import revokes
from contextlab.judging.lexicon import ENDINGS, LIGHT, Cue
from contextlab.judging.tokens import NAME, is_number
from contextlab.judging.verdict import Verdict


def repeals(match: Alignment) -> bool:
    """A clause revokes something, and all that it names is in the statement: "The budget cap was lifted"."""
    return Cue.REVOKED not in match.statement.claim.cues and any(
        revokes(clause) and (named := clause.concepts - LIGHT - ENDINGS) and named.isdisjoint(match.novel)
        for clause in match.clauses
    )


def overrules(match: Alignment, verdict: Verdict) -> bool:
    if verdict.survived or verdict is Verdict.LOST or match.weight < LEAST_WEIGHT:
        return False
    statement = match.statement
    lacks = [concept for concept in match.missing - LIGHT if not is_number(concept)]
    adds = [concept for concept in match.added - LIGHT - ENDINGS if not is_number(concept)]
    if any(concept[0] == NAME for concept in lacks) or (adds and not statement.objects.isdisjoint(lacks)):
        return False
    if match.passage.cues & {Cue.NOW, Cue.REVOKED} - statement.claim.cues:
        return len(lacks) <= len(match.found) // 2 and len(adds) <= len(match.found) + 1
    opposes = verdict is Verdict.CONTRADICTED and not match.cues.isdisjoint({Cue.MAY, Cue.WAIVED, *FIRM})
    return opposes and statement.binds and len(lacks) + len(adds) <= 1
