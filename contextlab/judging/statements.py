"""A statement prepared for judging: which of its clauses carry it, and how much each concept counts."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

from contextlab.judging.claims import DIRECTIVE, Claim, Clause, read, union
from contextlab.judging.index import Keys
from contextlab.judging.lexicon import APPROVE, CHOOSE, LIGHT, VERBS, Cue
from contextlab.judging.tokens import UNITS, is_number, is_value, parts_of_name
from contextlab.judging.words import words

LIGHT_WEIGHT, NAME_WEIGHT = 0.25, 1.6
_UNSEARCHED = LIGHT | UNITS


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    words: list[str]
    claim: Claim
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
def statement_of(text: str) -> Statement:
    claim = read(text)
    core = _core(claim)
    needed = union(clause.concepts for clause in core)
    weights = {concept: _weight(concept, claim) for concept in sorted(claim.concepts)}
    searched = {
        concept: keys_of(concept)
        for concept in weights
        if concept not in _UNSEARCHED or claim.concepts <= _UNSEARCHED
    }
    return Statement(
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


def _weight(concept: str, claim: Claim) -> float:
    if concept in LIGHT:
        return LIGHT_WEIGHT
    return NAME_WEIGHT if is_value(concept) or concept in claim.names else 1


def keys_of(concept: str) -> Keys:
    """A path is found by its last part, and a time of day by its hour."""
    if is_number(concept):
        return tuple(words(concept.partition(":")[0]))
    return (is_value(concept) and parts_of_name(concept.rpartition("/")[2])) or (concept,)


def _core(claim: Claim) -> tuple[Clause, ...]:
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
        conditions = clause.opener == Cue.IF or clause.earlier or clause.later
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
