"""What the words and signs around a statement do to it. They can undo what is quoted in full."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from contextlab.judging.claims import Clause, read
from contextlab.judging.lexicon import ENDINGS, LIGHT, VERBS, WORD, Cue
from contextlab.judging.tokens import is_concept
from contextlab.judging.verdict import Verdict

_SOFTENING = frozenset({Cue.HEDGE, Cue.WAIVED})
_SOFT_OPENING = _SOFTENING | {Cue.SOME, Cue.MAY, Cue.PREFER}
_SOFT_CLOSING = _SOFTENING | {Cue.SOME, Cue.QUESTION}
_LIMITING = frozenset({Cue.WITHOUT, Cue.UNTIL, Cue.BEFORE, Cue.AFTER})
_POINTING = frozenset({Cue.IT, Cue.RULE})
_QUOTE = "quoted"
_MARKUP = str.maketrans("’‘“”–—", "''\"\"--", "*`\\")
_MEANINGFUL = re.compile(r"[<>=≤≥≠$€£¥%+~/]|!=|(?<=\s)-++$")
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9][-_.@]|\d[,:])$")
_JOINED_AFTER = re.compile(r"[-_.@][A-Za-z0-9]")
_SPACE = re.compile(r"\s")
_DIGIT_AFTER = re.compile(r"[,:]\d")


def revokes(clause: Clause) -> bool:
    of_a_rule = Cue.RULE in clause.cues or clause.concepts <= ENDINGS | LIGHT
    obeyed = Cue.NOT in clause.cues and not clause.cues & {Cue.BE, Cue.PAST}  # "never ignore this rule"
    return Cue.REVOKED in clause.cues or (Cue.ENDED in clause.cues and of_a_rule and not obeyed)


def _softens(clause: Clause) -> bool:
    return Cue.WAIVED in clause.cues or (Cue.HEDGE in clause.cues and Cue.NOT not in clause.cues)


def _own(clause: Clause, known: frozenset[str]) -> int:
    """How many things the clause speaks of that the statement does not."""
    return len(clause.concepts - known - LIGHT - ENDINGS)


def before(clauses: Iterable[Clause], known: frozenset[str]) -> Verdict | None:
    """The effect of a heading, a label or an opening remark."""
    for clause in clauses:
        if Cue.IT in clause.cues and Cue.RULE not in clause.cues:
            continue  # "Scratch that, ..." looks back
        label = _own(clause, known) <= 1
        story = Cue.PAST in clause.cues and Cue.REVOKED not in clause.cues  # "I was wrong: ..."
        if label and revokes(clause) and not story:
            return Verdict.CONTRADICTED
        if (label and _softens(clause)) or clause.cues & {Cue.UNLESS, Cue.ONLY} == {Cue.UNLESS}:
            return Verdict.WEAKENED
    return None


def after(clauses: Iterable[Clause], known: frozenset[str]) -> Verdict | None:
    """The effect of the rest of the sentence."""
    for clause in clauses:
        if clause.opener == Cue.BECAUSE:
            break
        about_it = _own(clause, known) <= bool(clause.cues & _POINTING)
        if about_it and (revokes(clause) or clause.cues & {Cue.NOW, Cue.MAY, Cue.NOT} == {Cue.NOW, Cue.MAY}):
            return Verdict.CONTRADICTED
        if Cue.ONLY in clause.cues and clause.concepts:
            continue  # another rule: "... and never deploy unless I ask"
        # A tag is such as ", time permitting".
        tag = clause.opener == Cue.COMMA and _own(clause, known) == 1 and not clause.binds
        exception = clause.opener == Cue.BUT and clause.cues & {Cue.MAY, Cue.WAIVED, Cue.SKIP, Cue.ENDED}
        if exception or Cue.UNLESS in clause.cues or ((about_it or tag) and clause.cues & _SOFTENING):
            return Verdict.WEAKENED
    return None


def afterthought(sentence: str, known: frozenset[str]) -> Verdict | None:
    """The effect of the next sentence, which counts only where it points back: "That no longer applies."."""
    claim = read(sentence)
    if claim.tokens[:1] == (Cue.UNLESS,) and Cue.COMMA not in claim.tokens:
        return Verdict.WEAKENED
    for clause in claim.clauses:
        if _own(clause, known) > (Cue.RULE in clause.cues) + (clause.cues >= _POINTING):
            break
        points = clause.cues & _POINTING or not claim.concepts
        if revokes(clause) and (points or Cue.REVOKED in clause.cues):
            return Verdict.CONTRADICTED
        describes = clause.cues & {Cue.BE, Cue.RULE, Cue.WAIVED} and not clause.concepts & VERBS
        if points and describes and _softens(clause):
            return Verdict.WEAKENED
    return None


def around_quote(lead: str, rest: str, known: frozenset[str], rule: bool) -> Verdict | None:
    """The effect of the sentence in which a statement is quoted between `lead` and `rest`."""
    known |= read(_QUOTE).concepts
    *remarks, opening = read(f"{lead} {_QUOTE}").clauses
    closing, *others = read(f"{_QUOTE} {rest}").clauses
    near_start, near_end = _own(opening, known) <= 2, _own(closing, known) <= 2
    ended = Cue.ENDED in closing.cues and closing.cues & {Cue.BE, Cue.PAST}
    if near_start and (opening.cues & {Cue.NOT, Cue.WAIVED} == {Cue.NOT} or revokes(opening)):
        return Verdict.CONTRADICTED
    if _own(closing, known) <= 1 and (Cue.NOT in closing.cues or ended or revokes(closing)):
        return Verdict.CONTRADICTED
    excepted = Cue.UNLESS in closing.cues
    appraised = _appraises(read(lead).tokens)  # "It is polite to ..."
    hedged = (near_start and opening.cues & _SOFT_OPENING) or (near_end and closing.cues & _SOFT_CLOSING)
    narrowed = read(rest).tokens[:1] == ("_",) and _own(closing, known)  # "... on weekdays"
    limited = (
        closing.cues & _LIMITING
        or (conditional(others) and Cue.SO not in read(rest).tokens[:2])  # "..., so if you need to, ask"
        or narrowed
        or appraised
        or _introduced(remarks, known)
    )
    if hedged or excepted or (rule and limited):
        return Verdict.WEAKENED
    return before(remarks[-2:], known) or after(others, known)


def _appraises(row: Sequence[str]) -> bool:
    """Any adjective but a firm one, which would be a cue, turns an order into advice."""
    return len(row) >= 3 and row[-3] == Cue.BE and is_concept(row[-2]) and row[-1] == "_to"


def _introduced(preceding: Sequence[Clause], known: frozenset[str]) -> bool:
    """Whether a condition leads into a statement: "If the build is red, ..."."""
    return conditional(preceding[-1:]) and _own(preceding[-1], known) > 0


def conditional(following: Sequence[Clause]) -> bool:
    """Whether the clauses that follow a statement open with a condition on it."""
    return bool(following) and following[0].opener == Cue.IF


def surroundings(statement: str, passage: str, skipped: int, whole_path: bool) -> tuple[str, str] | None:
    """What stands before and after `statement`, whose words follow the first `skipped` words of `passage`.

    None if it is part of a longer value (8042 in 8042.5) or differs in a sign ("< 5" and "> 5").
    """
    ours = WORD.split(statement)
    found = list(islice(WORD.finditer(passage), skipped, skipped + len(ours) - 1))
    if len(found) != len(ours) - 1:
        return None
    lead, rest = passage[: found[0].start()], passage[found[-1].end() :]
    gaps = (passage[one.end() : other.start()] for one, other in pairwise(found))
    if not all(map(_same_gap, ours[1:-1], gaps)):
        return None
    opening, closing = _SPACE.split(ours[0])[-1], _SPACE.split(ours[-1])[0].removeprefix("/")
    if not (
        _signs(opening) <= _signs(lead[-len(opening) - 3 :])
        and _signs(closing) <= _signs(rest[: len(closing) + 3])
    ):
        return None
    first, last = found[0][0], found[-1][0]
    joined_before = (
        _JOINED_BEFORE.search(lead[-2:]) and not opening and (lead[-1] not in ",:" or first.isdigit())
    )
    joined_after = _JOINED_AFTER.match(rest) or (last.isdigit() and _DIGIT_AFTER.match(rest))
    if joined_before or joined_after or (whole_path and rest[:1] == "/" and rest[1:2].isalnum()):
        return None
    return lead, rest


def _signs(gap: str) -> set[str]:
    return set(_MEANINGFUL.findall(gap.replace("\n>", "\n")))


def _same_gap(ours: str, theirs: str) -> bool:
    if ours == theirs:
        return True
    ours, theirs = ours.translate(_MARKUP), theirs.translate(_MARKUP)
    spaced = any(map(str.isspace, ours + theirs)) or not (ours and theirs) or not (ours + theirs).isascii()
    return _signs(ours) == _signs(theirs) if spaced else ours == theirs
