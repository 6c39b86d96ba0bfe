"""A conversation as the typed policy knows it. Each message is analysed once."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from contextlab.compactor.protocol import Resources
from contextlab.context.messages import Kind, Message, Part, exchanges, fixed_parts
from contextlab.retention.classifier import Classifier
from contextlab.retention.forecast.model import Forecast, Networks, forecast
from contextlab.retention.forecast.pool import Pool
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item
from contextlab.retention.lines import Source, sources_of


class Record:
    def __init__(self, resources: Resources, hints: Hints, model: Networks) -> None:
        self._model = model
        self.classifier = Classifier(hints, resources.classifier, resources.counter)
        self.pool = Pool(resources.counter.text)
        self.forecast = Forecast(*np.empty((2, 0), np.float32))
        self.messages: list[Message] = []
        self.parts: list[Part] = []
        self.items: list[Item] = []
        self.live: list[Item] = []
        """The items that a view may still show, in order. Their number does not grow with the record."""
        self.items_in: list[list[Item]] = []
        """By part."""
        self.call_of: dict[int, Item] = {}
        """By the part of a result."""
        self.fixed: list[Item] = []
        """What a provider wants back unedited."""
        self.exchange_of: list[range] = []
        """By message: the messages that can only leave together with it."""
        self.first_part = [0]
        """By message, and one more."""
        self.whole_from = 0
        """From this position on, every item is live."""
        self._sources: dict[Item, list[Source]] = {}
        self._calls: dict[str, Item] = {}

    def continues(self, messages: Sequence[Message]) -> bool:
        return list(messages[: len(self.messages)]) == self.messages

    def add(self, messages: Sequence[Message], parts: list[Part]) -> list[Item]:
        """The next messages, with their parts. Returns their items, which `index` must be given next."""
        start, first = len(self.messages), len(self.parts)
        fixed = sorted(fixed_parts(parts))
        parts = [Part(part.message + start, *part[1:]) for part in parts] if start else parts
        items = self.classifier.add(parts)
        self.messages += messages
        self.parts += parts
        self.items += items
        self.live += items
        self.items_in += [list(own) for _, own in groupby(items, lambda item: item.part)]
        self.fixed += [item for at in fixed for item in self.items_in[first + at]]
        for at, part in enumerate(parts, first):
            if part.kind is Kind.CALL:
                self._calls[part.call_id] = self.items_in[at][0]
            elif part.role == "tool" and part.call_id in self._calls:
                self.call_of[at] = self._calls[part.call_id]
        sizes = np.bincount([part.message - start for part in parts], minlength=len(messages))
        self.first_part += (sizes.cumsum() + first).tolist()
        at = self.exchange_of[-1].start if start else 0  # the last exchange may go on
        del self.exchange_of[at:]
        for group in exchanges(self.messages[at:]):
            self.exchange_of += [range(at, at + len(group))] * len(group)
            at += len(group)
        return items

    def index(self, items: Sequence[Item]) -> None:
        self.pool.add(items, list(map(self.sources, items)))
        self.forecast = forecast(self.pool, self._model)

    def sources(self, item: Item) -> list[Source]:
        if item not in self._sources:
            self._sources[item] = sources_of(item)
        return self._sources[item]

    def items_of(self, messages: range) -> list[Item]:
        parts = self.items_in[self.first_part[messages.start] : self.first_part[messages.stop]]
        return [item for own in parts for item in own]

    def narrow(self, needed: Iterable[Item], rows: int, newest_from: int) -> None:
        """Go on with only these items, about the best `rows` of the pool, and the messages from one on."""
        pool, starts = self.pool, self.pool.passage_starts()
        if len(pool.rows) > rows:
            mentions = np.bincount(pool.mention_names)[pool.mention_names]
            names = np.bincount(
                pool.mention_rows, self.forecast.names[pool.mention_names] / mentions, len(pool.rows)
            )
            worth = np.add.reduceat(self.forecast.lines + names, starts) / pool.rows["passage_chars"][starts]
            wanted = np.zeros(len(pool.rows), np.bool_)
            wanted[
                np.argsort(-np.repeat(worth, np.diff(starts, append=len(wanted))), kind="stable")[:rows]
            ] = True
            pool.keep(wanted)
        newest = self.items_of(range(newest_from, len(self.messages)))
        whole_from = newest[0].position if newest else len(self.items)
        quotable = {source.item for source in self.pool.sources}
        self._sources = {item: own for item, own in self._sources.items() if item in quotable}
        self.whole_from = max(self.whole_from, whole_from)
        staying = quotable.union(needed)
        self.live = [item for item in self.live if item in staying or item.position >= self.whole_from]
