"""Which of a statement's concepts a passage has, and in which of its clauses."""

from collections.abc import Iterable
from dataclasses import dataclass

from contextlab.judging.claims import Clause, Proposition, union
from contextlab.judging.lexicon import LIGHT, NEAR
from contextlab.judging.statements import ParsedStatement
from contextlab.judging.tokens import NAME, is_number, parts_of_name

ASIDE_SHARE = 0.25
"""Leaving out a reason or a remark costs this share of leaving out part of the rule itself."""
NEAR_CREDIT = 0.6
ROOT_LETTERS = 5


@dataclass(frozen=True, slots=True)
class Alignment:
    statement: ParsedStatement
    passage: Proposition
    found: dict[str, str]
    """For each of the statement's concepts that the passage has, the passage's own."""
    missing: frozenset[str]
    novel: frozenset[str]
    """The concepts that only the statement has, and those that only the passage has."""
    coverage: float
    weight: float
    """How much of the statement is found, as a share and in all."""
    carriers: list[int]
    """The places of the passage's clauses that state it, the one with the most of it first."""
    clauses: list[Clause]
    cues: frozenset[str]
    """Those clauses, and their cues."""

    @property
    def stating(self) -> list[Clause]:
        """The carriers that hold part of the core, and not just of a reason or a remark."""
        core = self.theirs(self.statement.needed)
        return [clause for clause in self.clauses if not core.isdisjoint(clause.concepts)]

    @property
    def added(self) -> frozenset[str]:
        """The novel concepts in the carriers."""
        return self.novel & union(clause.concepts for clause in self.clauses)

    def theirs(self, concepts: Iterable[str]) -> set[str]:
        return {self.found[concept] for concept in concepts if concept in self.found}


def align(statement: ParsedStatement, passage: Proposition) -> Alignment:
    weights = statement.weights
    found = {concept: same for concept in weights if (same := _counterpart(concept, passage))}
    credit = {concept: weights[concept] for concept in found}
    spare = passage.concepts - statement.claim.concepts
    allowance = (sum(credit.values()) + 1) / 2  # near words can complete a match, but not make one
    for concept, weight in weights.items():
        if concept in found or weight > allowance:
            continue
        if near := spare.intersection(NEAR.get(concept, ())):
            found[concept], credit[concept] = min(near), weight * NEAR_CREDIT
            allowance -= weight
    carriers = _carriers(passage, {found[concept]: share for concept, share in credit.items()})
    clauses = [passage.clauses[at] for at in carriers]
    needed = statement.needed
    verbs = {clause.verb for clause in statement.core}
    if {clause.verb for clause in clauses} - LIGHT <= verbs | {""}:
        needed -= verbs  # "No sudo" says all that "Never run sudo" does
    total = sum(credit.values())
    lacking = sum(
        (weight - credit.get(concept, 0)) * (1 if concept in needed else ASIDE_SHARE)
        for concept, weight in weights.items()
    )
    return Alignment(
        statement,
        passage,
        found,
        missing=statement.claim.concepts.difference(found),
        novel=passage.concepts.difference(found.values()),
        coverage=total / (total + lacking or 1),
        weight=total,
        carriers=carriers,
        clauses=clauses,
        cues=union(clause.cues for clause in clauses),
    )


def _counterpart(concept: str, passage: Proposition) -> str | None:
    if concept in passage.concepts:
        return concept
    if concept[0] == NAME:
        return _same_name(concept, passage)
    if is_number(concept):
        return None
    holders = [other for other in passage.tokens if other[0] == NAME and concept in parts_of_name(other)]
    return holders[-1] if holders else _same_root(concept, passage)


def _same_name(name: str, passage: Proposition) -> str | None:
    """A path given with more or fewer of its folders."""
    others = sorted(other for other in passage.concepts if other[0] == NAME)
    return next((one for one in others if one.endswith(f"/{name[1:]}") or name.endswith(f"/{one[1:]}")), None)


def _same_root(concept: str, passage: Proposition) -> str | None:
    """The stemmer keeps "compare" from "comparison", and knows no language but English."""
    if len(concept) < ROOT_LETTERS:
        return None
    root = concept[: max(ROOT_LETTERS, len(concept) - 2)]
    return min((other for other in passage.concepts if other.startswith(root)), default=None)


def _carriers(passage: Proposition, shares: dict[str, float]) -> list[int]:
    """The fewest clauses that hold all that was found."""
    clauses = passage.clauses
    held = [
        sum(share for concept, share in shares.items() if concept in clause.concepts) for clause in clauses
    ]
    left = set(shares)
    carriers = []
    for at in sorted(range(len(clauses)), key=lambda at: (-held[at], not clauses[at].binds)):
        if not left.isdisjoint(clauses[at].concepts):
            carriers.append(at)
            left -= clauses[at].concepts
    return carriers
