"""A content-addressed store for text that leaves the view."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from contextlab.context.errors import ContextLabError, check_type
from contextlab.context.files import write_whole

FORMAT_VERSION = 1
# Decimal digits, because tokenizers pack three into a token: 60 bits cost six tokens, against ten in hex.
POINTER = re.compile(r"ctx:[0-9]{18}")
TEXT = "txt"
COLLECTION = "json"

Member = tuple[str, str]
"""A label and a pointer."""
StoredText = tuple[str, str, str]
"""A label, a pointer and the text."""


class UnknownPointer(ContextLabError, LookupError):
    """The store holds nothing under this pointer."""


def pointer_to(text: str, kind: str = TEXT) -> str:
    digest = hashlib.sha256(f"{kind}\n{text}".encode(errors="surrogatepass")).digest()
    return f"ctx:{int.from_bytes(digest[:12]) % 10**18:018}"


class Store:
    """Text by pointer, in memory or in a folder that outlives the process."""

    def __init__(self, folder: str | Path | None = None) -> None:
        check_type("store's folder", folder, str | os.PathLike | None, "a path")
        self._folder = None if folder is None else _open_folder(Path(folder).absolute())
        self._held: dict[tuple[str, str], str] = {}
        """Every text or, with a folder, those already read from it as members of a collection."""
        self._last_recall = "", ""

    def put(self, text: str) -> str:
        """Keep `text` and return its pointer. With a folder, it is on disk when this returns."""
        check_type("text to store", text, str, "a string")
        return self._write(text, TEXT)

    def collect(self, members: Sequence[Member]) -> str:
        """One pointer for many, at the cost of the list alone. A member may itself be a collection."""
        return self._write(json.dumps(members), COLLECTION)

    def recall(self, pointer: str) -> str:
        """The exact text that was put. For a collection, each of its texts under its label."""
        if (text := self._read(pointer, TEXT)) is not None:
            return text
        if pointer not in self:
            raise UnknownPointer(f"the store holds no intact text under {str(pointer)[:60]!r}.")
        if (recalled := self._last_recall)[0] != pointer:
            texts = (f"[{label}]\n{text}" for label, _, text in self._texts([("", pointer)]))
            recalled = self._last_recall = pointer, "\n\n".join(texts)
        return recalled[1]

    def members(self, pointer: str | None) -> list[Member]:
        """A collection's own members. Any other pointer has none."""
        return [(label, member) for label, member in json.loads(self._read(pointer, COLLECTION) or "[]")]

    def __contains__(self, pointer: str) -> bool:
        return any(self._read(pointer, kind) is not None for kind in (TEXT, COLLECTION))

    def contents(self) -> Iterator[StoredText]:
        """The label, pointer and text of everything here. A text that is in no collection has no label."""
        if self._folder is None:
            keys = list(self._held)
        else:
            with _naming(self._folder):
                names = sorted(os.listdir(self._folder))  # noqa: PTH208 - ten times as fast as iterdir
            keys = [(f"ctx:{name[:18]}", name[19:]) for name in names]
        collections = [("", pointer) for pointer, kind in keys if kind == COLLECTION]
        return self._texts(collections + [("", pointer) for pointer, kind in keys if kind == TEXT])

    def _texts(self, members: list[Member]) -> Iterator[StoredText]:
        waiting, seen = members[::-1], set()
        while waiting:
            label, pointer = waiting.pop()
            if pointer in seen:
                continue
            seen.add(pointer)
            if (text := self._held.get((pointer, TEXT)) or self._read(pointer, TEXT)) is not None:
                self._held[pointer, TEXT] = text
                yield label, pointer, text
            else:
                waiting += self.members(pointer)[::-1]

    def _write(self, text: str, kind: str) -> str:
        pointer, self._last_recall = pointer_to(text, kind), ("", "")  # it may be a missing member
        if self._folder is None:
            self._held[pointer, kind] = text
        elif self._read(pointer, kind) is None:
            with _naming(self._folder):
                write_whole(self._folder / f"{pointer[4:]}.{kind}", text.encode(errors="surrogatepass"))
        return pointer

    def _read(self, pointer: str | None, kind: str) -> str | None:
        if not (isinstance(pointer, str) and POINTER.fullmatch(pointer)):
            return None
        if self._folder is None:
            return self._held.get((pointer, kind))
        with _naming(self._folder):
            try:
                text = (self._folder / f"{pointer[4:]}.{kind}").read_bytes().decode(errors="surrogatepass")
            except (FileNotFoundError, UnicodeDecodeError):
                return None
        # Checking the address refuses damaged files, and links to files outside the store.
        return text if pointer_to(text, kind) == pointer else None


def check_store(store: object, optional: bool = False) -> None:
    check_type("store", store, Store | None if optional else Store, "a contextlab.Store(folder)")


@contextmanager
def _naming(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ContextLabError(f"{folder}: cannot hold a store: {error.strerror}.") from error


def _open_folder(folder: Path) -> Path:
    marker, version = folder / "contextlab-store", f"{FORMAT_VERSION}"
    with _naming(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not marker.exists():
            write_whole(marker, version.encode())
        found = marker.read_text(errors="replace").strip()
    if found != version:
        raise ContextLabError(
            f"{folder}: store format {found[:20]!r}; this release reads {version}. Upgrade."
        )
    return folder
