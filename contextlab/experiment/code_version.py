"""Holding a run to one version of the code: this package's, and the user's own policies'."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

import contextlab
from contextlab.context.errors import ContextLabError

PACKAGE = Path(contextlab.__file__).parent
SOURCES = (".py", ".json", ".toml", ".txt", ".yaml")
# No trial runs the first two. A manifest holds the shipped recipes and conditions whole.
UNUSED = ("cli", "reports", "shipped")
Stamp = tuple[int, int] | None


@contextmanager
def same_code(package: str | None, own_files: Mapping[str, str]) -> Iterator[None]:
    """Raises if the work inside may have run code with other hashes, so that its result is never kept."""
    if package_hash() != package:
        raise _mixed("contextlab's code changed during the run, or a worker has another version of it")
    stamps = _stamps(own_files)
    _refuse(name for name, wanted in own_files.items() if file_hash(name) != wanted)
    try:
        yield
    finally:  # a file that was read half saved is the cause of whatever that raised
        _refuse(name for name, stamp in (_package_stamps() | stamps).items() if _stamp(name) != stamp)


@cache
def package_hash() -> str:
    hashes = (f"{Path(name).relative_to(PACKAGE).as_posix()} {file_hash(name)}" for name in _package_stamps())
    return hashlib.sha256("\n".join(hashes).encode()).hexdigest()


def file_hash(name: str) -> str:
    stamp = _stamp(name)
    return _hash(name, stamp) if stamp else ""


@lru_cache(maxsize=64)
def _hash(name: str, _: Stamp) -> str:
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _package_stamps() -> dict[str, Stamp]:
    folders = (folder for folder in PACKAGE.iterdir() if folder.name not in UNUSED)
    files = (path for folder in folders for path in folder.rglob("[!.]*") if path.suffix in SOURCES)
    stamps = _stamps(sorted(map(str, files)))
    # A process that has been open for long, such as a notebook's, may hold an older version in memory.
    now = time.time_ns()
    _refuse(name for name, stamp in stamps.items() if stamp and contextlab.IMPORTED_NS < stamp[0] <= now)
    return stamps


def _stamps(names: Iterable[str]) -> dict[str, Stamp]:
    return {name: _stamp(name) for name in names}


def _stamp(name: str) -> Stamp:
    try:
        status = os.stat(name)  # noqa: PTH116 (several times faster, and each trial checks every file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _refuse(changed: Iterable[str]) -> None:
    for name in changed:
        if Path(name).is_relative_to(PACKAGE):
            raise _mixed(f"{name} changed after this Python process had loaded contextlab")
        raise _mixed(f"{name} changed during the run")


def _mixed(cause: str) -> ContextLabError:
    return ContextLabError(
        f"{cause}, and one run never mixes two versions. Run it again; in a notebook, restart the kernel "
        "after editing contextlab."
    )
