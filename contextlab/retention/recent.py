"""Finding the earlier items that a new one may bear on, in time that does not grow with the session."""

from collections.abc import Iterable

from contextlab.retention.item import Item


class Recent:
    """The last few items for each word."""

    def __init__(self, per_word: int) -> None:
        self._by_word: dict[str, list[Item]] = {}
        self._per_word = per_word

    def add(self, item: Item) -> None:
        for word in item.topic:
            self._by_word[word] = [*self._by_word.get(word, ())[1 - self._per_word :], item]

    def like(self, item: Item) -> Iterable[Item]:
        shared = item.topic & self._by_word.keys()
        found = {old.position: old for word in shared for old in self._by_word[word]}
        return [found[position] for position in sorted(found)]
