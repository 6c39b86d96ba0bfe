"""What a sentence claims: its clauses, each with its subject matter, polarity and force."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from contextlab.judging.lexicon import CHOOSE, IRREGULAR_PAST, LIGHT, VERBS, Cue, concept, words
from contextlab.judging.tokens import is_concept, is_number, parts_of_name, tokens

GATES = frozenset({Cue.WITHOUT, Cue.UNLESS, Cue.UNTIL, Cue.BEFORE})
BOUNDS = frozenset({Cue.MOST, Cue.LEAST})
FIRM = frozenset({Cue.STRONG, Cue.NEED, Cue.NOT, Cue.ONLY, Cue.UNTIL, *BOUNDS})
REPORTED = frozenset({Cue.ASKED, Cue.RULE})
DIRECTIVE = FIRM | REPORTED | {Cue.SHOULD, Cue.PREFER}
JOINTS = frozenset({Cue.AND, Cue.OR, Cue.COMMA})
_OPENERS = frozenset(
    {Cue.COMMA, Cue.BREAK, Cue.BUT, Cue.SO, Cue.RATHER, Cue.BECAUSE, Cue.BRACKET, Cue.IF, Cue.AND}
)
_BEFORE_VERB = frozenset({Cue.NOT, Cue.STRONG, Cue.ALL, Cue.ONLY, Cue.NEED, Cue.SHOULD})
_COMPOUND = re.compile(r"\b[A-Za-z]++(?:[-/][A-Za-z]++)++")
_CHOOSING = frozenset({Cue.PREFER, CHOOSE})
_MARKED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]\w*+|(?<=`)\w++|\b[A-Za-z][a-z]++[A-Z]\w*+")


@dataclass(frozen=True, slots=True)
class Clause:
    opener: str
    concepts: frozenset[str]
    cues: frozenset[str]
    denied: frozenset[str]
    affirmed: frozenset[str]
    """A concept that is neither denied nor affirmed is allowed on a condition: "never X without Y"."""
    earlier: frozenset[str]
    later: frozenset[str]
    """What the clause puts before the rest of the claim, and after it."""
    verb: str
    """The verb that it starts with, if any."""

    @property
    def binds(self) -> bool:
        return bool(self.verb or self.cues & DIRECTIVE)


@dataclass(frozen=True, slots=True)
class Proposition:
    tokens: tuple[str, ...]
    clauses: tuple[Clause, ...]
    concepts: frozenset[str]
    cues: frozenset[str]
    names: frozenset[str]
    """Concepts that are written as proper names or as code."""
    past: frozenset[str]
    """Concepts that are written in the past tense."""
    compounds: frozenset[tuple[str, ...]]
    """Words joined by hyphens or a slash, which may or may not be names: prod-eu, feature/search."""
    narrates: bool
    """It opens with a verb in the past tense, as an entry in a work log does."""


@lru_cache(maxsize=4096)
def read(sentence: str) -> Proposition:
    row = tokens(sentence)
    clauses = [_clause(opener, part) for opener, part in _parts(row)]
    for at, (subject, verdict) in enumerate(pairwise(clauses)):
        if _only_forbids(verdict) and Cue.NOT not in subject.cues:
            cues = subject.cues | verdict.cues
            clauses[at] = replace(subject, denied=subject.concepts, affirmed=frozenset(), cues=cues)
    concepts = frozenset(filter(is_concept, row))
    spelt = [word for word in words(sentence) if word.isalpha() and word not in ("i", "we")]
    past = [word for word in spelt if word in IRREGULAR_PAST or (word.endswith("ed") and word[-3:] != "eed")]
    return Proposition(
        tuple(row),
        tuple(clauses),
        concepts,
        cues=union(clause.cues for clause in clauses),
        names=concepts.intersection(concept(name.lower()) for name in _MARKED.findall(sentence)) - LIGHT,
        past=frozenset(map(concept, past)),
        compounds=frozenset(map(parts_of_name, _COMPOUND.findall(sentence))),
        narrates=bool(past) and past[0] == spelt[0],
    )


def union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset().union(*sets)


def _only_forbids(clause: Clause) -> bool:
    """Such a clause speaks of the one before it: "Force pushes: forbidden", "`vendor/` - do not touch"."""
    said = clause.concepts - LIGHT
    bare = len(said) <= 1 and said <= VERBS and Cue.UNTIL not in clause.cues
    return bare and Cue.NOT in clause.cues and clause.opener != Cue.IF


def _parts(row: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The tokens of each clause, and what opens it. A comma or "and" inside a list opens none."""
    (opener, part), *others = _pieces(row)
    for joint, piece in others:
        if joint in (Cue.COMMA, Cue.BRACKET) and piece and piece[0] in GATES:
            part += piece
        elif joint in (Cue.COMMA, Cue.AND) and opener != Cue.IF and _continues_list(piece):
            part += [joint, *piece]
        else:
            yield opener, part
            opener, part = joint, piece
    if part:
        yield opener, part


def _pieces(row: Sequence[str]) -> list[tuple[str, list[str]]]:
    """The runs between openers. Of several openers in a row, the one that says most is kept."""
    pieces: list[tuple[str, list[str]]] = [(Cue.BREAK, [])]
    chooses = (Cue.OVER in row[1:2] or not _CHOOSING.isdisjoint(row)) and not any(map(is_number, row))
    for token in row:
        if token == Cue.OVER and chooses:
            pieces.append((Cue.RATHER, [Cue.NOT]))
        elif token not in _OPENERS:
            pieces[-1][1].append(token)
        elif pieces[-1][1]:
            pieces.append((token, []))
        elif token not in (Cue.AND, Cue.COMMA, Cue.BREAK):
            pieces[-1] = (token, [])
    return pieces


def _continues_list(piece: Sequence[str]) -> bool:
    if not piece or piece[0] == Cue.OR or (len(piece) == 1 and is_concept(piece[0])):
        return bool(piece)
    plain = all(token == Cue.OR for token in piece if isinstance(token, Cue))
    return Cue.OR in piece[:3] or (plain and piece[0] not in VERBS)


def _clause(opener: str, part: list[str]) -> Clause:
    concepts = frozenset(filter(is_concept, part))
    cues = _cues(part)
    turn = next((at for at, token in enumerate(part) if token in GATES or token == Cue.AFTER), len(part))
    gate = part[turn] if turn < len(part) else None
    tail = frozenset(filter(is_concept, part[turn:]))
    head = frozenset(filter(is_concept, part[:turn]))
    negated = (Cue.NOT in part[:turn]) != (Cue.SKIP in part[:turn])
    nothing: frozenset[str] = frozenset()
    denied, affirmed = (concepts, nothing) if negated or Cue.NOT in part[turn:] else (nothing, concepts)
    earlier, later = (nothing, tail) if gate == Cue.BEFORE else (tail, nothing)
    if denied and gate in GATES and Cue.WAIVED not in cues:
        denied, affirmed, earlier, later = nothing, tail, tail, nothing
        cues = cues - {Cue.NOT, Cue.SKIP} | {Cue.ONLY}
    elif gate in (Cue.WITHOUT, Cue.UNLESS):
        denied, affirmed, earlier = tail, head, nothing
    elif denied and cues & {Cue.OVER, Cue.UNDER}:
        denied = nothing
        cues = cues - {Cue.NOT, Cue.OVER, Cue.UNDER} | {Cue.MOST if Cue.OVER in cues else Cue.LEAST}
    if Cue.SKIP in cues:
        cues = cues - {Cue.NOT, Cue.SKIP} | {Cue.NEED if Cue.NOT in cues else Cue.NOT}
    if Cue.UNDER in cues:
        cues |= {Cue.MOST}
    if Cue.OVER in cues:
        cues |= {Cue.LEAST}
    verb = next((token for token in part[:3] if token not in _BEFORE_VERB), "")
    return Clause(
        opener, concepts, frozenset(cues), denied, affirmed, earlier, later, verb if verb in VERBS else ""
    )


def _cues(part: Sequence[str]) -> set[str]:
    """The cues of a clause. "Over", "under" and "about" count only before a number."""
    cues: set[str] = set()
    for at, token in enumerate(part):
        if token in (Cue.OVER, Cue.UNDER, Cue.ABOUT):
            if any(map(is_number, part[at + 1 : at + 3])):
                cues.add(Cue.HEDGE if token == Cue.ABOUT else token)
        elif isinstance(token, Cue):
            cues.add(token)
    return cues
