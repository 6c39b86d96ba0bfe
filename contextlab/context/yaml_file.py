"""A YAML file read into a checked model, or refused with the place and the cause."""

import re
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from contextlab.context.errors import ContextLabError
from contextlab.context.files import read_text

LIMIT_MB = 1
MAX_DEPTH = 32
MAX_VALUES = 100_000
# These come with text pasted from a web page, and YAML takes them for letters. Between words they do no harm.
_ODD = "[\u00a0\u2000-\u200b\u202f\u205f\u3000]"
_ODD_SPACE = re.compile(rf"(?:^[ -]*+|[:,] *+)({_ODD})|({_ODD})(?= *+(?:$|[#:]))", re.MULTILINE)
Schema = TypeVar("Schema", bound=BaseModel)


def read_yaml(path: Path, model: type[Schema]) -> Schema:
    text = read_text(path, LIMIT_MB)
    try:
        _check_shape(path, text)
        return model.model_validate(_without_blanks(yaml.load(text, yaml.CSafeLoader)))
    except yaml.MarkedYAMLError as error:
        _check_spaces(path, text, 0, len(text))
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


def _check_shape(path: Path, text: str) -> None:
    """Refuse deep nesting, alias bombs and repeated keys from the event stream, before anything is built."""
    values = 0
    anchored: dict[str | None, int] = {}
    open_nodes: list[tuple[Any, int, list[str | None]]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.ScalarEvent) and not event.style and event.start_mark and event.end_mark:
            _check_spaces(path, text, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.NodeEvent):
            values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if open_nodes:
                open_nodes[-1][2].append(getattr(event, "value", None))
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event, values, []))
            anchored[event.anchor] = MAX_VALUES  # an alias inside its own anchor has no end
        elif isinstance(event, yaml.CollectionEndEvent):
            start, before, children = open_nodes.pop()
            anchored[start.anchor] = values - before + 1
            if isinstance(start, yaml.MappingStartEvent):
                _check_keys(children[::2])
        if len(open_nodes) > MAX_DEPTH:
            raise ValueError(f"nested deeper than the limit of {MAX_DEPTH}")
        if values > MAX_VALUES:
            raise ValueError(f"expands past the limit of {MAX_VALUES:,} values")


def _check_spaces(path: Path, text: str, start: int, end: int) -> None:
    if found := _ODD_SPACE.search(text[start:end]):
        space, line = found[1] or found[2], text.count("\n", 0, start + found.end()) + 1
        name = f"{unicodedata.name(space).lower()} (U+{ord(space):04X})"
        raise ContextLabError(f"{path}, line {line}: YAML takes the {name} for a letter. Type a plain space.")


def _check_keys(keys: list[str | None]) -> None:
    seen = set()
    for key in filter(None, keys):
        if key in seen:
            raise ValueError(f"the key {key!r} is given twice")
        seen.add(key)
