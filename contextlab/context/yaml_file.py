"""A YAML file read into a checked model, or refused with the place and the cause."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from contextlab.context.errors import ContextLabError
from contextlab.context.files import read_text

LIMIT_MB, MOST_DEPTH, MOST_VALUES = 1, 32, 100_000
Model = TypeVar("Model", bound=BaseModel)


def read_yaml(path: Path, model: type[Model]) -> Model:
    text = read_text(path, LIMIT_MB)
    try:
        _check_shape(text)
        return model.model_validate(_without_blanks(yaml.load(text, yaml.CSafeLoader)))
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " (a tab, or a pasted ``` line?)" if "cannot start any token" in str(error.problem) else "."
        raise ContextLabError(f"{path}{line}: {error.problem}{hint}") from None
    except ValidationError as error:
        raise ContextLabError(f"{path}: {first_fault(error)}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise ContextLabError(f"{path}: {str(error).splitlines()[0]}.") from None


def first_fault(error: ValidationError) -> str:
    faults = error.errors()
    # A misspelt key also makes the right one go missing; the misspelling is the cause.
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    causes = {"extra_forbidden": "unknown field", "model_type": "expected `key: value` lines"}
    cause = causes.get(fault["type"], fault["msg"].removeprefix("Value error, ").rstrip("."))
    place = ".".join(map(str, fault["loc"]))
    return (f"{place}: " if place else "") + cause + ("" if cause.endswith("?") else ".")


def _without_blanks(value: Any) -> Any:
    """A key with nothing after it is a key left out."""
    if isinstance(value, dict):
        return {key: _without_blanks(inner) for key, inner in value.items() if inner is not None}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value


def _check_shape(text: str) -> None:
    """Refuse deep nesting, alias bombs and repeated keys from the event stream, before anything is built."""
    values = 0
    anchored: dict[str | None, int] = {}
    open_nodes: list[tuple[Any, int, list[str | None]]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.NodeEvent):
            values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if open_nodes:
                open_nodes[-1][2].append(getattr(event, "value", None))
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event, values, []))
            anchored[event.anchor] = MOST_VALUES  # an alias inside its own anchor has no end
        elif isinstance(event, yaml.CollectionEndEvent):
            start, before, children = open_nodes.pop()
            anchored[start.anchor] = values - before + 1
            if isinstance(start, yaml.MappingStartEvent):
                _check_keys(children[::2])
        if len(open_nodes) > MOST_DEPTH:
            raise ValueError(f"nested deeper than the limit of {MOST_DEPTH}")
        if values > MOST_VALUES:
            raise ValueError(f"expands past the limit of {MOST_VALUES:,} values")


def _check_keys(keys: list[str | None]) -> None:
    seen = set()
    for key in filter(None, keys):
        if key in seen:
            raise ValueError(f"the key {key!r} is given twice")
        seen.add(key)
