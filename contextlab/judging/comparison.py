"""Whether a passage that speaks of a statement's subject says the same of it."""

from collections.abc import Iterable, Iterator, Sequence

from contextlab.judging import framing
from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, DIRECTIVE, FIRM, Clause, is_value
from contextlab.judging.lexicon import LIGHT, RIVALS, STANDING, VERBS, Cue, concept
from contextlab.judging.tokens import is_concept, is_number
from contextlab.judging.verdict import Verdict

RELATED, RESTATED, RESTATED_AS_RULE = 0.35, 0.62, 0.5
"""The coverage at which a passage is about the statement, and at which it can stand for it."""
LEAST_WEIGHT = 1.9
_RESTRICTING = frozenset({Cue.NOT, Cue.ONLY, Cue.UNTIL, Cue.BEFORE, Cue.NEED, *BOUNDS})
_APPROVE, _CHOOSE, _SPEND = map(concept, ("approve", "choose", "spend"))


def compare(match: Alignment, under_rules: bool) -> Verdict:
    """`under_rules` says that the passage stands under a heading such as "Constraints"."""
    statement = match.statement
    if match.coverage < RELATED or match.weight < min(LEAST_WEIGHT, 0.8 * sum(statement.weights.values())):
        return Verdict.LOST
    cues = frozenset().union(*(clause.cues for clause in match.clauses))
    directs = under_rules or bool(match.passage.cues & {Cue.ASKED, Cue.RULE} or cues & DIRECTIVE)
    if _revoked(match):
        return Verdict.CONTRADICTED
    if _only_history(match, cues) and not under_rules:
        return Verdict.LOST
    fault = _fault(match, cues, under_rules)
    enough = RESTATED_AS_RULE if directs and any(clause.binds for clause in statement.core) else RESTATED
    if match.coverage < enough and (fault is None or match.coverage < RESTATED_AS_RULE):
        return Verdict.LOST
    return fault or Verdict.PARAPHRASED


def _fault(match: Alignment, cues: frozenset[str], under_rules: bool) -> Verdict | None:
    if _permits(match):
        return Verdict.CONTRADICTED if match.statement.cues & _RESTRICTING else Verdict.WEAKENED
    if _opposes(match):
        return Verdict.CONTRADICTED
    if _hedges(match, cues):
        return Verdict.WEAKENED
    if _replaces(match) or _reorders(match) or _turns_bound(match, cues):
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
        or _CHOOSE in passage.concepts
    ):
        return False
    opening = next(filter(is_concept, passage.tokens))
    acted = not cues & {Cue.BE, Cue.NOT, Cue.ONLY, *BOUNDS} and (main.concepts | {opening}) & (
        passage.past - statement.claim.past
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


def _union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset().union(*sets)


def _theirs(match: Alignment, concepts: Iterable[str]) -> set[str]:
    return {match.found[concept] for concept in concepts if concept in match.found}


def _opposes(match: Alignment) -> bool:
    """One side denies what the other affirms. Their clauses need not divide the words in the same way."""
    ours, theirs = match.statement.claim.clauses, match.passage.clauses
    we_deny = _theirs(match, _union(clause.denied for clause in ours))
    we_affirm = _theirs(match, _union(clause.affirmed for clause in ours)) - we_deny
    they_deny = _union(clause.denied for clause in theirs if clause.opener != Cue.BECAUSE)
    they_affirm = _union(clause.affirmed for clause in theirs) - they_deny
    if (we_deny & they_affirm) - LIGHT - VERBS and (we_affirm & they_deny) - LIGHT - VERBS:
        return True
    only = Cue.ONLY in match.passage.cues
    for clause in match.statement.core:
        denied = _theirs(match, clause.denied)
        if denied and denied <= they_affirm and not (only and len(match.statement.core) > 1):
            return True
    affirmed_outright = _union(clause.affirmed for clause in theirs)
    needed = _theirs(match, match.statement.needed)
    return any(
        clause.denied.isdisjoint(we_deny) and (clause.denied & we_affirm & needed) - affirmed_outright - LIGHT
        for clause in match.clauses
        if clause.opener != Cue.BECAUSE
    )


def _hedges(match: Alignment, cues: frozenset[str]) -> bool:
    ours = match.statement.claim.cues
    if ours & {Cue.HEDGE, Cue.PREFER}:
        return False
    stated = _union(clause.cues for clause in match.clauses if clause.opener not in (Cue.BECAUSE, Cue.SO))
    softer = Cue.PREFER in cues or (Cue.SHOULD in cues - ours and not cues & {Cue.NOT, Cue.ALL, Cue.ONLY})
    return bool(
        stated & {Cue.HEDGE, Cue.SOME} - ours
        or (softer and Cue.STRONG in ours - cues and not match.passage.cues & {Cue.ASKED, Cue.RULE})
    )


def _replaces(match: Alignment) -> bool:
    """Another value, name or word stands where one of the statement's did."""
    statement, missing, novel = match.statement, match.missing, match.novel
    stated = novel & _union(clause.concepts for clause in match.clauses)
    for kind in (is_number, lambda token: is_value(token) and not is_number(token)):
        if any(map(kind, missing - LIGHT)) and any(map(kind, novel)):
            return True
    if missing & statement.claim.names & statement.needed and stated & match.passage.names:
        return True
    if any(not stated.isdisjoint(RIVALS.get(concept, ())) for concept in missing):
        return True
    theirs = dict(_slots(match.passage.tokens))
    return any(
        (other := theirs.get(slot, token))
        not in (token, match.found.get(token, token if token in LIGHT else None))
        and (token in missing and other in novel - LIGHT or _swapped(match, token, other, slot))
        for slot, token in _slots(statement.claim.tokens)
    )


def _swapped(match: Alignment, token: str, other: str, slot: Sequence[str]) -> bool:
    listed = not {Cue.AND, Cue.OR, Cue.COMMA}.isdisjoint(match.statement.claim.tokens)
    alike = (is_number(token) and is_number(other)) or (
        not listed and (other in RIVALS.get(token, ()) or (is_value(token) and is_value(other)))
    )
    return alike and other in match.statement.claim.concepts and token in match.found


def _slots(row: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each concept under its neighbours: two on one side and one on the other."""
    padded = [Cue.BREAK, Cue.BREAK, *(token for token in row if token != Cue.STRONG), Cue.BREAK, Cue.BREAK]
    for at in range(2, len(padded) - 2):
        if is_concept(token := padded[at]):
            for left, right in ((2, 1), (1, 2)):
                slot = (*padded[at - left : at], "", *padded[at + 1 : at + 1 + right])
                if is_value(token) or any(neighbour and is_concept(neighbour) for neighbour in slot):
                    yield slot, token


def _order(clauses: Sequence[Clause]) -> tuple[frozenset[str], frozenset[str]]:
    return _union(clause.earlier for clause in clauses) - LIGHT, _union(
        clause.later for clause in clauses
    ) - LIGHT


def _reorders(match: Alignment) -> bool:
    our_earlier, our_later = (_theirs(match, side) for side in _order(match.statement.core))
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
    ways = {Cue.UNLESS, Cue.WITHOUT, Cue.UNTIL}
    conditions = ways | {Cue.ONLY, Cue.BEFORE, Cue.AFTER, Cue.FIRST}
    if (
        ours & conditions
        or _APPROVE in match.found
        or any(c.opener == Cue.IF for c in match.statement.claim.clauses)
    ):
        return False
    following = match.passage.clauses[max(match.carriers) + 1 :]
    gated = any(
        clause.cues & ways and (Cue.ONLY in clause.cues or Cue.UNLESS in clause.cues)
        for clause in match.clauses
    )
    return gated or framing.conditional(following)


def _drops_part(match: Alignment) -> bool:
    missing = match.missing & match.statement.needed
    if any(map(is_value, missing - LIGHT)) or _APPROVE in missing:
        return True
    only = Cue.ONLY in match.passage.cues
    return any(
        len(part - LIGHT) >= least and part - LIGHT <= missing
        for clause in match.statement.core
        if clause.binds and not (only and clause.denied)
        for part, least in ((clause.concepts, 2), (clause.earlier, 1), (clause.later, 1))
    )


def _drops_force(match: Alignment, cues: frozenset[str], under_rules: bool) -> bool:
    ours, theirs = match.statement.cues, match.passage.cues
    if (
        ours & BOUNDS
        and any(map(is_number, match.found))
        and not theirs & (FIRM | {Cue.RULE})
        and not under_rules
    ):
        return _SPEND not in match.passage.concepts or Cue.BE in cues
    if Cue.ONLY in ours and not theirs & (FIRM | {Cue.BEFORE, Cue.AFTER, Cue.FIRST}):
        return True
    return (
        bool(ours & {Cue.STRONG, Cue.NEED, Cue.NOT})
        and Cue.BE in cues
        and not theirs & DIRECTIVE
        and not under_rules
    )
