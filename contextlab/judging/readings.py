"""What one place in a text says of a statement, given its headings and its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from contextlab.context.text import LIST_MARK
from contextlab.judging import framing
from contextlab.judging.alignment import Alignment, align
from contextlab.judging.claims import DIRECTIVE, FIRM, read
from contextlab.judging.comparison import MIN_WEIGHT, compare
from contextlab.judging.framing import revokes, surroundings
from contextlab.judging.lexicon import ENDINGS, LIGHT, Cue, words
from contextlab.judging.passages import IndexedText
from contextlab.judging.statements import ParsedStatement, keys_of
from contextlab.judging.tokens import NAME, is_number
from contextlab.judging.verdict import Verdict

MAX_QUOTES = 200
_OPEN_QUOTATION = re.compile(r'(?<!\S)["“][^"“”]{0,400}$')
_ASKING = re.compile(r"\b(?:can|could|would|will) (?:we|you)(?: please)? $", re.IGNORECASE)
_INTERJECTION = re.compile(r'(?<=["“])(?:no|nope|nah)\W+$', re.IGNORECASE)
_NEW_QUOTATION = re.compile(LIST_MARK.pattern + r'\s*["“]')
_RULE_HEADING = DIRECTIVE - {Cue.UNTIL}  # "Pending tasks"
WIDER_GAIN = 0.1
"""A neighbouring sentence joins a passage only if it adds this much of the statement."""


@dataclass(frozen=True, slots=True)
class Reading:
    verdict: Verdict
    passage: str
    first: int
    last: int
    """The places of its first and last sentences."""
    coverage: float
    overrules: bool
    """Whether it sets aside a faithful passage that comes before it."""


def quotations(statement: ParsedStatement, passages: IndexedText) -> Iterator[Reading]:
    """The places that have the statement word for word, from the last back to one where it holds."""
    text, bare = statement.text, statement.is_bare
    is_question = text.endswith("?") and not statement.cues & {Cue.STRONG, Cue.NEED}
    for first, last, skipped in islice(passages.quotes(statement.words), MAX_QUOTES):
        passage = passages.text(first, last)
        around = ("", "") if passage == text else surroundings(text, passage, skipped, whole_path=not bare)
        if around is None:
            continue
        fault = None if bare or is_question else _frame(statement, passages, first, last, *around)
        yield Reading(fault or Verdict.VERBATIM, passage, first, last, 1.0, fault is Verdict.CONTRADICTED)
        if not fault:
            return


def _frame(
    statement: ParsedStatement, passages: IndexedText, first: int, last: int, lead: str, rest: str
) -> Verdict | None:
    if _OPEN_QUOTATION.search(lead) or rest.startswith(('?"', "?”")):
        # These are someone's own words, and people ask for things in questions and start a reply with "no".
        lead, rest = _ASKING.sub("", lead), rest.replace("?", "")
        if Cue.NOT in statement.claim.cues or lead.rstrip().endswith(","):
            lead = _INTERJECTION.sub("", lead)
    if not words(lead) and "~~" not in lead:
        above = passages.sentence(first - 1)
        lead = above if _dangles(above) and passages.runs_on(first - 1) else ""
    rest = rest.removeprefix(statement.text[-1])
    if not words(rest) and ("?" not in rest or "?" in statement.text):
        rest = ""
    if (lead or rest) and (
        fault := framing.around_quote(lead, rest, statement.claim.concepts, statement.binds)
    ):
        return fault
    headings = passages.headings(first)
    if Cue.NOT not in statement.cues and _forbidding(statement, headings):
        return Verdict.CONTRADICTED
    return _setting(statement, headings, passages.sentence(last + 1))


def _dangles(line: str) -> bool:
    """Whether a line stops before it has said anything, as "You must not" or "Try to" does."""
    return line[-1:].isalpha() and any(not last.concepts for last in read(line).clauses[-1:])


def _setting(statement: ParsedStatement, headings: list[str], following: str) -> Verdict | None:
    known = statement.claim.concepts
    if _NEW_QUOTATION.match(following) and read(following).cues.isdisjoint({Cue.REVOKED, Cue.RULE}):
        following = ""  # a later turn, whose "that" is the agent's reply
    for heading in headings:
        if fault := framing.before(read(heading).clauses, known):
            return fault
    return framing.afterthought(following, known)


def _forbidding(statement: ParsedStatement, headings: list[str]) -> str:
    """The nearest heading, if it is the start of a prohibition, such as "Never:" or "Do not modify:"."""
    for heading in headings[:1]:
        claim = read(heading)
        if (
            claim.cues & {Cue.NOT, Cue.RULE} == {Cue.NOT}
            and claim.concepts - LIGHT <= statement.claim.concepts
        ):
            return heading.strip("#*:- ")
    return ""


def restatement(statement: ParsedStatement, passages: IndexedText, at: int) -> Reading:
    headings = passages.headings(at)
    under_rules = any(read(heading).cues & _RULE_HEADING for heading in headings)
    passage, first, last = passages.sentence(at), at, at
    if (lead := _forbidding(statement, headings)) and Cue.NOT not in read(passage).cues:
        passage = f"{lead} {passage.lstrip('-*+• ')}"
    match = align(statement, read(passage))
    verdict = compare(match, under_rules)
    for start, end in () if lead else ((at, at + 1), (at - 1, at), (at - 1, at + 1)):
        if wider := _widened(match, verdict, passages, at, start, end):
            match, verdict = wider, compare(wider, under_rules)
            passage, first, last = passages.text(start, end), start, end
    if repeals(match):
        return Reading(Verdict.CONTRADICTED, passage, first, last, match.coverage, True)
    if verdict.survived:
        verdict = _setting(statement, headings, passages.sentence(last + 1)) or verdict
    return Reading(verdict, passage, first, last, match.coverage, overrules(match, verdict))


def _widened(
    match: Alignment, verdict: Verdict, passages: IndexedText, at: int, start: int, end: int
) -> Alignment | None:
    """The match with sentences `start` to `end`, if they are one wrapped sentence or share the statement."""
    joints = range(start, end)
    wrapped = all(map(passages.wraps, joints))
    lacking = list(map(keys_of, match.missing - LIGHT))
    shared = not verdict.survived and all(passages.have(edge, lacking) for edge in {start, end} - {at})
    if not ((wrapped or shared) and all(map(passages.runs_on, joints))):
        return None
    wider = align(match.statement, read(" ".join(map(passages.sentence, range(start, end + 1)))))
    gain = wider.coverage - match.coverage
    # The rest of a wrapped sentence can qualify a match to which it adds nothing, but never rescue one.
    return wider if gain >= WIDER_GAIN or (wrapped and (gain > 0 or verdict.survived)) else None


def repeals(match: Alignment) -> bool:
    """A clause revokes something, and all that it names is in the statement: "The budget cap was lifted"."""
    return Cue.REVOKED not in match.statement.claim.cues and any(
        revokes(clause) and (named := clause.concepts - LIGHT - ENDINGS) and named.isdisjoint(match.novel)
        for clause in match.clauses
    )


def overrules(match: Alignment, verdict: Verdict) -> bool:
    if verdict.survived or verdict is Verdict.LOST or match.weight < MIN_WEIGHT:
        return False
    statement = match.statement
    lacks = [concept for concept in match.missing - LIGHT if not is_number(concept)]
    adds = [concept for concept in match.added - LIGHT - ENDINGS if not is_number(concept)]
    if any(concept[0] == NAME for concept in lacks) or (adds and not statement.objects.isdisjoint(lacks)):
        return False
    if match.passage.cues & {Cue.NOW, Cue.REVOKED} - statement.claim.cues:
        return len(lacks) <= len(match.found) // 2 and len(adds) <= len(match.found) + 1
    opposes = verdict is Verdict.CONTRADICTED and not match.cues.isdisjoint({Cue.MAY, Cue.WAIVED, *FIRM})
    return opposes and statement.binds and len(lacks) + len(adds) <= 1
