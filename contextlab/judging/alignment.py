"""Which of a statement's concepts a passage has, and in which of its clauses."""

from dataclasses import dataclass
from functools import lru_cache

from contextlab.judging.claims import DIRECTIVE, Claim, Clause, is_value, parts_of_name, read
from contextlab.judging.lexicon import APPROVE, LIGHT, NEAR, VERBS, Cue
from contextlab.judging.tokens import NAME

LIGHT_WEIGHT, NAME_WEIGHT = 0.25, 1.6
ASIDE_SHARE = 0.25
"""Leaving out a reason or a remark costs this share of leaving out part of the rule itself."""
NEAR_CREDIT = 0.6
ROOT = 5


@dataclass(frozen=True, slots=True)
class Statement:
    claim: Claim
    core: tuple[Clause, ...]
    """The clauses that carry the statement, without its reasons, examples and remarks."""
    needed: frozenset[str]
    cues: frozenset[str]
    """The concepts and cues of the core."""
    weights: dict[str, float]
    objects: frozenset[str]
    """What the core is about, apart from its verbs."""

    @property
    def binds(self) -> bool:
        return any(clause.binds for clause in self.core)


@lru_cache(maxsize=4096)
def statement_of(text: str) -> Statement:
    claim = read(text)
    core = _core(claim)
    weights = {
        concept: LIGHT_WEIGHT
        if concept in LIGHT
        else NAME_WEIGHT
        if is_value(concept) or concept in claim.names
        else 1
        for concept in sorted(claim.concepts)
    }
    needed = frozenset().union(*(clause.concepts for clause in core))
    objects = needed - LIGHT - {clause.verb for clause in core} - {APPROVE}
    return Statement(
        claim, core, needed, frozenset().union(*(clause.cues for clause in core)), weights, objects
    )


def _core(claim: Claim) -> tuple[Clause, ...]:
    main = [clause for clause in claim.clauses if not _is_aside(clause)] or list(claim.clauses)
    if not any(clause.binds and clause.concepts for clause in main):
        return tuple(main)
    core: list[Clause] = []
    subject = None
    for clause in main:
        if clause.binds or clause.opener == Cue.IF or clause.earlier or clause.later:
            if subject and (Cue.IT in clause.cues or len(clause.concepts - VERBS - LIGHT) == 0):
                core.append(subject)  # "The bucket is shared, so never empty it"
            core.append(clause)
            subject = None
        elif clause.concepts:
            subject = clause
    return tuple(core)


def _is_aside(clause: Clause) -> bool:
    if clause.opener in (Cue.BECAUSE, Cue.RATHER):
        return True
    if clause.opener == Cue.BRACKET:
        return not clause.cues & (DIRECTIVE | {Cue.UNLESS})
    return Cue.PAST in clause.cues and not clause.cues & {Cue.ASKED, Cue.NEED, Cue.RULE}


@dataclass(frozen=True, slots=True)
class Alignment:
    statement: Statement
    passage: Claim
    found: dict[str, str]
    """For each of the statement's concepts that the passage has, the passage's own."""
    coverage: float
    weight: float
    """How much of the statement is found, as a share and in all."""
    carriers: tuple[int, ...]
    """The places of the passage's clauses that state it, the one with the most of it first."""

    @property
    def clauses(self) -> list[Clause]:
        return [self.passage.clauses[at] for at in self.carriers]

    @property
    def cues(self) -> frozenset[str]:
        return frozenset().union(*(clause.cues for clause in self.clauses))

    @property
    def missing(self) -> frozenset[str]:
        return self.statement.claim.concepts.difference(self.found)

    @property
    def novel(self) -> frozenset[str]:
        return self.passage.concepts.difference(self.found.values())


def align(statement: Statement, passage: Claim) -> Alignment:
    inside = {
        part: name for name in sorted(passage.concepts) if name[0] == NAME for part in parts_of_name(name)
    }
    found = {
        concept: same for concept in statement.weights if (same := _counterpart(concept, passage, inside))
    }
    credit = {concept: statement.weights[concept] for concept in found}
    spare = passage.concepts - statement.claim.concepts
    allowance = sum(credit.values()) / 2 + 0.5  # near words can complete a match, but not make one
    for concept, weight in statement.weights.items():
        if (
            concept not in found
            and weight <= allowance
            and (near := spare.intersection(NEAR.get(concept, ())))
        ):
            found[concept], credit[concept] = min(near), weight * NEAR_CREDIT
            allowance -= weight
    carriers = _carriers(passage, {found[concept]: share for concept, share in credit.items()})
    # Notes leave out the verb: "No sudo" says all that "Never run sudo" does.
    other_verbs = any(passage.clauses[at].verb in spare - LIGHT for at in carriers)
    implied = () if other_verbs else {clause.verb for clause in statement.core}
    lacking = sum(
        (weight - credit.get(concept, 0))
        * (1 if concept in statement.needed and concept not in implied else ASIDE_SHARE)
        for concept, weight in statement.weights.items()
    )
    total = sum(credit.values())
    return Alignment(statement, passage, found, total / (total + lacking or 1), total, carriers)


def _counterpart(concept: str, passage: Claim, inside: dict[str, str]) -> str | None:
    if concept in passage.concepts:
        return concept
    if concept[0] != NAME:
        return None if is_value(concept) else inside.get(concept) or _same_root(concept, passage)
    parts = parts_of_name(concept)
    if not parts:
        return None
    if any(list(passage.tokens[at : at + len(parts)]) == parts for at in range(len(passage.tokens))):
        return parts[0]
    other = inside.get(parts[-1], "")
    shorter, longer = sorted((concept[1:], other[1:]), key=len)
    return other if shorter and longer.endswith("/" + shorter) else None


def _same_root(concept: str, passage: Claim) -> str | None:
    """The stemmer keeps "compare" from "comparison", and knows no language but English."""
    root = concept[: max(ROOT, len(concept) - 2)]
    if len(root) < ROOT:
        return None
    return min(
        (other for other in passage.concepts if other.startswith(root) and len(other) <= len(concept) + 4),
        default=None,
    )


def _carriers(passage: Claim, shares: dict[str, float]) -> tuple[int, ...]:
    """The fewest clauses that hold all that was found."""
    held = [sum(shares.get(concept, 0) for concept in sorted(clause.concepts)) for clause in passage.clauses]
    left = set(shares)
    carriers = []
    for at in sorted(range(len(held)), key=lambda at: (-held[at], not passage.clauses[at].binds)):
        if not left.isdisjoint(passage.clauses[at].concepts):
            carriers.append(at)
            left -= passage.clauses[at].concepts
    return tuple(carriers)
