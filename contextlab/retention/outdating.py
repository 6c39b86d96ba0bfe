"""What later statements make obsolete: repeats, old values, reversed decisions and settled hypotheses.

Where that is sure, the older item is obsolete. Where it is only likely, the older is tied to the newer.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_letters

from contextlab.context.memo import remembered
from contextlab.context.text import words_of
from contextlab.retention.cues import FILLER
from contextlab.retention.item import DUPLICATE, Item, ItemKind

RECENT, NEARBY, MOST_TIES, PINNED_STATES, LONGEST_READING = 8, 12, 4, 6, 60
MOST_STATES = 200
_SETTING = (ItemKind.STATE, ItemKind.RULE, ItemKind.DECISION, ItemKind.REQUEST, ItemKind.ANSWER)
_RANK = {"assistant": 1, "user": 2}
_SHAPES = str.maketrans("0123456789", "9" * 10, ascii_letters)
_NUMBER = re.compile(r"[$€£#v]?\d[\d.,:-]*[a-zA-Z%]{0,3}")


class _Recent:
    """The last few items for each word."""

    def __init__(self) -> None:
        self._by_word: dict[str, deque[Item]] = {}

    def add(self, item: Item) -> None:
        for word in item.topic:
            self._by_word.setdefault(word, deque(maxlen=RECENT)).append(item)

    def like(self, item: Item) -> Iterable[Item]:
        shared = item.topic & self._by_word.keys()
        return {old.position: old for word in shared for old in self._by_word[word]}.values()


def outdate_statements(items: Sequence[Item]) -> None:
    _drop_repeats(items)
    _tie_namesakes(items)
    states, hypotheses = _Recent(), _Recent()
    decisions: deque[Item] = deque(maxlen=RECENT)
    latest: deque[Item] = deque(maxlen=MOST_STATES)
    changed: deque[Item] = deque(maxlen=PINNED_STATES)
    for item in items:
        if item.obsolete:
            continue
        if item.role == "tool":
            # A tool's word outdates nothing for sure, and is never pinned.
            if item.kind is ItemKind.OBSERVATION and item.is_exact and item.tokens <= LONGEST_READING:
                for old in states.like(item):
                    _tie_value(old, item)
                states.add(item)
            continue
        if item.kind is ItemKind.HYPOTHESIS:
            hypotheses.add(item)
        elif "finding" in item.cues or item.is_exact:
            for guess in hypotheses.like(item):
                _settle(guess, item)
        if "reversal" in item.cues:
            _reverse(decisions, item)
        if "decision" in item.cues:
            decisions.append(item)
        if item.scope and item.kind in _SETTING:
            states_value = item.kind is ItemKind.STATE or "change" in item.cues
            replaced = [old for old in states.like(item) if _tie_value(old, item)] if states_value else []
            for old in replaced:
                if old.kind is ItemKind.STATE:
                    old.obsolete = "a superseded value"
            if replaced or (states_value and _tie_unnamed(latest, item)):
                changed.append(item)
            states.add(item)
            if item.role == "user" or item.kind is ItemKind.STATE:
                latest.append(item)
    for item in changed:
        item.pinned = item.pinned or "the current value"


def _drop_repeats(items: Sequence[Item]) -> None:
    """Of equal sentences the newest stays, unless it has less authority or leans on its neighbours."""
    newest: dict[str, Item] = {}
    for item in reversed(items):
        leans_back = bool(item.needs) and min(item.needs) < item.position
        if item.role not in _RANK or leans_back or item.kind is ItemKind.QUESTION:
            continue
        later = newest.setdefault(item.words, item)
        if _RANK[later.role] < _RANK[item.role]:
            newest[item.words] = item
        elif later is not item:
            item.obsolete = DUPLICATE
            later.repeats += 1


def _tie_namesakes(items: Sequence[Item]) -> None:
    """Two like values for one two-word name, in whatever words: the later may be the current one."""
    namesakes = defaultdict(list)
    for item in items:
        if item.is_exact and not item.obsolete and item.tokens <= LONGEST_READING:
            for key in _named_values(item.words, item.scope):
                namesakes[key].append(item)
    for group in namesakes.values():
        for old, new in pairwise(group if len(group) <= MOST_TIES else ()):  # more make a stock phrase
            untied = new.position not in old.needs and len(old.needs) < MOST_TIES
            if (
                untied
                and old.message < new.message
                and not old.is_rule
                and not set(old.scope) <= set(new.scope)
            ):
                old.needs += (new.position,)


@remembered
def _named_values(words: str, values: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Each pair of neighbouring content words, with the shape of each value."""
    shapes = dict.fromkeys(
        value.translate(_SHAPES) if value[-1].isdigit() else "" for value in values if len(value) > 3
    )
    names = (
        pair for pair in pairwise(words_of(words)) if FILLER.isdisjoint(pair) and "".join(pair).isalpha()
    )
    return [(*name, shape) for name in dict.fromkeys(names) for shape in shapes if shape]


def _settle(guess: Item, new: Item) -> None:
    """A stated finding settles a hypothesis. Another value of the sort that it guessed may."""
    shared = len(guess.topic & new.topic)
    if "finding" in new.cues and (shared >= 2 or new.message - guess.message <= NEARBY):
        guess.obsolete = "a settled hypothesis"
        guess.needs += (new.position,)
    elif shared >= 2 and len(guess.needs) < MOST_TIES and _sorts(guess.scope) & _sorts(new.scope):
        guess.needs += (new.position,)


def _reverse(decisions: Sequence[Item], new: Item) -> None:
    """A reversal need not name what it replaces: failing a shared word, it is the last decision."""
    earlier = [old for old in decisions if old.message < new.message]
    related = [old for old in earlier if not old.topic.isdisjoint(new.topic)]
    for old in related or [old for old in earlier[-1:] if new.message - old.message <= NEARBY]:
        old.needs += (new.position,)


def _tie_value(old: Item, new: Item) -> bool:
    """Tie an old value to what may have replaced it. Returns whether it surely did."""
    shared, fewer = len(old.topic & new.topic), min(len(old.topic), len(new.topic))
    announced = "change" in new.cues
    if old.obsolete or (shared < fewer and not announced):
        return False
    gone = [value for value in old.scope if value not in new.scope]
    fresh = _sorts(value for value in new.scope if value not in old.scope)
    if announced and fresh and not gone:  # "moved from 8011 to 8042"
        likely, sure = True, bool(fresh & _sorts(old.scope))
    else:
        likely = bool(fresh & _sorts(gone)) and shared * 2 >= fewer
        sure = likely and announced and shared == fewer and len(gone) == 1 and "setting" in old.cues
    if sure or (likely and len(old.needs) < MOST_TIES):
        old.needs += (new.position,)
    return sure


def _tie_unnamed(latest: Sequence[Item], new: Item) -> bool:
    """A new value for "it" may replace any of the last few of its sort and length."""
    if len(new.topic) > 1 or "unnamed" not in new.cues or not new.is_exact:
        return False
    value = new.scope[-1]
    alike = [
        old
        for old in latest
        if value not in old.scope
        and any(len(other) == len(value) and _sorts([other]) == _sorts([value]) for other in old.scope)
    ]
    for old in alike[-MOST_TIES:]:
        old.needs += (new.position,)
    return bool(alike)


def _sorts(values: Iterable[str]) -> set[str]:
    return {"number" if _NUMBER.fullmatch(value) else "path" if "/" in value else "name" for value in values}
