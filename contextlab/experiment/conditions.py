"""A condition: a policy, what it is given, and when it runs."""

from collections.abc import Callable
from os import PathLike, fspath
from os.path import isfile
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, JsonValue, field_validator, model_validator

from contextlab.compactor.registry import POLICIES
from contextlab.compactor.trigger import Trigger
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.files import named_files
from contextlab.context.yaml_file import read_yaml

DEFAULT_CONDITIONS = (
    "raw", "uniform-summary", "truncation", "truncation-with-recall", "typed", "typed-no-recall",
    "oracle", "empty", "random",
)  # fmt: skip
MAX_TIMEOUT_SECONDS = 86_400
ConditionSpec = str | PathLike[str] | Callable[..., Any]


class Definition(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    """What a condition file holds."""

    version: Literal[1] = 1
    description: str = ""
    policy: str | None = None
    """A built-in policy, `oracle`, `module:function` or `file.py:function`."""
    command: Annotated[list[str], Field(min_length=1)] | None = None
    """A program and its arguments. It reads a request as JSON and writes the view."""
    options: dict[str, JsonValue] = {}
    session_options: dict[str, JsonValue] = Field(default={}, exclude=True)
    """Options that replace those when a real session is replayed, where other values can be best."""
    store: bool = False
    """Whether the policy has a store, and the reader can recall from it."""
    trigger: Trigger | None = None
    """When to compact. Without one, the policy runs once at the end of each round."""
    known_classes: bool = False
    """Whether typed retention is handed the true classes."""
    timeout: Annotated[float, Field(gt=0, le=MAX_TIMEOUT_SECONDS)] = 30
    """Seconds that one call of a user's own policy may take."""

    @field_validator("policy")
    @classmethod
    def _known_policy(cls, policy: str | None) -> str | None:
        if policy is None or ":" in policy:
            return policy
        if policy.lower() not in (known := [*POLICIES, "oracle"]):
            raise ValueError(str(unknown_name("policy", policy, known)))
        return policy.lower()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.policy is None) == (self.command is None):
            raise ValueError("give either `policy` or `command`")
        if self.known_classes and self.policy != "typed":
            raise ValueError("only the typed policy takes `known_classes`")
        if self.policy in ("oracle", "raw") and (self.trigger or self.options or self.session_options):
            raise ValueError(f"{self.policy} takes no trigger and no options")
        return self

    @property
    def own(self) -> bool:
        """Whether the policy is the user's code."""
        return self.policy is None or ":" in self.policy


class Condition(Definition, frozen=True):
    name: str = Field(exclude=True)
    function: Callable[..., Any] | None = Field(default=None, exclude=True)
    """The policy itself, when it was passed as an object."""
    source_hash: str | None = None
    """Of the user's code, once a plan has loaded it."""
    file_hashes: dict[str, str] = Field(default={}, exclude=True)

    def for_sessions(self) -> Self:
        return self.model_copy(update={"options": self.options | self.session_options})


def load_condition(spec: ConditionSpec) -> Condition:
    """A condition by name, YAML path, `module:function` or `file.py:function`, or from a function."""
    if callable(spec):
        name = getattr(spec, "__name__", type(spec).__name__)
        return Condition(name=name, policy=f"{spec.__module__}:{name}", function=spec)
    text, known = fspath(spec).strip(), named_files("conditions")
    if text.lower().endswith((".yaml", ".yml")):
        return _read(Path(text))
    if ":" in text:
        place, _, function = text.rpartition(":")
        return Condition(name=f"{Path(place).name}:{function}", policy=text)
    if text.endswith(".py"):
        raise ContextLabError(f"{text}: name the policy's function too, as in {text}:compact.")
    if text.lower() not in known:
        raise unknown_name("condition", text, known)
    return _read(known[text.lower()])


def _read(path: Path) -> Condition:
    def beside(name: str) -> str:
        """A file that lies beside the condition is found there, wherever the run starts."""
        found = isfile(path.parent / name)  # noqa: PTH113 (Path.is_file raises on a long inline script)
        return str(path.parent / name) if found and path.parent != Path() else name

    fields = dict(read_yaml(path, Definition))
    if fields["command"]:
        fields["command"] = list(map(beside, fields["command"]))
    elif ":" in fields["policy"]:
        place, _, function = fields["policy"].rpartition(":")
        fields["policy"] = f"{beside(place)}:{function}"
    return Condition(name=path.stem.lower(), **fields)
