"""A statement prepared for judging: which of its parts carry it, and how much each concept counts."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse, pairwise

from contextlab.context.text import sentences
from contextlab.judging.claims import BOUNDS, DIRECTIVE, GATES, Clause, Proposition, read, union
from contextlab.judging.lexicon import APPROVE, CHOOSE, LIGHT, OBLIGING, SUBJECTS, VERBS, Cue, words
from contextlab.judging.tokens import UNITS, is_number, is_value, parts_of_name

Keys = tuple[str, ...]
"""The search keys that a sentence must all have to count as having one concept."""
LIGHT_WEIGHT = 0.25
NAME_WEIGHT = 1.6
_UNSEARCHED = LIGHT | UNITS
SENTENCE_WORDS = 4
"""A run of so many words is taken for a sentence, and not for an entry in a list."""
MAX_JOINTS = 8
"""What is kept is read again at each joint, so a sentence with more of them is left whole."""
_JOINT = re.compile(r"(, | [-–—] |(?<!,) (?=so |even (?:if|when|though) |or \w++(?: will|['’]ll) ))")
_LIMITING = frozenset({Cue.UNLESS, Cue.REVOKED, *BOUNDS})
_CARRYING_ON = frozenset({Cue.AND, Cue.OR, Cue.BUT, Cue.RATHER, Cue.IF, Cue.NOT, Cue.ONLY, Cue.AFTER, *GATES})


@dataclass(frozen=True, slots=True)
class ParsedStatement:
    text: str
    words: list[str]
    claim: Proposition
    core: tuple[Clause, ...]
    """The clauses that carry the statement, without its reasons, examples and remarks."""
    needed: frozenset[str]
    cues: frozenset[str]
    """The concepts and the cues of the core."""
    objects: frozenset[str]
    """What the core is about, apart from its verbs."""
    binds: bool
    weights: dict[str, float]
    keys: dict[Keys, float]
    """The weights as an index is searched for them."""
    value_keys: list[Keys]
    core_weight: float

    @property
    def is_bare(self) -> bool:
        """A name, number or short phrase claims nothing, so nothing around it can deny it."""
        return not (self.binds or self.claim.cues) and len(self.weights) <= 2


@lru_cache(maxsize=1024)
def statement_of(text: str) -> ParsedStatement:
    claim = read(text)
    core = _core(claim)
    needed = union(clause.concepts for clause in core)
    weights = {concept: _weight(concept, claim) for concept in sorted(claim.concepts)}
    searched = {
        concept: keys_of(concept)
        for concept in weights
        if concept not in _UNSEARCHED or claim.concepts <= _UNSEARCHED
    }
    return ParsedStatement(
        text,
        words(text),
        claim,
        core,
        needed,
        cues=union(clause.cues for clause in core),
        objects=needed - LIGHT - {clause.verb for clause in core} - {APPROVE},
        binds=any(clause.binds for clause in core),
        weights=weights,
        keys={keys: weights[concept] for concept, keys in searched.items()},
        value_keys=[keys for concept, keys in searched.items() if is_value(concept) and concept in needed],
        core_weight=sum(weights[concept] for concept in searched if concept in needed),
    )


def _weight(concept: str, claim: Proposition) -> float:
    if concept in LIGHT:
        return LIGHT_WEIGHT
    return NAME_WEIGHT if is_value(concept) or concept in claim.names else 1


def keys_of(concept: str) -> Keys:
    """A path is found by its last part, and a time of day by its hour."""
    if is_number(concept):
        return tuple(words(concept.partition(":")[0]))
    return (is_value(concept) and parts_of_name(concept.rpartition("/")[2])) or (concept,)


def _core(claim: Proposition) -> tuple[Clause, ...]:
    """A rule stands without its reason or its story. A fact or a decision does not."""
    if not any(clause.binds and clause.verb != CHOOSE and not _is_aside(clause) for clause in claim.clauses):
        return (
            tuple(clause for clause in claim.clauses if clause.opener not in (Cue.BRACKET, Cue.RATHER))
            or claim.clauses
        )
    firm = bool(claim.cues & DIRECTIVE)
    core: list[Clause] = []
    subject = None
    for clause in filterfalse(_is_aside, claim.clauses):
        conditions = clause.opener == Cue.IF or clause.later
        if clause.binds or conditions or (not firm and any(map(is_value, clause.concepts))):
            if subject and (Cue.IT in clause.cues or not clause.concepts - VERBS - LIGHT):
                core.append(subject)  # "The bucket is shared, so never empty it"
            core.append(clause)
            subject = None
        elif clause.concepts:
            subject = clause
    return tuple(core) if any(clause.concepts - LIGHT for clause in core) else claim.clauses


def _is_aside(clause: Clause) -> bool:
    if clause.opener in (Cue.BECAUSE, Cue.RATHER):
        return True
    if clause.opener == Cue.BRACKET:
        return not clause.cues & (DIRECTIVE | {Cue.UNLESS})
    return Cue.PAST in clause.cues and not clause.cues & {Cue.ASKED, Cue.NEED, Cue.RULE}


def instructions(text: str) -> list[str]:
    """The parts of a statement that can be judged one by one. A fact or a decision keeps all of its words."""
    parts = [part.strip() for part in sentences(text.replace("; ", ";\n")) if words(part)]
    if len(parts) > 1:
        parts = [part for part in parts if any(clause.binds for clause in read(part).clauses)] or parts
    return list(map(_trimmed, parts))


def _trimmed(sentence: str) -> str:
    kept, *rest = _JOINT.split(sentence)
    if len(rest) > 2 * MAX_JOINTS:
        return sentence
    for at in range(0, len(rest), 2):
        joint, piece = rest[at : at + 2]
        if _is_rule(kept) and (_is_remark(piece, last=at + 2 == len(rest)) or _is_alternative(kept, piece)):
            continue
        follows = piece.startswith("so ") and _is_rule(piece) and _is_remark(kept, last=True)
        kept = piece[3:] if follows else kept + joint + piece
    return kept


def _is_rule(text: str) -> bool:
    return any(clause.binds for clause in read(text).clauses)


def _is_alternative(rule: str, piece: str) -> bool:
    """A ban holds without the advice on what to do in its place: "don't patch it, wrap it"."""
    claim = read(piece)
    return claim.tokens[1:2] == (Cue.IT,) and Cue.NOT in read(rule).cues - claim.cues


def _is_remark(piece: str, last: bool) -> bool:
    """An emphasis ("not even in tests"), or a sentence with a subject of its own that obliges nobody."""
    row, claim = words(piece), read(piece)
    if "even" in row[:2] or not (row and claim.clauses):
        return True
    if _obliges(row, claim):
        return False
    if row[0] in SUBJECTS:
        return True
    if row[0] in ("so", "or"):
        return len(row) > 2
    if row[0] in ("then", "also") or claim.tokens[0] in _CARRYING_ON or claim.clauses[0].verb:
        return False
    return last and len(row) >= SENTENCE_WORDS and claim.cues.isdisjoint({Cue.OR, Cue.AND})


def _obliges(row: list[str], claim: Proposition) -> bool:
    """It is a rule too, or it gives a value that the rule needs: "Use the replica, it is db-02"."""
    return bool(
        not OBLIGING.isdisjoint(row)
        or claim.cues & _LIMITING
        or Cue.NEED in claim.cues
        or any(cue == Cue.BE and is_value(value) for cue, value in pairwise(claim.tokens))
    )
