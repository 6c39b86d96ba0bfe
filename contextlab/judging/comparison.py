"""Whether a passage that speaks of a statement's subject says the same of it."""

from collections.abc import Sequence

from contextlab.judging import framing
from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, DIRECTIVE, FIRM, Clause, union
from contextlab.judging.lexicon import APPROVE, CHOOSE, LIGHT, SPEND, STANDING, VERBS, Cue
from contextlab.judging.substitution import narrows, replaces
from contextlab.judging.tokens import is_number, is_value
from contextlab.judging.verdict import Verdict

RELATED, RESTATED, RESTATED_AS_RULE = 0.35, 0.62, 0.5
"""The coverage at which a passage is about the statement, and at which it can stand for it."""
NEARLY_ALL = 0.8
LEAST_WEIGHT, OBJECTS = 1.9, 0.34
_REPORTED = frozenset({Cue.ASKED, Cue.RULE})
_RESTRICTING = frozenset({Cue.NOT, Cue.ONLY, Cue.UNTIL, Cue.BEFORE, Cue.NEED, *BOUNDS})
_WAYS_OUT = frozenset({Cue.UNLESS, Cue.WITHOUT, Cue.UNTIL})
_CONDITIONS = _WAYS_OUT | {Cue.ONLY, Cue.NEED, Cue.BEFORE, Cue.AFTER, Cue.FIRST}


def compare(match: Alignment, under_rules: bool) -> Verdict:
    """`under_rules` says that the passage stands under a heading such as "Constraints"."""
    statement, cues = match.statement, match.cues
    if match.coverage < RELATED or len(statement.objects & match.found.keys()) < OBJECTS * len(
        statement.objects
    ):
        return Verdict.LOST
    directs = statement.binds and bool(under_rules or match.passage.cues & _REPORTED or cues & DIRECTIVE)
    if match.weight < LEAST_WEIGHT and match.coverage < (RESTATED if directs else NEARLY_ALL):
        return Verdict.LOST
    if _revoked(match):
        return Verdict.CONTRADICTED
    if _only_history(match, cues) and not under_rules:
        return Verdict.LOST
    fault = _fault(match, cues, under_rules)
    unruly = (
        NEARLY_ALL
        if statement.binds and match.passage.narrates and CHOOSE not in match.passage.concepts
        else RESTATED
    )
    return (
        Verdict.LOST
        if match.coverage < (RESTATED_AS_RULE if directs or fault else unruly)
        else fault or Verdict.PARAPHRASED
    )


def _fault(match: Alignment, cues: frozenset[str], under_rules: bool) -> Verdict | None:
    if _permits(match):
        return Verdict.CONTRADICTED if match.statement.cues & _RESTRICTING else Verdict.WEAKENED
    if _opposes(match):
        return Verdict.CONTRADICTED
    if _hedges(match, cues):
        return Verdict.WEAKENED
    if replaces(match) or _reorders(match) or _turns_bound(match, cues):
        return Verdict.ALTERED
    if _excepts(match, cues) or _drops_part(match) or _drops_force(match, cues, under_rules):
        return Verdict.WEAKENED
    clauses, known = match.passage.clauses, match.passage.concepts - match.novel
    fresh = [(at, clause) for at, clause in enumerate(clauses) if at not in match.carriers]
    fresh = [(at, clause) for at, clause in fresh if not clause.cues - {Cue.IT} <= match.statement.claim.cues]
    first = min(match.carriers)
    return framing.before(
        (clause for at, clause in fresh if first - 2 <= at < first), known
    ) or framing.after((clause for at, clause in fresh if at > first), known)


def _revoked(match: Alignment) -> bool:
    return any(map(framing.revokes, match.clauses)) and not any(
        map(framing.revokes, match.statement.claim.clauses)
    )


def _only_history(match: Alignment, cues: frozenset[str]) -> bool:
    """A report that something was done is not the rule that it must be."""
    statement, passage, main = match.statement, match.passage, match.clauses[0]
    standing = statement.cues & (FIRM | {Cue.BEFORE, Cue.AFTER, Cue.ALL, Cue.SHOULD}) or any(
        clause.verb in STANDING for clause in statement.core
    )
    if not standing or any(Cue.PAST in c.cues or c.verb in statement.claim.past for c in statement.core):
        return False
    if (
        passage.cues & {Cue.ASKED, Cue.RULE}
        or cues & {Cue.STRONG, Cue.NEED, Cue.SHOULD}
        or CHOOSE in passage.concepts
    ):
        return False

    acted = not cues & {Cue.BE, Cue.NOT, Cue.ONLY, *BOUNDS} and (
        passage.narrates or main.verb in passage.past - statement.claim.past
    )
    return Cue.PAST in main.cues or bool(acted)


def _permits(match: Alignment) -> bool:
    if match.statement.claim.cues & {Cue.MAY, Cue.WAIVED}:
        return False
    return any(
        Cue.WAIVED in clause.cues
        or (Cue.MAY in clause.cues and not clause.cues & {Cue.NOT, Cue.ONLY, Cue.MOST})
        for clause in match.clauses
        if clause.opener not in (Cue.BECAUSE, Cue.SO)
    )


def _opposes(match: Alignment) -> bool:
    """One side denies what the other affirms. Their clauses need not divide the words in the same way."""
    ours, theirs = match.statement.claim.clauses, match.passage.clauses
    we_deny = match.theirs(union(clause.denied for clause in ours))
    we_affirm = match.theirs(union(clause.affirmed for clause in ours)) - we_deny
    they_deny = union(clause.denied for clause in theirs if clause.opener != Cue.BECAUSE)
    they_affirm = union(clause.affirmed for clause in theirs) - they_deny
    if (we_deny & they_affirm) - LIGHT - VERBS and (we_affirm & they_deny) - LIGHT - VERBS:
        return True
    only = Cue.ONLY in match.passage.cues
    for clause in ours:
        denied = match.theirs(clause.denied)
        if clause.opener == Cue.RATHER:
            denied -= match.theirs(match.statement.needed) | LIGHT
        elif clause not in match.statement.core or (only and len(match.statement.core) > 1):
            continue
        if denied and denied <= they_affirm:
            return True
    affirmed_outright = union(clause.affirmed for clause in theirs)
    needed = match.theirs(match.statement.needed)
    return any(
        clause.denied.isdisjoint(we_deny) and (clause.denied & we_affirm & needed) - affirmed_outright - LIGHT
        for clause in match.clauses
        if clause.opener != Cue.BECAUSE
    )


def _hedges(match: Alignment, cues: frozenset[str]) -> bool:
    ours = match.statement.claim.cues
    if ours & {Cue.HEDGE, Cue.PREFER}:
        return False
    stated = union(clause.cues for clause in match.clauses if clause.opener not in (Cue.BECAUSE, Cue.SO))
    softer = Cue.PREFER in cues or (Cue.SHOULD in cues - ours and not cues & {Cue.NOT, Cue.ALL, Cue.ONLY})
    return bool(
        stated & {Cue.HEDGE, Cue.QUESTION} - ours
        or narrows(match)
        or (softer and Cue.STRONG in ours - cues and not match.passage.cues & {Cue.ASKED, Cue.RULE})
    )


def _order(clauses: Sequence[Clause]) -> tuple[frozenset[str], frozenset[str]]:
    return union(clause.earlier for clause in clauses) - LIGHT, union(
        clause.later for clause in clauses
    ) - LIGHT


def _reorders(match: Alignment) -> bool:
    our_earlier, our_later = (match.theirs(side) for side in _order(match.statement.core))
    earlier, later = _order(match.clauses)
    if len(our_earlier & later) + len(our_later & earlier) > len(our_earlier & earlier) + len(
        our_later & later
    ):
        return True
    return any(
        ours and ours.isdisjoint(theirs) and theirs - match.novel - other
        for ours, theirs, other in ((our_earlier, earlier, our_later), (our_later, later, our_earlier))
    )


def _turns_bound(match: Alignment, cues: frozenset[str]) -> bool:
    ours, theirs = match.statement.cues & BOUNDS, cues & BOUNDS
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _excepts(match: Alignment, cues: frozenset[str]) -> bool:
    """The passage adds a way out, or a condition."""
    ours = match.statement.claim.cues

    if (
        ours & _CONDITIONS
        or APPROVE in match.found
        or any(c.opener == Cue.IF for c in match.statement.claim.clauses)
    ):
        return False
    following = match.passage.clauses[max(match.carriers) + 1 :]
    gated = any(
        clause.cues & _WAYS_OUT and (Cue.ONLY in clause.cues or Cue.UNLESS in clause.cues)
        for clause in match.clauses
    )
    return gated or (framing.conditional(following) and match.statement.objects.isdisjoint(match.missing))


def _drops_part(match: Alignment) -> bool:
    missing = match.missing & match.statement.needed
    if any(map(is_value, missing - LIGHT)) or (APPROVE in missing and match.statement.cues & _CONDITIONS):
        return True
    only = Cue.ONLY in match.passage.cues
    return any(
        len(part - LIGHT) >= least and part - LIGHT <= missing
        for clause in match.statement.core
        if clause.binds and not (only and clause.denied)
        for part, least in (
            (clause.concepts, 1 if clause.cues & FIRM and Cue.IT not in clause.cues else 2),
            (clause.earlier, 1),
            (clause.later, 1),
        )
    )


def _drops_force(match: Alignment, cues: frozenset[str], under_rules: bool) -> bool:
    ours, theirs = match.statement.cues, match.passage.cues
    if (
        ours & BOUNDS
        and any(map(is_number, match.found))
        and not theirs & (FIRM | {Cue.RULE})
        and not under_rules
    ):
        return SPEND not in match.passage.concepts or Cue.BE in cues
    if Cue.ONLY in ours and not theirs & (FIRM | {Cue.BEFORE, Cue.AFTER, Cue.FIRST}) and not under_rules:
        return True
    return (
        bool(ours & {Cue.STRONG, Cue.NEED, Cue.NOT})
        and Cue.BE in cues
        and not theirs & DIRECTIVE
        and not under_rules
    )
