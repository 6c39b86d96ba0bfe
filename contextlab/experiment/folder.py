"""A run's folder: a manifest, and trial records that are only ever appended."""

import secrets
import shutil
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from filelock import FileLock, Timeout

from contextlab.context.errors import ContextLabError
from contextlab.context.files import write_whole
from contextlab.experiment.manifest import BacktestManifest, BaseManifest, Manifest, read_versioned
from contextlab.experiment.records import Trial

RESULTS = Path("results")
MANIFEST = Manifest.FILE
RECORDS = "trials.jsonl"
LOCK = ".lock"
KINDS: dict[str, type[BaseManifest]] = {Manifest.FILE: Manifest, BacktestManifest.FILE: BacktestManifest}


class RecordPlace(NamedTuple):
    offset: int
    retry: bool


@dataclass(frozen=True)
class RunFolder:
    path: Path
    manifest: BaseManifest

    @staticmethod
    def read(path: Path) -> "RunFolder":
        name = next((name for name in KINDS if (path / name).exists()), MANIFEST)
        return RunFolder(path, read_versioned(path / name, KINDS[name]))

    @cached_property
    def index(self) -> dict[Trial, RecordPlace]:
        """Where each trial's newest record is. A torn or damaged line is no record."""
        places, offset = {}, 0
        with suppress(FileNotFoundError), (self.path / RECORDS).open("rb") as file:
            for line in file:
                with suppress(ValueError, KeyError, TypeError):
                    record = _parsed(line)
                    if record.keys() >= self.manifest.RECORD_KEYS:
                        places[Trial(*record["trial"])] = RecordPlace(offset, record["retry"])
                offset += len(line)
        return places

    def pending(self) -> list[Trial]:
        index = self.index
        return [trial for trial in self.manifest.trials() if trial not in index or index[trial].retry]

    def records(self, trials: Iterable[Trial]) -> Iterator[dict[str, Any]]:
        with (self.path / RECORDS).open("rb") as file:
            for trial in trials:
                file.seek(self.index[trial].offset)
                yield _parsed(file.readline())

    def append(self, line: bytes) -> None:
        path = self.path / RECORDS
        try:
            with path.open("a+b") as file:
                file.seek(max(file.tell() - 1, 0))
                torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" + line if torn else line)
        except OSError as error:
            raise ContextLabError(
                f"{path}: {error.strerror}. Finished trials are kept; the same command resumes the run."
            ) from None


def _parsed(line: bytes) -> Any:
    return orjson.loads(line.removeprefix(BOM_UTF8))


def say(text: str) -> None:
    """Tell the user, apart from the figures. A file's name cannot drive the terminal."""
    print(text if text.isprintable() else repr(text)[1:-1], file=sys.stderr)


def run_paths(root: Path, pattern: str = "*") -> list[Path]:
    return sorted(path.parent for name in KINDS for path in root.glob(f"{pattern}/{name}"))


@contextmanager
def claim_folder(root: Path, manifest: BaseManifest, resume: bool = True) -> Iterator[RunFolder]:
    """The unfinished run of this manifest under `root`, or a new one. No other process gets it meanwhile."""
    try:
        folder, lock = (resume and _unfinished(root, manifest)) or _new(root, manifest)
    except OSError as error:
        raise ContextLabError(f"{root}: cannot hold results: {error.strerror}.") from None
    try:
        write_whole(folder.path / manifest.FILE, manifest.model_dump_json(indent=1).encode() + b"\n")
        yield folder
    finally:
        if not (folder.path / RECORDS).exists():
            shutil.rmtree(folder.path, ignore_errors=True)
        lock.release()


def _unfinished(root: Path, manifest: BaseManifest) -> tuple[RunFolder, FileLock] | None:
    outdated: list[Path | None] = []
    for path in reversed(run_paths(root)):
        with suppress(ContextLabError, Timeout):  # not ours to resume, or still running
            found = RunFolder.read(path).manifest
            if found.setup != manifest.setup or found.conditions.keys() != manifest.conditions.keys():
                continue
            folder, lock = RunFolder(path, manifest), FileLock(path / LOCK, blocking=False)
            lock.acquire()
            same = found.conditions == manifest.conditions and not found.differences(manifest)
            if same and folder.pending():
                return folder, lock
            lock.release()
            outdated.append(path if folder.pending() else None)
    if outdated and outdated[0]:
        say(f"Not resuming {outdated[0]}: the code or a condition has changed since. This run starts anew.")
    return None


def _new(root: Path, manifest: BaseManifest) -> tuple[RunFolder, FileLock]:
    root.mkdir(parents=True, exist_ok=True)
    path = root / f"{manifest.started:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
    path.mkdir(mode=0o700)  # records can quote the user's transcript
    lock = FileLock(path / LOCK)
    lock.acquire()
    return RunFolder(path, manifest), lock
