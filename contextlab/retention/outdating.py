"""What later statements outdate: repeats, old values, reversed decisions and settled hypotheses.

Where that is sure, the older item is superseded. Where it is only likely, the older is tied to the newer.
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_letters

from contextlab.context.text import words_of
from contextlab.retention.cues import FILLER
from contextlab.retention.item import DUPLICATE, Item, ItemKind
from contextlab.retention.recent import Recent

ITEMS_PER_WORD = 8
NEARBY_MESSAGES = 12
MAX_TIES = 4
MAX_PINNED_VALUES = 6
MAX_READING_TOKENS = 60
MAX_STATES = 200
CURRENT_VALUE = "the current value"
_SETTING = (ItemKind.STATE, ItemKind.RULE, ItemKind.DECISION, ItemKind.REQUEST, ItemKind.ANSWER)
_RANK = {"assistant": 1, "user": 2, "system": 3}
_SHAPES = str.maketrans("0123456789", "9" * 10, ascii_letters)
_NUMBER = re.compile(r"[$€£#v]?\d[\d.,:-]*[a-zA-Z%]{0,3}")


class Outdating:
    """Takes sentences and short outputs in order."""

    def __init__(self) -> None:
        self._states, self._hypotheses = Recent(ITEMS_PER_WORD), Recent(ITEMS_PER_WORD)
        self._decisions: deque[Item] = deque(maxlen=ITEMS_PER_WORD)
        self._latest: deque[Item] = deque(maxlen=MAX_STATES)
        self._changed: deque[Item] = deque()
        self._said: dict[int, Item] = {}
        self._namesakes: dict[int, tuple[Item, int]] = {}

    def add(self, item: Item) -> None:
        self._drop_repeat(item)
        if item.is_exact and item.tokens <= MAX_READING_TOKENS:
            self._tie_namesakes(item)
        if item.kind is ItemKind.HYPOTHESIS:
            self._hypotheses.add(item)
        elif "finding" in item.cues:
            for guess in self._hypotheses.like(item):
                _settle(guess, item)
        if "reversal" in item.cues:
            _reverse(list(self._decisions), item)
        if "decision" in item.cues:
            self._decisions.append(item)
        if item.scope and item.kind in _SETTING:
            if item.kind is ItemKind.STATE or "change" in item.cues:
                self._replace_values(item)
            self._states.add(item)
            if item.role == "user" or item.kind is ItemKind.STATE:
                self._latest.append(item)

    def add_reading(self, output: Item) -> None:
        """A tool's word outdates nothing for sure, but it takes an older reading's place as a fact."""
        if output.is_exact and output.tokens <= MAX_READING_TOKENS:
            for old in self._states.like(output):
                _tie_value(old, output)
                if old.role == "tool" and old.worth > output.worth and output in old.needs:
                    output.worth, output.stakes, old.worth, old.stakes = old.worth, old.stakes, 0, 0
            self._states.add(output)

    def _replace_values(self, item: Item) -> None:
        replaced = [old for old in self._states.like(item) if _tie_value(old, item)]
        for old in replaced:
            old.superseded = "a superseded value"
        if (replaced or _tie_unnamed(self._latest, item)) and not item.pinned:
            item.pinned = CURRENT_VALUE
            self._changed.append(item)
        if (
            len(self._changed) > MAX_PINNED_VALUES
            and (old := self._changed.popleft()).pinned == CURRENT_VALUE
        ):
            old.pinned = ""

    def _drop_repeat(self, item: Item) -> None:
        """Of equal sentences the newest stays, unless it has less authority or leans on its neighbours."""
        if item.needs or item.kind is ItemKind.QUESTION:
            return
        key = hash(item.words)
        earlier = self._said.get(key)
        if earlier and _RANK[earlier.role] > _RANK[item.role]:
            return
        if earlier and earlier.role != "system":
            earlier.obsolete, item.repeats = DUPLICATE, earlier.repeats + 1
        self._said[key] = item

    def _tie_namesakes(self, new: Item) -> None:
        """Two like values for one two-word name, in whatever words: the later may be the current one."""
        for key in map(hash, _named_values(new.words, new.scope)):
            old, count = self._namesakes.get(key, (new, 0))
            self._namesakes[key] = new, count + 1
            is_stock_phrase = count >= MAX_TIES
            if is_stock_phrase or old.message == new.message or old.is_rule or new in old.needs:
                continue
            if len(old.needs) < MAX_TIES and not set(old.scope) <= set(new.scope):
                old.needs += (new,)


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
    if len(guess.topic & new.topic) >= 2 or new.message - guess.message <= NEARBY_MESSAGES:
        guess.superseded = "a settled hypothesis"
        guess.needs += (new,)


def _reverse(decisions: Sequence[Item], new: Item) -> None:
    """A reversal need not name what it replaces: failing a shared word, it is the last decision."""
    earlier = [old for old in decisions if old.message < new.message]
    related = [old for old in earlier if not old.topic.isdisjoint(new.topic)]
    may_be_unnamed = new.role == "user" or len(new.topic) <= 2  # an agent's "instead" is mostly about code
    last = [old for old in earlier[-1:] if may_be_unnamed and new.message - old.message <= NEARBY_MESSAGES]
    for old in related or last:
        old.needs += (new,)


def _tie_value(old: Item, new: Item) -> bool:
    """Tie an old value to what may have replaced it. Returns whether it surely did."""
    shared, fewer = len(old.topic & new.topic), min(len(old.topic), len(new.topic))
    announced = "change" in new.cues
    if old.obsolete or old.superseded or (shared < fewer and not announced):
        return False
    gone = [value for value in old.scope if value not in new.scope]
    fresh = _sorts(value for value in new.scope if value not in old.scope)
    if announced and fresh and not gone:  # "moved from 8011 to 8042"
        likely, sure = True, bool(fresh & _sorts(old.scope))
    else:
        likely = bool(fresh & _sorts(gone)) and shared * 2 >= fewer
        sure = likely and announced and shared == fewer and len(gone) == 1 and "setting" in old.cues
    if sure or (likely and len(old.needs) < MAX_TIES):
        old.needs += (new,)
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
    for old in alike[-MAX_TIES:]:
        old.needs += (new,)
    return bool(alike)


def _sorts(values: Iterable[str]) -> set[str]:
    return {"number" if _NUMBER.fullmatch(value) else "path" if "/" in value else "name" for value in values}
