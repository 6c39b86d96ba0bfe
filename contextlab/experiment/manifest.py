"""What a run was asked to do, as its folder keeps it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import orjson
from pydantic import AwareDatetime, BaseModel, Field, PositiveInt, ValidationError, model_validator

from contextlab.context.errors import ContextLabError
from contextlab.context.files import read_text
from contextlab.context.version import __version__
from contextlab.context.yaml_file import first_fault
from contextlab.experiment.records import Trial

FORMAT_VERSION = 1
LIMIT_MB, MOST_ROUNDS, MOST_TRIALS = 50, 1000, 1_000_000
Stored = TypeVar("Stored", bound=BaseModel)


class Memory(StrEnum):
    CARRY = "carry"
    REBUILD = "rebuild"


class Split(StrEnum):
    SEALED = "sealed"
    DEVELOPMENT = "development"


class Setup(BaseModel, frozen=True, extra="forbid"):
    """All that two runs must share for their conditions to be paired."""

    bundles: Annotated[dict[str, dict[str, Any]], Field(min_length=1)]
    """Each bundle's whole recipe, by name."""
    budgets: Annotated[list[str], Field(min_length=1)]
    rounds: Annotated[int, Field(gt=0, le=MOST_ROUNDS)]
    seeds: PositiveInt
    """How many. They count from 0."""
    repeats: PositiveInt
    memory: Memory
    split: Split
    tokenizer: str
    host: dict[str, Any] | None
    """The name and hash of the transcript that the items were planted in."""
    seats: dict[str, Any]
    """The model in each seat, and what else decides its replies. Empty offline."""

    @property
    def trials_each(self) -> int:
        """For one condition."""
        return len(self.bundles) * len(self.budgets) * self.seeds * self.repeats

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if self.trials_each > MOST_TRIALS:
            raise ValueError(f"{self.trials_each:,} trials for each condition; the limit is {MOST_TRIALS:,}")
        return self

    def differences(self, other: "Setup") -> list[str]:
        return list(_differences("", self.model_dump(mode="json"), other.model_dump(mode="json")))


class Manifest(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    package_version: str = __version__
    started: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    """When the run was last started or resumed."""
    setup: Setup
    conditions: dict[str, dict[str, Any]]
    """Each condition's whole definition, by name."""

    def trials(self) -> Iterator[Trial]:
        setup = self.setup
        axes = setup.bundles, range(setup.seeds), setup.budgets, self.conditions, range(setup.repeats)
        return (Trial(*values) for values in product(*axes))

    def differences(self, other: "Manifest") -> list[str]:
        """Why the trials of the two runs cannot be paired."""
        versions = _differences("package version", self.package_version, other.package_version)
        return [*self.setup.differences(other.setup), *versions]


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


def _differences(place: str, ours: Any, theirs: Any) -> Iterator[str]:
    nested = isinstance(ours, dict) and isinstance(theirs, dict)
    if nested and (place != "bundles" or ours.keys() == theirs.keys()):
        for key in ours | theirs:
            yield from _differences(f"{place}.{key}".lstrip("."), ours.get(key), theirs.get(key))
    elif ours != theirs:
        yield f"{place} ({_brief(ours)} against {_brief(theirs)})"


def _brief(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list | dict) else str(value)
    return "none" if value is None else text[:60]
