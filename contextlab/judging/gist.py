"""The instructions in a statement, without the reasons and remarks that people type around them."""

import re
from itertools import pairwise

from contextlab.context.text import sentences
from contextlab.judging.claims import BOUNDS, GATES, Claim, read
from contextlab.judging.lexicon import AUXILIARIES, CHOOSE, OBLIGING, SUBJECTS, Cue
from contextlab.judging.tokens import is_value
from contextlab.judging.words import words

LONG_FOR_AN_ENTRY = 4
"""A run of so many words is taken for a sentence, and not for an entry in a list."""
MOST_JOINTS = 8
"""What is kept is read again at each joint, so a sentence with more of them is left whole."""
_JOINT = re.compile(r"(, | [-–—] |(?<!,) (?=so |even (?:if|when|though) |or \w++(?: will|['’]ll) ))")
_QUOTES = "\"“`'"
_LIMITING = frozenset({Cue.UNLESS, Cue.REVOKED, *BOUNDS})
_CARRYING_ON = frozenset({Cue.AND, Cue.OR, Cue.BUT, Cue.RATHER, Cue.IF, Cue.NOT, Cue.ONLY, Cue.AFTER, *GATES})


def instructions(text: str) -> list[str]:
    """The parts of a statement that can be judged one by one. A fact or a decision keeps all of its words."""
    parts = [part.strip() for part in sentences(text.replace("; ", ";\n")) if words(part)]
    if len(parts) > 1:
        parts = [part for part in parts if any(clause.binds for clause in read(part).clauses)] or parts
    return list(map(_trimmed, parts))


def _trimmed(sentence: str) -> str:
    kept, *rest = _JOINT.split(sentence)
    if len(rest) > 2 * MOST_JOINTS:
        return sentence
    for at in range(0, len(rest), 2):
        joint, piece = rest[at : at + 2]
        quoting = (kept.count('"') + kept.count("`")) % 2
        aside = _is_remark(piece, last=at + 2 == len(rest)) or _is_alternative(kept, piece)
        if aside and not quoting and _is_rule(kept):
            continue
        follows = piece.startswith("so ") and _is_rule(piece) and Cue.IT not in read(piece).cues
        kept = piece[3:] if follows and _is_remark(kept, last=True) else kept + joint + piece
    return kept


def _is_rule(text: str) -> bool:
    """Whether an instruction is complete here: "If you need a key" still waits for one."""
    claim = read(text)
    waits = claim.tokens[:1] == (Cue.IF,) and len(claim.clauses) == 1 and Cue.FIRST not in claim.cues
    orders = any(clause.binds and clause.verb != CHOOSE for clause in claim.clauses)
    return (orders or "please" in words(text)) and bool(claim.concepts) and not waits


def _is_alternative(rule: str, piece: str) -> bool:
    """A ban holds without the advice on what to do in its place: "don't patch it, wrap it"."""
    claim = read(piece)
    advises = "instead" in words(piece)[-1:] or claim.tokens[1:2] == (Cue.IT,)
    return advises and Cue.NOT in read(rule).cues - claim.cues and not claim.cues & _CARRYING_ON


def _is_remark(piece: str, last: bool) -> bool:
    """An emphasis ("not even in tests"), or a sentence with a subject of its own that obliges nobody."""
    row, claim = words(piece), read(piece)
    if "even" in row[:2] or not (row and claim.clauses):
        return True
    if piece[0] in _QUOTES or _obliges(row, claim):
        return False
    if row[0] in SUBJECTS:
        return True
    if (
        row[0] == "if"
    ):  # "..., if that breaks we are stuck" has a main clause, and "..., if it is late" has none
        return not SUBJECTS.isdisjoint(row[3:])
    if row[0] in ("so", "or"):
        return len(row) > 2 and (row[1] in SUBJECTS or row[2] in AUXILIARIES)
    if row[0] in ("then", "also") or claim.tokens[0] in _CARRYING_ON or claim.clauses[0].verb:
        return False
    listed = not last or claim.cues & {Cue.OR, Cue.AND} or Cue.AND in claim.tokens[-3:]
    return not AUXILIARIES.isdisjoint(row) or (len(row) >= LONG_FOR_AN_ENTRY and not listed)


def _obliges(row: list[str], claim: Claim) -> bool:
    """It is a rule too, or it gives a value that the rule needs: "Use the replica, it is db-02"."""
    return bool(
        not OBLIGING.isdisjoint(row)
        or claim.cues & _LIMITING
        or (Cue.NEED in claim.cues and row[0] in ("we", "you", "so"))
        or (Cue.SHOULD in claim.cues and row[0] not in SUBJECTS)
        or any(cue == Cue.BE and is_value(value) for cue, value in pairwise(claim.tokens))
    )
