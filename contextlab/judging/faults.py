"""The ways in which a passage turns a statement round, puts something else in it, or says less.

`reported` says that the passage is given as an instruction, by a heading or by "the user asked".
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise, takewhile

from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import BOUNDS, DIRECTIVE, FIRM, GATES, JOINTS, Clause, union
from contextlab.judging.framing import conditional
from contextlab.judging.lexicon import APPROVE, CHOOSE, LIGHT, OPPOSITES, RIVALS, SPEND, VERBS, Cue
from contextlab.judging.tokens import NAME, is_concept, is_number, is_value
from contextlab.judging.verdict import Verdict

_AWAITING = FIRM | GATES
NEAR_COPY_SHARE = 0.55
MAX_SUBSTITUTED_WORDS = 3
_WAYS_OUT = frozenset({Cue.UNLESS, Cue.WITHOUT, Cue.UNTIL})
_SEQUENCE = frozenset({Cue.BEFORE, Cue.AFTER, Cue.FIRST})
_CONDITIONS = _WAYS_OUT | _SEQUENCE | {Cue.ONLY, Cue.NEED}
_HARMLESS = frozenset(
    {"_", "_to", Cue.STRONG, Cue.ALL, Cue.NEED, Cue.SHOULD, Cue.ASKED, Cue.RULE, Cue.BE, Cue.IT}
    | {Cue.BREAK, Cue.COMMA, Cue.BRACKET, Cue.RATHER}
)
_LOOSENING = frozenset({Cue.HEDGE, Cue.MAY, Cue.WAIVED, Cue.SOME, Cue.UNLESS})
_OPPOSITES = ({Cue.BEFORE, Cue.AFTER}, {Cue.MOST, Cue.LEAST}, {Cue.OVER, Cue.UNDER})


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
    return crossed > len(our_earlier & earlier) + len(our_later & later)


def _order(clauses: Sequence[Clause]) -> tuple[frozenset[str], frozenset[str]]:
    return union(c.earlier for c in clauses) - LIGHT, union(c.later for c in clauses) - LIGHT


def replaces(match: Alignment) -> bool:
    checks = _other_value, _other_amount, _other_compound, _swapped, _other_word
    return any(check(match) for check in checks)


def _other_value(match: Alignment) -> bool:
    """A number, name or one of a known set of rivals is gone, and another of its kind has come."""
    missing, novel, stated = match.missing, match.novel, match.added
    lost_name = missing & match.statement.claim.names & match.statement.needed
    return bool(
        (any(map(is_number, missing)) and any(map(is_number, novel)))
        or _updated(match)
        or (any(name[0] == NAME for name in missing) and any(name[0] == NAME for name in novel))
        or (lost_name and (stated & match.passage.names or any(name[0] == NAME for name in stated)))
        or any(not stated.isdisjoint(RIVALS.get(concept, ())) for concept in missing)
    )


def _updated(match: Alignment) -> bool:
    """The number is there, and so is its successor: "The cap of 5 was raised to 8"."""
    if Cue.NOW in match.statement.claim.cues or not any(map(is_number, match.found)):
        return False
    news = [clause.concepts & match.novel for clause in match.passage.clauses if Cue.NOW in clause.cues]
    return any(any(map(is_number, new)) and len(new - LIGHT) <= 3 for new in news)


def _other_amount(match: Alignment) -> bool:
    """The same thing is counted, with another number: the old number may still stand elsewhere."""
    ours, theirs = (
        {(number, unit) for number, unit in pairwise(claim.tokens) if is_number(number) and is_concept(unit)}
        for claim in (match.statement.claim, match.passage)
    )
    return not {unit for _, unit in ours - theirs}.isdisjoint(unit for _, unit in theirs - ours)


def _other_compound(match: Alignment) -> bool:
    ours, theirs = match.statement.claim.compounds, match.passage.compounds
    return any(one[0] == other[0] for one in ours - theirs for other in theirs - ours)


def _swapped(match: Alignment) -> bool:
    """Two things have changed places, and not within a list."""
    ours, row = match.statement.claim.tokens, match.passage.tokens
    for start in range(len(row) - len(ours) + 1):
        theirs = row[start : start + len(ours)]
        if len(moved := [at for at, token in enumerate(ours) if token != theirs[at]]) == 2:
            one, other = moved
            listed = all(token in JOINTS or is_concept(token) for token in ours[one + 1 : other])
            if (ours[one], ours[other]) == (theirs[other], theirs[one]) and not listed:
                return True
    return False


def _other_word(match: Alignment) -> bool:
    """In what is otherwise a copy, a word gives way to one that is not known to mean the same."""
    gone = (match.missing & match.statement.needed) - LIGHT
    if not 0 < len(gone) <= MAX_SUBSTITUTED_WORDS:
        return False
    ours, theirs = _row(match.statement.claim.tokens), _row(match.passage.tokens)
    edits = SequenceMatcher(None, ours, theirs).get_opcodes()
    if sum(end - start for kind, start, end, *_ in edits if kind == "equal") < NEAR_COPY_SHARE * len(ours):
        return False
    for kind, start, end, their_start, their_end in edits:
        if kind == "replace" and gone.issubset(ours[start:end]):
            put = theirs[their_start:their_end]
            beside = list(takewhile(is_concept, put))
            new = (match.novel - LIGHT) & match.clauses[0].concepts
            return bool(new) and new.issubset(beside)
    return False


def _row(tokens: Sequence[str]) -> list[str]:
    return [token for token in tokens if token not in (Cue.STRONG, Cue.ENDED, Cue.NOW, Cue.SOME)]


def hedges(match: Alignment, reported: bool) -> bool:
    ours, theirs = match.statement.cues, union(clause.cues for clause in match.stating)
    if theirs & {Cue.HEDGE, Cue.QUESTION} - ours or _some_only(match) or _one_kind_only(match):
        return True
    return not reported and bool(theirs & {Cue.PREFER, Cue.SHOULD} - ours) and Cue.STRONG in ours - theirs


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
    if match.missing:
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
    if conditioned:
        return False
    gated = (c for c in match.clauses if c.cues & _WAYS_OUT and c.cues & {Cue.ONLY, Cue.UNLESS})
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
        if not (clause.denied and Cue.ONLY in match.passage.cues):  # "only A" says "A, and never B"
            parts = (clause.concepts, 2), (clause.earlier, 1), (clause.later, 1)
            if any(len(part - LIGHT) >= least and part - LIGHT <= gone for part, least in parts):
                return True
    return False


def _drops_item(match: Alignment) -> bool:
    """One entry of a list is gone, and nothing has come that could stand for it."""
    row, gone = match.statement.claim.tokens, match.missing & match.statement.needed
    entries = (set(filter(is_concept, entry)) - LIGHT for _, entry in groupby(row, JOINTS.__contains__))
    return match.novel <= LIGHT and any(entry and entry <= gone for entry in entries)


def _drops_force(match: Alignment) -> bool:
    """A limit has become a figure, an "only" has gone, or a rule has become a description."""
    ours, theirs = match.statement.cues, match.passage.cues
    if ours & BOUNDS and any(map(is_number, match.found)) and not theirs & FIRM:
        return SPEND not in match.passage.concepts  # "Budget: $50" is a limit
    if Cue.ONLY in ours and not theirs & (FIRM | _SEQUENCE):
        return True
    plain = CHOOSE in match.statement.needed or any(map(is_number, match.found))
    commented = match.added - LIGHT and not plain
    return (
        bool(ours & {Cue.STRONG, Cue.NEED, Cue.NOT} or commented)
        and Cue.BE in match.cues
        and not theirs & DIRECTIVE
    )


def single_edit(match: Alignment) -> Verdict | None:
    ours, theirs = match.statement.claim.tokens, match.passage.tokens
    cut, put = _difference(ours, theirs)
    if len(put) == 1 and is_value(put[0]) and put[0] in match.novel:
        return Verdict.ALTERED
    if (not put and _cuts_demand(match, cut)) or (not cut and _narrows_ban(match, put)):
        return Verdict.WEAKENED
    if len(cut) > 1 or len(put) > 1:
        return None
    if cut + put == [Cue.NOT]:
        return Verdict.CONTRADICTED
    if _LOOSENING.intersection(put):
        return Verdict.WEAKENED
    if (cut, put) == ([Cue.ONLY], []) and theirs.count(Cue.STRONG) <= ours.count(Cue.STRONG):
        return Verdict.WEAKENED
    return Verdict.ALTERED if cut and put and _differ(match, cut[0], put[0]) else None


def _cuts_demand(match: Alignment, cut: list[str]) -> bool:
    """One word of what is asked for is gone: "the paper receipt" is "the receipt"."""
    statement = match.statement
    demanded = union(clause.affirmed - {clause.verb} for clause in statement.core) - LIGHT
    one_word = len(statement.claim.tokens) == len(match.passage.tokens) + 1
    return statement.binds and one_word and bool(demanded & match.missing.intersection(cut))


def _narrows_ban(match: Alignment, put: list[str]) -> bool:
    """One word has come before what was forbidden: "never delete unmerged branches"."""
    if len(put) != 1 or put[0] not in match.novel - LIGHT - VERBS:
        return False
    banned = match.statement.objects & union(clause.denied for clause in match.statement.core)
    return any(word == put[0] and thing in banned for word, thing in pairwise(match.passage.tokens))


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
    counted = any(map(is_number, match.statement.needed)) and old not in VERBS  # "5 MB per file"
    return match.found.get(old) != new and (counted or LIGHT.isdisjoint((old, new)))
