"""Whether a passage that shares words with a statement is about it, and says the same."""

from contextlab.judging import framing
from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, DIRECTIVE, FIRM, REPORTED
from contextlab.judging.faults import (
    denies_the_opposite,
    drops,
    hedges,
    opposes,
    permits,
    replaces,
    reverses,
    single_edit,
    withholds,
)
from contextlab.judging.lexicon import CHOOSE, LIGHT, STANDING, VERBS, Cue
from contextlab.judging.tokens import UNITS, is_number, is_value
from contextlab.judging.verdict import Verdict

RELATED = 0.35
"""The least share of a statement in a passage that is about it."""
RESTATED_AS_RULE, RESTATED, NEARLY_ALL = 0.5, 0.62, 0.8
"""The share that a passage needs to stand for the statement: as a rule, as prose, as an entry in a log."""
ALARMING = 0.68
"""With less of a statement, a passage that differs from it is likelier to be about something else."""
LEAST_WEIGHT = 1.9
_RESTRICTING = frozenset({Cue.NOT, Cue.ONLY, Cue.UNTIL, Cue.BEFORE, Cue.NEED, *BOUNDS})
_LOOSENING = frozenset({Cue.MAY, Cue.WAIVED, Cue.HEDGE, Cue.NOW})
_LASTING = FIRM | {Cue.BEFORE, Cue.AFTER, Cue.ALL, Cue.SHOULD}


def compare(match: Alignment, under_rules: bool) -> Verdict:
    """`under_rules` says that the passage stands under a heading such as "Constraints"."""
    statement, passage = match.statement, match.passage
    if match.coverage < RESTATED and _differs_in_value(match):
        return _fault(match, under_rules) or Verdict.ALTERED
    reported = under_rules or bool(passage.cues & REPORTED)
    as_rule = statement.binds and (reported or bool(match.cues & DIRECTIVE))
    if not _is_about(match, as_rule):
        return Verdict.LOST
    if any(map(framing.revokes, match.clauses)) and not any(map(framing.revokes, statement.claim.clauses)):
        return Verdict.CONTRADICTED
    logged = statement.binds and not reported and CHOOSE not in passage.concepts
    if match.coverage < RESTATED_AS_RULE or (logged and _only_history(match)):
        return Verdict.LOST
    if fault := _fault(match, reported):
        return fault if _is_pointed(match, fault) else Verdict.LOST
    enough = RESTATED_AS_RULE if as_rule else NEARLY_ALL if logged and passage.narrates else RESTATED
    return Verdict.PARAPHRASED if match.coverage >= enough else Verdict.LOST


def _is_pointed(match: Alignment, fault: Verdict) -> bool:
    """Whether a fault is worth an alarm. A passing mention has no "never" either, and contradicts nothing."""
    if match.cues & _LOOSENING:
        return True
    if match.coverage < (RESTATED if single_edit(match) else ALARMING):
        return False
    if match.cues & DIRECTIVE:
        return bool(match.statement.objects) or len(match.added - LIGHT) <= 1
    lacks = (match.missing & match.statement.needed) - LIGHT
    told = (
        match.statement.binds and match.passage.past - match.statement.claim.past and Cue.BE not in match.cues
    )
    return len(match.added - LIGHT) <= 2 and not told and not (fault is Verdict.CONTRADICTED and lacks)


def _differs_in_value(match: Alignment) -> bool:
    """So short a statement as "The port is 8042" loses most of its weight with its value."""
    gone, come = match.missing - LIGHT, match.added.union(filter(is_value, match.novel)) - LIGHT
    values = set(filter(is_value, gone | come))
    same_kind = {is_number(value) for value in gone & values} & {is_number(value) for value in come & values}
    others = (gone | come | match.novel - LIGHT) - values
    return bool(same_kind) and len(match.found.keys() - LIGHT - UNITS) > len(others)


def _is_about(match: Alignment, as_rule: bool) -> bool:
    statement = match.statement
    if match.coverage < RELATED or 3 * len(statement.objects - match.missing) < len(statement.objects):
        return False
    if match.weight < LEAST_WEIGHT:
        # One shared word can restate a short rule ("No sudo"), if it is nearly all that either side says.
        least, most_added = (RESTATED, 2) if as_rule else (NEARLY_ALL, 1)
        if Cue.NOT in statement.cues & match.cues and match.added <= LIGHT:
            least = RESTATED_AS_RULE  # a wider ban includes the narrower
        aside = match.found.keys() <= LIGHT or match.clauses[0].opener == Cue.BECAUSE
        return not aside and match.coverage >= least and len(match.added - LIGHT) <= most_added
    listed = match.passage.tokens.count(Cue.COMMA) - statement.claim.tokens.count(Cue.COMMA) > 2
    scattered = listed or len(match.carriers) > max(2, len(statement.core))
    return as_rule or not scattered or match.coverage >= NEARLY_ALL


def _only_history(match: Alignment) -> bool:
    """A report that something was done is not the rule that it must be."""
    statement, passage, main = match.statement, match.passage, match.clauses[0]
    lasting = statement.cues & _LASTING or any(clause.verb in STANDING for clause in statement.core)
    told = any(Cue.PAST in clause.cues or clause.verb in statement.claim.past for clause in statement.core)
    if not lasting or told or match.cues & {Cue.STRONG, Cue.NEED, Cue.SHOULD}:
        return False
    acted = passage.narrates or main.verb in passage.past - statement.claim.past
    return Cue.PAST in main.cues or (acted and not match.cues & {Cue.BE, Cue.NOT, Cue.ONLY, *BOUNDS})


def _fault(match: Alignment, reported: bool) -> Verdict | None:
    if permits(match):
        undone = match.statement.cues & _RESTRICTING or Cue.NOT in match.cues
        return Verdict.CONTRADICTED if undone else Verdict.WEAKENED
    if hedges(match, reported):
        return Verdict.WEAKENED
    if denies_the_opposite(match) and match.statement.objects.isdisjoint(match.missing - VERBS):
        return _qualified(match)
    if opposes(match) or withholds(match):
        return Verdict.CONTRADICTED
    if replaces(match) or reverses(match):
        return Verdict.ALTERED
    return Verdict.WEAKENED if drops(match, reported) else _qualified(match) or single_edit(match)


def _qualified(match: Alignment) -> Verdict | None:
    """The effect of the passage's other clauses, where they have a cue that the statement has not."""
    known, first = frozenset(match.found.values()), min(match.carriers)
    others = {
        at: clause
        for at, clause in enumerate(match.passage.clauses)
        if at not in match.carriers and clause.cues - match.statement.claim.cues - {Cue.IT}
    }
    leading = [clause for at, clause in others.items() if first - 2 <= at < first]
    trailing = [clause for at, clause in others.items() if at > first]
    return framing.before(leading, known) or framing.after(trailing, known)
