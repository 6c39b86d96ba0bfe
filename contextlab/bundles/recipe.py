"""A recipe: the mix, sizes, positions and domain of a bundle."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, computed_field, field_validator, model_validator

from contextlab.bundles.kinds import BULKY_KINDS, KINDS
from contextlab.bundles.phrasings import domain_names, load_phrasings
from contextlab.context.errors import unknown_name
from contextlab.context.files import named_files
from contextlab.context.yaml_file import read_yaml

MAX_TOKENS = 5_000_000
MAX_ITEMS = 200
EDITION = 2
"""Goes up whenever a recipe and a seed come to give another bundle, so that old results are not mixed in."""


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)


class Entry(BaseModel, frozen=True, extra="forbid"):
    """Items of one kind. What is left out is drawn by the seed."""

    kind: Annotated[str, AnyCase]
    count: int = Field(1, ge=0, le=MAX_ITEMS)
    tokens: int = Field(1500, ge=50, le=MAX_TOKENS)
    """The size of each, for the kinds that are bulky."""
    round: int | None = Field(None, ge=1)
    due: int | None = Field(None, ge=1)
    position: Annotated[Literal["any", "start", "middle", "end"], AnyCase] = "any"
    """Where it sits in its round."""
    asked: int = Field(1, ge=0, le=100)
    """In how many rounds its task is set."""

    @field_validator("kind")
    @classmethod
    def _known_kind(cls, kind: str) -> str:
        if kind not in KINDS:
            raise ValueError(str(unknown_name("kind", kind, KINDS)))
        return kind

    @model_validator(mode="after")
    def _due_after_planting(self) -> Self:
        if self.round and self.due and self.due < self.round:
            raise ValueError(f"due ({self.due}) comes before round ({self.round})")
        return self


class Recipe(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1] = 1
    description: str = ""
    domain: Annotated[str, AnyCase] = "coding"
    tokens: int = Field(60_000, ge=1000, le=MAX_TOKENS)
    """The size of the whole transcript. Filler makes up what the items leave."""
    digressions: float = Field(0.2, ge=0, le=1)
    """The share of small talk that is said only once or twice, as a planted sentence is."""
    delegate: bool = False
    """Whether a sub-agent does the bulky work, so that only its short report enters the transcript."""
    items: tuple[Entry, ...]

    @computed_field
    def edition(self) -> int:
        """It is stored with the recipe in every run and baseline."""
        return EDITION

    @field_validator("domain")
    @classmethod
    def _known_domain(cls, domain: str) -> str:
        if domain not in domain_names():
            raise ValueError(str(unknown_name("domain", domain, domain_names())))
        return domain

    @model_validator(mode="after")
    def _items_fit(self) -> Self:
        count = sum(entry.count for entry in self.items)
        if not 1 <= count <= MAX_ITEMS:
            raise ValueError(f"a recipe holds 1 to {MAX_ITEMS} items, not {count}")
        written = load_phrasings("development", self.domain).forms
        if missing := [entry.kind for entry in self.items if entry.kind not in written]:
            raise ValueError(f"the domain {self.domain} has no {missing[0]}. It has: {', '.join(written)}")
        bulk = sum(entry.count * entry.tokens for entry in self.items if entry.kind in BULKY_KINDS)
        if bulk > self.tokens:
            raise ValueError(f"the bulky items take {bulk:,} tokens of {self.tokens:,}. Raise `tokens`")
        return self


def recipe_path(name_or_path: str | Path) -> Path:
    """A shipped recipe, one in ./bundles, or a YAML file. The bundle is named by the file's stem."""
    path = Path(name_or_path)
    if path.suffix.lower() in (".yaml", ".yml") or len(path.parts) > 1:
        return path
    known = named_files("bundles")
    if path.name.lower() not in known:
        raise unknown_name("bundle", str(name_or_path), known)
    return known[path.name.lower()]


def load_recipe(name_or_path: str | Path) -> Recipe:
    return read_yaml(recipe_path(name_or_path), Recipe)
