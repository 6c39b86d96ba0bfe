"""What later items make obsolete: duplicates, old values, settled hypotheses and fixed failures."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

from contextlab.retention.calls import Call, Effect
from contextlab.retention.conversation import Said
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.statements import Statement

DUPLICATE = "repeated later"
SHORTEST_DUPLICATE, RECENT, NEARBY, MOST_TIES, PINNED_STATES = 40, 8, 12, 4, 6
_RANK = {"tool": 0, "assistant": 1, "user": 2, "system": 3}
_NUMBER = re.compile(r"[$€£#v]?\d[\d.,:-]*[a-zA-Z%]{0,3}")


def outdate_statements(said: Sequence[Said]) -> None:
    _drop_repeats(said)
    states: dict[str, deque[Said]] = {}
    hypotheses: dict[str, deque[Said]] = {}
    changed: deque[Item] = deque(maxlen=PINNED_STATES)
    for pair in said:
        item, statement = pair
        if item.obsolete or item.role == "tool":
            continue
        if item.kind is ItemKind.HYPOTHESIS:
            for term in statement.subject:
                hypotheses.setdefault(term, deque(maxlen=RECENT)).append(pair)
        elif "finding" in statement.cues or item.is_exact:
            for guess in _about(statement, hypotheses):
                _settle(*guess, item, statement)
        states_value = item.kind is ItemKind.STATE or "change" in statement.cues
        if statement.values and (states_value or item.is_rule):
            earlier = _about(statement, states) if states_value else ()
            if sum(_supersede(*old, item, statement) for old in earlier):
                changed.append(item)
            for term in statement.subject:
                states.setdefault(term, deque(maxlen=RECENT)).append(pair)
    for item in changed:
        item.pinned = item.pinned or "the current value"


def outdate_outputs(outputs: Sequence[tuple[Item, Call]]) -> None:
    later_text: set[tuple[str, str]] = set()
    later_run: dict[str, Item] = {}
    for item, call in reversed(outputs):
        if call.effect is Effect.ACTS or item.kind is ItemKind.ATTACHMENT:
            continue
        # "ok" from two different calls is two observations.
        text = (item.text, call.key if len(item.text) < SHORTEST_DUPLICATE or call.reads_instructions else "")
        rerun = later_run.setdefault(call.key, item)
        if text in later_text:
            item.obsolete = DUPLICATE
        elif rerun.message > item.message and not call.reads_instructions:
            if item.kind is ItemKind.FAILURE and rerun.kind is not ItemKind.FAILURE:
                item.obsolete = "the same call later succeeded"
            elif call.effect is Effect.READS and rerun.tokens * 2 > item.tokens:
                item.obsolete = "read again later"
            elif item.kind is ItemKind.LOG and call.effect is Effect.CHECKS:
                item.obsolete = "run again later"
        later_text.add(text)


def _drop_repeats(said: Sequence[Said]) -> None:
    """Of equal sentences the newest stays, unless it has less authority or leans on its neighbours."""
    newest: dict[str, Item] = {}
    for item, statement in reversed(said):
        if item.role in ("system", "tool") or item.needs or item.kind is ItemKind.QUESTION:
            continue
        later = newest.setdefault(statement.words, item)
        if _RANK[later.role] < _RANK[item.role]:
            newest[statement.words] = item
        elif later is not item:
            item.obsolete = DUPLICATE


def _about(statement: Statement, by_term: dict[str, deque[Said]]) -> Iterable[Said]:
    """The recent statements that share a word with this one, each once."""
    return {
        old[0].position: old for term in statement.subject & by_term.keys() for old in by_term[term]
    }.values()


def _settle(old: Item, guess: Statement, new: Item, statement: Statement) -> None:
    """A stated finding settles a hypothesis. Another value of the sort that it guessed may, so it is tied."""
    shared = len(guess.subject & statement.subject)
    if "finding" in statement.cues and (shared >= 2 or new.message - old.message <= NEARBY):
        old.obsolete = "a settled hypothesis"
        old.needs += (new.position,)
    elif (
        shared >= 2
        and len(old.needs) < MOST_TIES
        and not _sorts(guess.values).isdisjoint(_sorts(statement.values))
    ):
        old.needs += (new.position,)


def _supersede(old: Item, before: Statement, new: Item, after: Statement) -> bool:
    """Tie an old value to what may have replaced it. Returns whether it surely did."""
    shared = len(before.subject & after.subject)
    announced, fewer = "change" in after.cues, min(len(before.subject), len(after.subject))
    if shared < fewer and not announced:
        return False
    gone = [value for value in before.values if value not in after.values]
    fresh = _sorts(value for value in after.values if value not in before.values)
    if announced and not gone and fresh:  # "moved from 8011 to 8042"
        likely, sure = True, not fresh.isdisjoint(_sorts(before.values))
    elif not fresh.isdisjoint(_sorts(gone)):
        nested = shared == fewer
        likely = nested or (announced and shared * 2 >= fewer)
        sure = announced and nested and len(gone) == 1
    else:
        return False
    if likely and not old.obsolete:
        old.needs += (new.position,)
        if sure and not old.is_rule:
            old.obsolete = "a superseded value"
    return sure


def _sorts(values: Iterable[str]) -> set[str]:
    return {"number" if _NUMBER.fullmatch(value) else "path" if "/" in value else "name" for value in values}
