"""What later items make obsolete: duplicates, old values, settled hypotheses and fixed failures."""

import re
from collections import deque
from collections.abc import Sequence

from contextlab.retention.calls import Call, Effect
from contextlab.retention.conversation import Said
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.statements import Statement

DUPLICATE = "repeated later"
SHORTEST_DUPLICATE, RECENT, PINNED_STATES = 40, 12, 6
_RANK = {"tool": 0, "assistant": 1, "user": 2, "system": 3}
_NUMBER = re.compile(r"[$€£#v]?\d[\d.,:-]*[a-zA-Z%]{0,3}")


def outdate_statements(said: Sequence[Said]) -> None:
    _drop_repeats(said)
    states: dict[str, deque[Said]] = {}
    hypotheses: deque[Said] = deque(maxlen=RECENT)
    changed: deque[Item] = deque(maxlen=PINNED_STATES)
    for pair in said:
        item, statement = pair
        if item.obsolete or item.role == "tool":
            continue
        if item.kind is ItemKind.HYPOTHESIS:
            hypotheses.append(pair)
        elif "finding" in statement.cues:
            _settle(hypotheses, item, statement)
        if statement.values and (item.kind is ItemKind.STATE or "change" in statement.cues or item.is_rule):
            if "change" in statement.cues or item.kind is ItemKind.STATE:
                earlier = {old[0].position: old for term in statement.subject for old in states.get(term, ())}
                if sum(_supersede(*old, item, statement) for old in earlier.values()):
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


def _settle(hypotheses: deque[Said], finding: Item, statement: Statement) -> None:
    for item, guess in hypotheses:
        shared = len(guess.subject & statement.subject)
        if shared >= 2 or (shared and item is hypotheses[-1][0]) or set(guess.values) & set(statement.values):
            item.obsolete = "a settled hypothesis"
            item.needs += (finding.position,)


def _supersede(old: Item, before: Statement, new: Item, after: Statement) -> bool:
    """Tie an old value to what may have replaced it. Returns whether it surely did."""
    gone = [value for value in before.values if value not in after.values]
    fresh = {_sort(value) for value in after.values if value not in before.values}
    shared = len(before.subject & after.subject)
    announced = "change" in after.cues
    if announced and not gone and fresh:  # "moved from 8011 to 8042"
        likely, sure = True, not fresh.isdisjoint(map(_sort, before.values))
    elif not fresh.isdisjoint(map(_sort, gone)):
        nested = shared == min(len(before.subject), len(after.subject))
        likely = nested or (announced and shared * 2 >= min(len(before.subject), len(after.subject)))
        sure = announced and nested and len(gone) == 1
    else:
        return False
    if likely and not old.obsolete:
        old.needs += (new.position,)
        if sure and not old.is_rule:
            old.obsolete = "a superseded value"
    return sure


def _sort(value: str) -> str:
    return "number" if _NUMBER.fullmatch(value) else "path" if "/" in value else "name"
