"""Reading and writing files, and finding those that ship with the package."""

import os
import tempfile
from pathlib import Path

from contextlab.context.errors import ContextLabError

MEGABYTE = 1_000_000


def read_text(path: Path, limit_mb: int) -> str:
    try:
        if path.stat().st_size > limit_mb * MEGABYTE:
            raise ContextLabError(f"{path}: larger than the limit of {limit_mb} MB.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ContextLabError(f"{path}: not UTF-8 text (byte {error.start}). Save it as UTF-8.") from None
    except OSError as error:
        raise ContextLabError(f"{path}: {error.strerror}.") from None


def write_whole(path: Path, content: bytes) -> None:
    """After a crash, `path` holds either what it held before or all of `content`."""
    handle, scratch = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        Path(scratch).replace(path)
    finally:
        Path(scratch).unlink(missing_ok=True)


def shipped(folder: str) -> Path:
    """`bundles` or `conditions`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    in_wheel = package / "shipped" / folder
    return in_wheel if in_wheel.is_dir() else package.parent / folder


def named_files(folder: str) -> dict[str, Path]:
    """The YAML files of `folder` by name. The user's own, under the working folder, come before ours."""
    return {
        path.stem.lower(): path
        for root in (shipped(folder), Path(folder))
        for path in sorted(root.glob("*"))
        if path.suffix.lower() in (".yaml", ".yml")
    }
