"""Names: the identifiers, file names and ids that a model could not guess."""

import re
from collections.abc import Callable
from itertools import chain
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from contextlab.retention.forecast.mentions import Floats, Indexes, Mentions
from contextlab.retention.lines import Origin

MIN_NAME_TOKENS = 3
MIN_NAME_CHARS = 6
_SORTS = {"a": ascii_lowercase, "A": ascii_uppercase, "_": f"{digits}_.-"}
_SORT_OF = bytes(ord(next((sort for sort, own in _SORTS.items() if chr(b) in own), " ")) for b in range(256))
_NAME = re.compile(rb"\w+(?:-+\w+)*(?:\.[a-z]{1,5}(?![\w(]))?")
_is_marked = re.compile(rb"[\d_.-]|[a-z][A-Z]").search
_is_two_words = re.compile(r"[A-Za-z][a-z]*-[a-z]+").fullmatch
_CLASSES = np.zeros(256, np.intp)
for _number, _characters in enumerate([digits, "_", "-", ".", ascii_uppercase, "abcdef"], 1):
    _CLASSES[list(_characters.encode())] = _number


class Names(Mentions):
    def __init__(self, count_tokens: Callable[[str], int]) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.tokens: list[int] = []
        self._count_tokens = count_tokens

    def find(self, lines: list[str]) -> tuple[Indexes, Indexes]:
        """Each mention of a name in the lines: the line's index, and the name's id."""
        places, words = _marked_words("\n".join(["", *lines, ""]).encode(errors="replace"))
        names = {word: self._ids_in(word) for word in dict.fromkeys(words)}
        found = list(map(names.__getitem__, words))
        counts = np.fromiter(map(len, found), np.intp, len(found))
        return np.repeat(places, counts), np.fromiter(chain.from_iterable(found), np.intp)

    def is_plain_words(self, name: int) -> bool:
        """Two hyphenated words would tell a model nothing, unless a call has used them."""
        return bool(_is_two_words(self.texts[name])) and not self.count[name, Origin.CALL]

    def shapes(self, ids: Indexes) -> Floats:
        """For each name: its length, its tokens, the share of each class of character, and how it starts."""
        texts = [self.texts[one] for one in ids.tolist()]
        sizes = np.fromiter(map(len, texts), np.intp, len(texts))
        classes = _CLASSES[np.frombuffer("".join(texts).encode(), np.uint8)]
        kinds = int(_CLASSES.max()) + 1
        owners = np.repeat(np.arange(len(ids)), sizes)
        counts = np.bincount(owners * kinds + classes, minlength=len(ids) * kinds).reshape(-1, kinds)
        first = classes[np.cumsum(sizes) - sizes]
        tokens = np.array([self.tokens[one] for one in ids.tolist()])
        columns = [
            np.log(sizes),
            np.log(tokens),
            counts / sizes[:, None],
            counts[:, 1:6] > 0,
            first == 1,
            first == 5,
        ]
        return np.column_stack(columns).astype(np.float32)

    def _ids_in(self, word: bytes) -> tuple[int, ...]:
        found = []
        for name in _NAME.findall(word):
            if (known := self.ids.get(name)) is None:
                if not (MIN_NAME_CHARS <= len(name) <= 80 and _is_marked(name)):
                    continue
                text = name.decode()
                if (tokens := self._count_tokens(text)) < MIN_NAME_TOKENS:
                    continue
                known = self.ids[name] = len(self.texts)
                self.texts.append(text)
                self.tokens.append(tokens)
            found.append(known)
        return tuple(found)


def _marked_words(text: bytes) -> tuple[Indexes, list[bytes]]:
    """The line of each word that may hold a name, and the word. Line breaks enclose the text."""
    characters, sorts = (np.frombuffer(one, np.uint8) for one in (text, text.translate(_SORT_OF)))
    starts, ends = (np.flatnonzero((sorts[1:] == ord(" ")) != (sorts[:-1] == ord(" "))) + 1).reshape(-1, 2).T
    marks = np.flatnonzero((sorts[:-1] == ord("_")) | ((sorts[:-1] == ord("a")) & (sorts[1:] == ord("A"))))
    marked = np.zeros(len(starts), np.bool_)
    marked[np.searchsorted(ends, marks)] = True
    starts, ends = (one[marked & (ends - starts >= MIN_NAME_CHARS)] for one in (starts, ends))
    ends += characters[ends] == ord("(")  # the method in `a.b(` is no file's ending
    lines = np.searchsorted(np.flatnonzero(characters == ord("\n")), starts) - 1
    return lines, [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
