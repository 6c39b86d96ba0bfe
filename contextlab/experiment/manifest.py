"""What a run was asked to do, as its folder keeps it."""

from abc import abstractmethod
from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

import orjson
from pydantic import AwareDatetime, BaseModel, Field, PositiveInt, ValidationError, model_validator

from contextlab import __version__
from contextlab.bundles.build import MAX_ROUNDS
from contextlab.bundles.bundle import Split
from contextlab.context.errors import ContextLabError
from contextlab.context.files import read_text
from contextlab.context.yaml_file import first_fault
from contextlab.experiment.records import TABLES, Trial
from contextlab.scoring.cost import Prices

FORMAT_VERSION = 1
LIMIT_MB = 50
MAX_TRIALS = 1_000_000
Stored = TypeVar("Stored", bound=BaseModel)


class Memory(StrEnum):
    CARRY = "carry"
    REBUILD = "rebuild"


class Setup(BaseModel, frozen=True, extra="forbid", serialize_by_alias=True):
    """All that two runs must share for their conditions to be paired."""

    bundles: Annotated[dict[str, dict[str, Any]], Field(min_length=1)]
    """Each bundle's whole recipe, by name."""
    budgets: Annotated[list[str], Field(min_length=1)]
    rounds: Annotated[int, Field(gt=0, le=MAX_ROUNDS)]
    seeds: PositiveInt
    """How many. They count from 0."""
    repeats: PositiveInt
    memory: Memory
    split: Split
    tokenizer: str
    host: dict[str, Any] | None
    """The name and hash of the transcript that the items were planted in."""
    roles: dict[str, Any] = Field(alias="seats")
    """The model in each role, and what else decides its replies. Empty offline."""

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if (trials := len(self.bundles) * len(self.budgets) * self.seeds * self.repeats) > MAX_TRIALS:
            raise ValueError(f"{trials:,} trials for each condition; the limit is {MAX_TRIALS:,}")
        return self


class BaseManifest(BaseModel, frozen=True):
    FILE: ClassVar[str]
    RECORD_KEYS: ClassVar[frozenset[str]]

    format_version: int = FORMAT_VERSION
    package_version: str = __version__
    code_hash: str | None = None
    """Of this package's code and data. The first release recorded none."""
    started: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    """When the run was last started or resumed."""
    setup: Any
    conditions: dict[str, dict[str, Any]]
    """Each condition's whole definition, by name."""

    @abstractmethod
    def trials(self) -> list[Trial]: ...

    def differences(self, other: "BaseManifest") -> list[str]:
        """Why the trials of the two runs cannot be paired."""
        if self.FILE != other.FILE:
            return ["kind (only one is a backtest)"]
        ours, theirs = (
            one.setup.model_dump(mode="json")
            | {"package version": one.package_version, "code": one.code_hash and one.code_hash[:12]}
            for one in (self, other)
        )
        return list(differences(ours, theirs))


class Manifest(BaseManifest, frozen=True):
    """Of a run on bundles."""

    FILE = "manifest.json"
    RECORD_KEYS = frozenset(TABLES)

    setup: Setup

    def trials(self) -> list[Trial]:
        setup = self.setup
        axes = setup.bundles, range(setup.seeds), setup.budgets, self.conditions, range(setup.repeats)
        return [Trial(*values) for values in product(*axes)]


class SessionFile(BaseModel, frozen=True, extra="forbid"):
    messages: PositiveInt
    sha256: str


class BacktestSetup(BaseModel, frozen=True, extra="forbid"):
    sessions: Annotated[dict[str, SessionFile], Field(min_length=1)]
    """By path, from the folder that holds them all."""
    windows: Annotated[list[str], Field(min_length=1)]
    low_water: float
    prices: Prices
    tokenizer: str
    index: int | None


class BacktestManifest(BaseManifest, frozen=True):
    FILE = "backtest.json"
    RECORD_KEYS = frozenset({"counts"})

    setup: BacktestSetup
    root: Path
    """Where the sessions are. Another copy of them pairs just as well, so this is no part of the set-up."""
    skipped: int = 0

    def trials(self) -> list[Trial]:
        """A session stands in the place of a bundle, and a window in that of a budget."""
        axes = self.setup.sessions, [0], self.setup.windows, self.conditions
        return [Trial(*values) for values in product(*axes)]


def read_versioned(path: Path, model: type[Stored]) -> Stored:
    """A JSON file that this package wrote."""
    try:
        document = orjson.loads(read_text(path, LIMIT_MB))
    except orjson.JSONDecodeError as error:
        raise ContextLabError(f"{path}, line {error.lineno}: not JSON: {error.msg}.") from None
    version = document.get("format_version") if isinstance(document, dict) else None
    if version is None:
        raise ContextLabError(f"{path}: it has no format_version, so contextlab did not write it.")
    if version != FORMAT_VERSION:
        raise ContextLabError(
            f"{path}: format {version!r}, but this release reads format {FORMAT_VERSION}. Upgrade contextlab."
        )
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise ContextLabError(f"{path}: {first_fault(error)}") from None


def differences(ours: Any, theirs: Any, place: str = "") -> Iterator[str]:
    """Each place where two pieces of plain data differ, with both values."""
    nested = isinstance(ours, dict) and isinstance(theirs, dict)
    if nested and (place not in ("bundles", "sessions") or ours.keys() == theirs.keys()):
        for key in ours | theirs:
            yield from differences(ours.get(key), theirs.get(key), f"{place}.{key}".lstrip("."))
    elif ours != theirs:
        yield f"{place} ({_brief(ours)} against {_brief(theirs)})"


def _brief(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list | dict) else str(value)
    return "none" if value is None else text[:60]
