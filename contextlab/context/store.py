"""A content-addressed store for text that leaves the view."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from contextlab.context.errors import ContextLabError
from contextlab.context.files import write_whole

FORMAT_VERSION = 1
# Decimal digits, because tokenizers pack three into a token: 60 bits cost six tokens, against ten in hex.
POINTER = re.compile(r"ctx:[0-9]{18}")


class UnknownPointer(ContextLabError, LookupError):
    """The store holds nothing under this pointer."""


def pointer_to(text: str) -> str:
    digest = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    return f"ctx:{int.from_bytes(digest[:12]) % 10**18:018}"


class Store:
    """Text by pointer, in memory or in a folder that outlives the process."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self._texts: dict[str, str] = {}
        self._folder = None if folder is None else _open_folder(Path(folder).absolute())

    def put(self, text: str) -> str:
        """Keep `text` and return its pointer. With a folder, it is on disk when this returns."""
        pointer = pointer_to(text)
        if self._folder is None:
            self._texts[pointer] = text
        elif self._read(pointer) is None:
            write_whole(self._folder / f"{pointer[4:]}.txt", text.encode(errors="surrogatepass"))
        return pointer

    def recall(self, pointer: str) -> str:
        """The exact text that was put."""
        text = self._read(pointer)
        if text is None:
            raise UnknownPointer(f"the store holds no intact text under {str(pointer)[:60]!r}.")
        return text

    def pointers(self) -> Iterator[str]:
        if self._folder is None:
            return iter(list(self._texts))
        return (f"ctx:{path.stem}" for path in sorted(self._folder.glob("[0-9]" * 18 + ".txt")))

    def _read(self, pointer: str) -> str | None:
        if not (isinstance(pointer, str) and POINTER.fullmatch(pointer)):
            return None
        if self._folder is None:
            return self._texts.get(pointer)
        try:
            text = (self._folder / f"{pointer[4:]}.txt").read_bytes().decode(errors="surrogatepass")
        except (FileNotFoundError, UnicodeDecodeError):
            return None
        # Checking the address refuses damaged files, and links to files outside the store.
        return text if pointer_to(text) == pointer else None


def _open_folder(folder: Path) -> Path:
    marker, version = folder / "contextlab-store", f"{FORMAT_VERSION}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not marker.exists():
            write_whole(marker, version.encode())
        found = marker.read_text(errors="replace").strip()
    except OSError as error:
        raise ContextLabError(f"{folder}: cannot hold a store: {error.strerror}.") from None
    if found != version:
        raise ContextLabError(
            f"{folder}: store format {found[:20]!r}, but this release reads {version}. Upgrade."
        )
    return folder
