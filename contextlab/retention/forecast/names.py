"""Names: the identifiers, file names and ids that a model could not guess."""

import re
from collections.abc import Callable
from itertools import chain
from string import ascii_letters, digits

import numpy as np

from contextlab.retention.forecast.mentions import Floats, Indexes, Mentions
from contextlab.retention.lines import Origin

MIN_NAME_TOKENS = 3
_LINE_END = b"\0"
_WORDS = bytes(byte if chr(byte) in f"{ascii_letters}{digits}_.-(\0" else 32 for byte in range(256))
_NAME = re.compile(rb"\w+(?:-+\w+)*(?:\.[a-z]{1,5}(?![\w(]))?")
_is_marked = re.compile(rb"[\d_.-]|[a-z][A-Z]").search
_is_two_words = re.compile(r"[A-Za-z][a-z]*-[a-z]+").fullmatch
_CLASSES = np.zeros(256, np.intp)
for _number, _characters in enumerate([digits, "_", "-", ".", ascii_letters[26:], "abcdef"], 1):
    _CLASSES[list(_characters.encode())] = _number


class Names(Mentions):
    def __init__(self, count_tokens: Callable[[str], int]) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.tokens: list[int] = []
        self._count_tokens = count_tokens

    def find(self, lines: list[str]) -> tuple[Indexes, Indexes]:
        """Each mention of a name in the lines: the line's index, and the name's id."""
        text = "\n".join(lines).encode(errors="replace").replace(_LINE_END, b" ").replace(b"\n", b" \0 ")
        words = text.translate(_WORDS).replace(b"(", b"( ").split()
        names = {word: self._ids_in(word) if len(word) > 5 else () for word in dict.fromkeys(words)}
        names[_LINE_END] = (-1,)
        found = np.fromiter(chain.from_iterable(map(names.__getitem__, words)), np.intp)
        return np.cumsum(found < 0, dtype=np.intp)[found >= 0], found[found >= 0]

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
        if word.isalpha() and word[1:].islower():
            return ()
        found = []
        for name in _NAME.findall(word):
            if (known := self.ids.get(name)) is None:
                if not (6 <= len(name) <= 80 and _is_marked(name)):
                    continue
                text = name.decode()
                if (tokens := self._count_tokens(text)) < MIN_NAME_TOKENS:
                    continue
                known = self.ids[name] = len(self.texts)
                self.texts.append(text)
                self.tokens.append(tokens)
            found.append(known)
        return tuple(found)
