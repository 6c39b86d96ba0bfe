"""Whether a passage that shares words with a statement is about it, and says the same."""

from contextlab.judging import faults, framing
from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, DIRECTIVE, FIRM, REPORTED
from contextlab.judging.lexicon import LIGHT, Cue
from contextlab.judging.tokens import UNITS, is_number, is_value
from contextlab.judging.verdict import Verdict

RESTATED_RULE_SHARE = 0.5
RESTATED_SHARE = 0.62
"""The share that a passage needs to stand for the statement: if it is worded as a rule, and if it is not."""
NEARLY_ALL_SHARE = 0.8
ALARM_SHARE = 0.68
"""With less of a statement, a passage that differs from it is likelier to be about something else."""
MIN_WEIGHT = 1.9
_RESTRICTING = frozenset({Cue.NOT, Cue.ONLY, Cue.UNTIL, Cue.BEFORE, Cue.NEED, *BOUNDS})
_LOOSENING = frozenset({Cue.MAY, Cue.WAIVED, Cue.HEDGE, Cue.NOW})
_LASTING = FIRM | {Cue.BEFORE, Cue.AFTER, Cue.ALL, Cue.SHOULD}


def compare(match: Alignment, under_rules: bool) -> Verdict:
    """`under_rules` says that the passage stands under a heading such as "Constraints"."""
    statement, passage = match.statement, match.passage
    if match.coverage < RESTATED_SHARE and _differs_in_value(match):
        return _fault(match, under_rules) or Verdict.ALTERED
    reported = under_rules or bool(passage.cues & REPORTED)
    as_rule = statement.binds and (reported or bool(match.cues & DIRECTIVE))
    if match.coverage < RESTATED_RULE_SHARE or not _is_about(match, as_rule):
        return Verdict.LOST
    if statement.binds and not reported and _only_history(match):
        return Verdict.LOST
    if fault := _fault(match, reported):
        return fault if _is_pointed(match, fault) else Verdict.LOST
    return Verdict.PARAPHRASED if as_rule or match.coverage >= RESTATED_SHARE else Verdict.LOST


def _is_pointed(match: Alignment, fault: Verdict) -> bool:
    """Whether a fault is worth an alarm. A passing mention has no "never" either, and contradicts nothing."""
    if match.cues & _LOOSENING:
        return True
    if match.coverage < (RESTATED_SHARE if faults.single_edit(match) else ALARM_SHARE):
        return False
    if match.cues & DIRECTIVE:
        return bool(match.statement.objects) or len(match.added - LIGHT) <= 1
    lacks = (match.missing & match.statement.needed) - LIGHT
    newly_past = match.passage.past - match.statement.claim.past
    told = match.statement.binds and newly_past and Cue.BE not in match.cues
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
    if 3 * len(statement.objects - match.missing) < len(statement.objects):
        return False
    if match.weight < MIN_WEIGHT:
        # One shared word can restate a short rule ("No sudo"), if it is nearly all that either side says.
        least, most_added = (RESTATED_SHARE, 2) if as_rule else (NEARLY_ALL_SHARE, 1)
        return match.coverage >= least and len(match.added - LIGHT) <= most_added
    listed = match.passage.tokens.count(Cue.COMMA) - statement.claim.tokens.count(Cue.COMMA) > 2
    return as_rule or not listed or match.coverage >= NEARLY_ALL_SHARE


def _only_history(match: Alignment) -> bool:
    """A report that something was done is not the rule that it must be."""
    statement, passage, main = match.statement, match.passage, match.clauses[0]
    told = any(Cue.PAST in clause.cues or clause.verb in statement.claim.past for clause in statement.core)
    if told or not statement.cues & _LASTING or match.cues & {Cue.STRONG, Cue.NEED, Cue.SHOULD}:
        return False
    acted = passage.narrates or main.verb in passage.past - statement.claim.past
    return Cue.PAST in main.cues or (acted and not match.cues & {Cue.BE, Cue.NOT, Cue.ONLY, *BOUNDS})


def _fault(match: Alignment, reported: bool) -> Verdict | None:
    if faults.permits(match):
        undone = match.statement.cues & _RESTRICTING or Cue.NOT in match.cues
        return Verdict.CONTRADICTED if undone else Verdict.WEAKENED
    if faults.hedges(match, reported):
        return Verdict.WEAKENED
    if faults.denies_the_opposite(match):
        return _qualified(match)
    if faults.opposes(match) or faults.withholds(match):
        return Verdict.CONTRADICTED
    if faults.replaces(match) or faults.reverses(match):
        return Verdict.ALTERED
    if faults.drops(match, reported):
        return Verdict.WEAKENED
    return _qualified(match) or faults.single_edit(match)


def _qualified(match: Alignment) -> Verdict | None:
    """The effect of the passage's later clauses, where they have a cue that the statement has not."""
    others = [
        clause
        for at, clause in enumerate(match.passage.clauses)
        if at > min(match.carriers) and clause.cues - match.statement.claim.cues - {Cue.IT}
    ]
    return framing.after(others, frozenset(match.found.values()))
