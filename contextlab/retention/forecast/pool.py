"""The lines of a conversation that may yet be quoted, and all that the forecast knows of them."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from contextlab.retention.forecast.mentions import Floats, Indexes, Mentions, recency
from contextlab.retention.forecast.names import Names
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.lines import Origin, Source

MIN_LINE_CHARS = 30
"""A shorter line can be written from memory, so it is worth only its names."""
PASSAGE_CHARS = 300
"""Lines are quoted in passages of up to about this size, since one alone seldom explains itself."""
WINDOWS = (2, 8, 30)
"""How many lines on either side count as a line's neighbours."""
_MARGIN = re.compile(r"\n[ \t]*(?:(?:[\w./-]{1,200}[:-])?\d+[\t→:|]|[-+](?=[\s\w]))?[ \t]*")
_DEFINES = re.compile(
    r"\n(?:(?:export|default|pub|public|private|protected|static|async) )*"
    r"(?:def|class|func|fn|function|interface|struct|enum|type|const) "
)
_STARTS = ["/#*", "\"'", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "-|", "i", "<{[("]
_ENDS = ["{(:", ",", ";", ")", "."]
_KINDS = (ItemKind.FAILURE, ItemKind.LOG, ItemKind.RECEIPT, ItemKind.FILE, ItemKind.QUOTE)
_IN_CALLS = (Origin.CALL, Origin.WRITTEN, Origin.REMOVED, Origin.PLAN)
ROW = np.dtype(
    [
        ("source", np.int32),
        ("index", np.int32),
        ("line", np.int32),
        ("passage", np.int32),
        ("passage_lines", np.int32),
        ("passage_chars", np.int32),
        ("chars", np.int16),
        ("indent", np.int16),
        ("start", np.uint8),
        ("end", np.uint8),
        ("defines", np.bool_),
    ]
)


def _table(groups: list[str]) -> Floats:
    return np.array([[chr(byte) in group for group in groups] for byte in range(256)], np.float32)


_START_TABLE, _END_TABLE = _table(_STARTS), _table(_ENDS)


class Features(NamedTuple):
    rows: Floats
    names: Floats
    name_ids: Indexes
    mention_names: Indexes
    """For each mention, the index of its name in `name_ids`."""


class Pool:
    """A row is a line of a source that is long enough to matter, or has a name in it."""

    def __init__(self, count_tokens: Callable[[str], int]) -> None:
        self.sources: list[Source] = []
        self.rows = np.empty(0, ROW)
        self.mention_rows = self.mention_names = np.empty(0, np.intp)
        self.names, self.lines, self.files = Names(count_tokens), Mentions(), Mentions()
        self._facts = np.empty((0, 7 + len(_KINDS)), np.float32)
        self.replies = self.reuses = 0
        """The agent's messages, and how often their calls used a name that stood earlier."""
        self._now = self._tokens = self._requests = 0

    def add(self, items: Sequence[Item], sources: Sequence[Sequence[Source]]) -> None:
        """The next items, each with its sources."""
        new = list(chain.from_iterable(sources))
        facts = self._facts_of(items, sources)
        if not new:
            return
        origins, times = facts[:, 0].astype(np.intp), facts[:, 1].astype(np.intp)
        # Half of a session's lines repeat another, so each distinct one is read once.
        numbers: dict[str, int] = {}
        which = np.array(
            [numbers.setdefault(line, len(numbers)) for source in new for line in source.lines], np.intp
        )
        distinct, keys = _rows_of(list(numbers))
        named_lines, names = self.names.find(list(numbers))
        counts = np.bincount(named_lines, minlength=len(keys))
        matters = (distinct["chars"] >= MIN_LINE_CHARS) | (counts > 0)
        distinct["line"][matters] = self.lines.number(map(hash, compress(keys, matters.tolist())))

        rows, sizes = distinct[which], np.array([len(source.lines) for source in new])
        owners = rows["source"] = np.repeat(np.arange(len(new)), sizes)
        rows["index"] = _ramps(sizes)
        _mark_passages(rows)
        wanted = matters[which]
        rows, owners, which = rows[wanted], owners[wanted], which[wanted]
        mention_rows = np.repeat(np.arange(len(rows)), counts[which])
        mention_names = names[(counts.cumsum() - counts)[which][mention_rows] + _ramps(counts[which])]
        mentions = mention_names, origins[owners[mention_rows]], times[owners[mention_rows]]
        self.names.add(*mentions)
        self._count_reuse(*mentions)
        self.lines.add(rows["line"].astype(np.intp), origins[owners], times[owners])
        self.files.add(facts[:, 2].astype(np.intp), origins, times)

        rows["source"] += len(self.sources)
        mention_rows += len(self.rows)
        self.sources += new
        self._facts = np.concatenate([self._facts, facts])
        self.rows = np.concatenate([self.rows, rows])
        self.mention_rows = np.concatenate([self.mention_rows, mention_rows])
        self.mention_names = np.concatenate([self.mention_names, mention_names])

    def keep(self, wanted: NDArray[np.bool_]) -> None:
        """Forget the other rows, so that the work of a compaction does not grow with the conversation."""
        self.rows, mentioned = self.rows[wanted], wanted[self.mention_rows]
        self.mention_rows = (np.cumsum(wanted) - 1)[self.mention_rows[mentioned]]
        self.mention_names = self.mention_names[mentioned]
        used, self.rows["source"] = np.unique(self.rows["source"], return_inverse=True)
        self.sources, self._facts = [self.sources[at] for at in used.tolist()], self._facts[used]

    def passage_starts(self) -> Indexes:
        """The first row of each passage."""
        return np.flatnonzero(np.diff(self._places("passage"), prepend=-1))

    def rows_of(self, lines: Sequence[tuple[Source, int]]) -> Indexes:
        """The row of each of these lines of a source, or -1 if it has none."""
        numbers = {source: number << 32 for number, source in enumerate(self.sources)}
        wanted = np.array([numbers.get(source, -1 << 32) + at for source, at in lines], np.intp)
        places = self._places("index")
        rows = np.searchsorted(places, wanted)
        return np.where(np.append(places, -1)[rows] == wanted, rows, -1)

    def terms_in(self, text: str) -> tuple[Indexes, list[int]]:
        """The ids of the names and of the lines that a text shows."""
        lines = text.split("\n")
        known = (self.lines.ids.get(hash(key)) for key in _keys_of(lines))
        return self.names.find(lines)[1], [line for line in known if line is not None]

    def removed(self) -> NDArray[np.bool_]:
        """For each row, whether an edit has since taken that line out."""
        last = self.lines.last[self.rows["line"]]
        return np.asarray(last[:, Origin.REMOVED] >= last[:, [Origin.WRITTEN, Origin.FILE]].max(1, initial=0))

    def features(self) -> Features:
        rows, now, count = self.rows, self._now, len(self.rows)
        name_ids, mention_names = np.unique(self.mention_names, return_inverse=True)
        names = self.names.features(name_ids, now)
        lines = self.lines.features(rows["line"].astype(np.intp), now)
        sources = self._source_features()[rows["source"]]

        # A name that is everywhere says little about where the agent will look.
        rarity = 1 / (1 + names[:, len(Origin) + Origin.FILE] + names[:, len(Origin) + Origin.OUTPUT])
        heat = np.column_stack([names[:, : len(Origin)], names[:, : Origin.FILE].max(1) * rarity])
        heat = _highest(heat[mention_names], self.mention_rows, count)
        near = np.column_stack(
            [heat[:, [Origin.AGENT, Origin.CALL, -1]], lines[:, [Origin.WRITTEN, Origin.OUTPUT]]]
        )
        place = self._places("index")
        sums = np.concatenate([np.zeros((1, near.shape[1]), np.float32), near.cumsum(0)])
        neighbours = [
            (sums[np.searchsorted(place, place + size, "right")] - sums[np.searchsorted(place, place - size)])
            / size
            for size in WINDOWS
        ]
        shape = np.column_stack(
            [
                np.log1p(rows["chars"]),
                np.log1p(rows["indent"]),
                np.log1p(rows["index"]),
                np.log1p(np.bincount(self.mention_rows, minlength=count)),
                rows["defines"],
                _START_TABLE[rows["start"]],
                _END_TABLE[rows["end"]],
            ]
        ).astype(np.float32)
        by_row = np.concatenate([lines, heat, *neighbours, sources, shape], axis=1)

        order = np.argsort(mention_names, kind="stable")
        context = np.concatenate([neighbours[1], sources, shape[:, 3:]], axis=1)[self.mention_rows[order]]
        context = _highest(context, mention_names[order], len(name_ids))
        spread = np.log1p(np.bincount(mention_names, minlength=len(name_ids)), dtype=np.float32)
        by_name = np.column_stack([names, self.names.shapes(name_ids), context, spread])
        return Features(by_row, by_name, name_ids, mention_names)

    def _count_reuse(self, names: Indexes, origins: Indexes, times: Indexes) -> None:
        reused = np.isin(origins, _IN_CALLS) & (self.names.first[names] < times)
        self.reuses += len(np.unique(names[reused] << 32 | times[reused]))

    def _places(self, column: str) -> Indexes:
        """For each row, its source and that column as one number, in rising order."""
        return np.asarray(self.rows[column] + (self.rows["source"].astype(np.intp) << 32))

    def _facts_of(self, items: Sequence[Item], sources: Sequence[Sequence[Source]]) -> Floats:
        facts = []
        files = self.files.ids
        for item, own in zip(items, sources, strict=True):
            self._requests += item.role == "user" and item.is_sentence and item.message > self._now
            self.replies += item.role == "assistant" and item.message > self._now and not item.noted
            self._now, self._tokens = item.message, self._tokens + len(item.text) // 4
            kinds = [item.kind is kind for kind in _KINDS]
            for source in own:
                # The same file goes by its full path in one call and a relative one in the next.
                file = files.setdefault("/".join(source.file.split("/")[-2:]), len(files))
                when = item.message, file, self._tokens, self._requests
                facts.append((source.origin, *when, len(source.lines), bool(source.file), *kinds))
        return np.array(facts, np.float32).reshape(-1, self._facts.shape[1])

    def _source_features(self) -> Floats:
        origin, message, file, tokens, requests, size, has_file = self._facts[:, :7].T
        files = self.files.features(file.astype(np.intp), self._now) * has_file[:, None]
        touches = [Origin.CALL, Origin.WRITTEN, Origin.FILE, Origin.OUTPUT]
        columns = [
            np.eye(len(Origin), dtype=np.float32)[origin.astype(np.intp)],
            recency(self._now - message),
            recency((self._tokens - tokens) / 500),
            recency(8 * (self._requests - requests)),
            np.log1p(size),
            files[:, touches + [len(Origin) + touch for touch in touches]],
            self._facts[:, 6:],
        ]
        return np.column_stack(columns)


def _keys_of(lines: list[str]) -> list[str]:
    """Each line without its indentation, its number or a diff's sign."""
    return [key.rstrip() for key in _MARGIN.split("\n" + "\n".join(lines))[1:]]


def _rows_of(lines: list[str]) -> tuple[NDArray[np.void], list[str]]:
    keys = _keys_of(lines)
    rows = np.zeros(len(lines), ROW)
    chars = rows["chars"] = np.fromiter(map(len, keys), np.intp, len(keys))
    rows["indent"] = np.fromiter(map(len, lines), np.intp, len(keys)) - chars
    text = "\n" + "\n".join(keys) + "\n"
    characters, starts = (
        np.frombuffer(text.encode("ascii", "replace"), np.uint8),
        np.cumsum(chars + 1) - chars,
    )
    rows["start"], rows["end"] = characters[starts], characters[starts + chars - 1]
    rows["defines"][np.searchsorted(starts, [found.start() + 1 for found in _DEFINES.finditer(text)])] = True
    return rows, keys


def _ramps(sizes: Indexes) -> Indexes:
    """For each size, the numbers from 0 up to it."""
    return np.asarray(np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes))


def _mark_passages(rows: NDArray[np.void]) -> None:
    """A passage is a paragraph, or an equal part of a long one. `passage` is the index of its first line."""
    chars = rows["chars"] + 1.0
    opens = (rows["index"] == 0) | np.roll(rows["chars"] == 0, 1)
    paragraph, before = opens.cumsum() - 1, chars.cumsum() - chars
    sizes = np.bincount(paragraph, chars)[paragraph]
    piece = (before - before[opens][paragraph]) * np.ceil(sizes / PASSAGE_CHARS) // sizes
    opens |= np.diff(piece, prepend=0) > 0
    passage = opens.cumsum() - 1
    rows["passage"] = rows["index"][opens][passage]
    rows["passage_lines"] = np.bincount(passage)[passage]
    rows["passage_chars"] = np.bincount(passage, chars)[passage]


def _highest(values: Floats, groups: Indexes, count: int) -> Floats:
    """For each of `count` groups, the highest of its values, or 0. `groups` is sorted."""
    highest = np.zeros((count, values.shape[1]), np.float32)
    if len(groups):
        starts = np.flatnonzero(np.diff(groups, prepend=-1))
        highest[groups[starts]] = np.maximum.reduceat(values, starts)
    return highest
