"""A passage that keeps a statement's shape and puts something else in one of its places."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile

from contextlab.judging.alignment import Alignment
from contextlab.judging.claims import JOINTS
from contextlab.judging.lexicon import LIGHT, RIVALS, Cue
from contextlab.judging.tokens import NAME, is_concept, is_number

NEAR_COPY = 0.55
LONGEST_SUBSTITUTE = 3
_OPPOSITE = ("un", "non", "dis")


def replaces(match: Alignment) -> bool:
    return (
        _other_value(match)
        or _other_amount(match)
        or _other_compound(match)
        or _swapped(match)
        or _other_word(match)
    )


def _other_value(match: Alignment) -> bool:
    """A number, name or one of a known set of rivals is gone, and another of its kind has come."""
    missing, novel, stated = match.missing, match.novel, match.added
    lost_number = any(map(is_number, missing - LIGHT)) or ("1" in missing and any(map(is_number, stated)))
    lost_name = missing & match.statement.claim.names & match.statement.needed
    return bool(
        (lost_number and any(map(is_number, novel)))
        or _updated(match)
        or (any(name[0] == NAME for name in missing) and any(name[0] == NAME for name in novel))
        or (lost_name and (stated & match.passage.names or any(name[0] == NAME for name in stated)))
        or any(not stated.isdisjoint(RIVALS.get(concept, ())) for concept in missing)
        or any(prefix + concept in novel for concept in match.statement.objects for prefix in _OPPOSITE)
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
    return any(one[0] == other[0] or one[-1] == other[-1] for one in ours - theirs for other in theirs - ours)


def _swapped(match: Alignment) -> bool:
    """Two things have changed places, and not within a list."""
    ours, row = match.statement.claim.tokens, match.passage.tokens
    for start in range(len(row) - len(ours) + 1):
        theirs = row[start : start + len(ours)]
        if (
            theirs[0] in ours
            and len(moved := [at for at, token in enumerate(ours) if token != theirs[at]]) == 2
        ):
            one, other = moved
            between = ours[one + 1 : other]
            listed = all(token in JOINTS or is_concept(token) for token in between)
            if (ours[one], ours[other]) == (theirs[other], theirs[one]) and not listed:
                return True
    return False


def _other_word(match: Alignment) -> bool:
    """In what is otherwise a copy, a word gives way to one that is not known to mean the same."""
    gone = (match.missing & match.statement.needed) - LIGHT
    if not 0 < len(gone) <= LONGEST_SUBSTITUTE:
        return False
    ours, theirs = _row(match.statement.claim.tokens), _row(match.passage.tokens)
    edits = SequenceMatcher(None, ours, theirs).get_opcodes()
    if sum(end - start for kind, start, end, *_ in edits if kind == "equal") < NEAR_COPY * len(ours):
        return False
    for kind, start, end, their_start, their_end in edits:
        if kind == "replace" and gone.issubset(ours[start:end]):
            put = theirs[their_start:their_end]
            beside = list(takewhile(is_concept, put if start else reversed(put)))
            new = (match.novel - LIGHT) & match.clauses[0].concepts
            return len(beside) <= LONGEST_SUBSTITUTE and bool(new) and new.issubset(beside)
    return False


def _row(tokens: Sequence[str]) -> list[str]:
    return [token for token in tokens if token not in (Cue.STRONG, Cue.ENDED, Cue.NOW, Cue.SOME)]
