"""What a tool call does, from the tool's name and arguments. When in doubt, it is not safe to repeat."""

import json
import re
import tomllib
from enum import Enum, auto
from importlib.resources import files
from typing import Any, NamedTuple

from contextlab.retention.hints import Hints, names_tool

_DATA = tomllib.loads(files(__package__).joinpath("calls.toml").read_text("utf-8"))
_ACTING_COMMAND = re.compile(_DATA.pop("acting_commands"), re.VERBOSE)
_INSTRUCTION_FILE = re.compile(_DATA.pop("instruction_files"), re.VERBOSE | re.IGNORECASE)
_WORDS = {name: frozenset(words.split()) for name, words in _DATA.items()}
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_QUOTED = re.compile(r"""'[^']{0,2000}'|"[^"$`]{0,2000}\"""")
_HARMLESS_REDIRECT = re.compile(r"2>&1|2> ?/dev/null")
_WRITES = re.compile(
    r">|<<|\$\(|`| -(?:delete|exec|ok|fprint)| --(?:in-place|output)|(?:sed|sort)\b[^|;&]{0,200} -\w{0,3}[io]"
)
_PASSING = re.compile(r"://|/(?:proc|dev|sys|tmp|run|var)/|\.log\b")
_NOISE = re.compile(
    r"^cd \S+ ?(?:&&|;) ?| 2>&1| ?\| ?(?:tail|head|tee)\b.*| -(?:q+|v+|x|s)\b| --(?:quiet|verbose|tb=\w+)"
)
_FILE = re.compile(r"(?<![\w./~*-])[\w./~-]{1,300}\.[A-Za-z]\w{0,8}(?![\w/])")
LONGEST_COMMAND = 4000


class Effect(Enum):
    READS = auto()
    """Calling it again is safe, and brings the content back."""
    CHECKS = auto()
    """A build or test run: a later run outdates it."""
    EDITS = auto()
    ACTS = auto()
    """It changes something outside the workspace."""
    UNKNOWN = auto()


class Call(NamedTuple):
    effect: Effect
    key: str
    """Equal for calls that do the same thing."""
    files: tuple[str, ...]
    """The files that it reads."""
    reads_instructions: bool


def describe_call(tool: str, arguments: str, hints: Hints) -> Call:
    fields = arguments_of(arguments)
    words = {word.lower() for word in _NAME_WORD.findall(tool)}
    command = fields.get("command") or fields.get("cmd") or ""
    command = str(
        command[-1] if isinstance(command, list) and len(command) == 3 and "-" in str(command[1]) else command
    )
    if words & _WORDS["shells"] and command:
        target = " ".join(command[:LONGEST_COMMAND].replace("\n", ";").split())
        effect = _command_effect(target)
        if len(command) > LONGEST_COMMAND and effect is not Effect.ACTS:
            effect = Effect.UNKNOWN
        key = _NOISE.sub("", target) if effect is Effect.CHECKS else command
    else:
        target = next(
            (value for name, value in fields.items() if isinstance(value, str) and _is_path(name)), ""
        )
        effect, key = _tool_effect(words | ({"view"} if command == "view" else set()), fields), arguments
    instructions = effect is Effect.READS and bool(_INSTRUCTION_FILE.search(target))
    if effect is Effect.READS and _PASSING.search(_HARMLESS_REDIRECT.sub("", target)):
        effect, instructions = Effect.UNKNOWN, instructions and "://" not in target
    if names_tool(hints.side_effect_tools, tool):
        effect = Effect.ACTS
    elif names_tool(hints.repeatable_tools, tool):
        effect = Effect.READS
    searches = words & _WORDS["searching_words"] or not _WORDS["searching_words"].isdisjoint(target.split())
    files = (
        (_FILE.findall(target) if command and command != "view" else [target])
        if effect is Effect.READS and not searches
        else []
    )
    return Call(
        effect, f"{tool} {key}", tuple(path for path in files if path and "\n" not in path), instructions
    )


def arguments_of(arguments: str) -> dict[str, Any]:
    try:
        fields = json.loads(arguments)
    except (ValueError, RecursionError):
        fields = arguments
    return fields if isinstance(fields, dict) else {"input": fields}


def _is_path(name: str) -> bool:
    return "path" in name.lower() or name.lower() in ("file", "filename", "target_file", "url", "uri")


def _tool_effect(words: set[str], fields: dict[str, Any]) -> Effect:
    local = not words & _WORDS["remote_words"]
    if "view" not in words and words & _WORDS["editing_words"]:
        return Effect.EDITS
    if words & _WORDS["acting_words"] and not words & (_WORDS["listing_words"] | _WORDS["reading_words"]):
        return Effect.ACTS
    on_files = words & (_WORDS["file_words"] | {"grep", "glob"}) or any(map(_is_path, fields))
    if local and on_files and words & (_WORDS["reading_words"] | _WORDS["listing_words"]):
        return Effect.UNKNOWN if words & _WORDS["acting_words"] else Effect.READS
    return Effect.CHECKS if words & _WORDS["checking_words"] else Effect.UNKNOWN


def _command_effect(command: str) -> Effect:
    bare = _HARMLESS_REDIRECT.sub("", _QUOTED.sub("''", command))
    if _ACTING_COMMAND.search(bare):
        return Effect.ACTS
    steps = [words for step in re.split(r"[|;&]+", bare) if (words := step.split())]
    if (
        not _WRITES.search(bare)
        and all(map(_only_reads, steps))
        and any(s[0] not in ("cd", "echo") for s in steps)
    ):
        return Effect.READS
    programs = {word.rpartition("/")[2] for step in steps for word in step[:4]}
    return (
        Effect.CHECKS
        if programs & (_WORDS["checking_programs"] | _WORDS["checking_words"])
        else Effect.UNKNOWN
    )


def _only_reads(step: list[str]) -> bool:
    if step[0] == "git":
        return len(step) > 1 and step[1] in _WORDS["reading_git"]
    return step[0] in _WORDS["reading_programs"]
