"""What a tool call does, from the tool's name and arguments. When in doubt, it is not safe to repeat."""

import json
import re
import tomllib
from enum import Enum, auto
from importlib.resources import files
from itertools import filterfalse, takewhile
from typing import Any, NamedTuple

from contextlab.context.memo import remembered
from contextlab.retention.checklist import lists_steps
from contextlab.retention.hints import Hints, names_tool

_DATA = tomllib.loads(files(__package__).joinpath("calls.toml").read_text("utf-8"))
_ACTING_COMMAND = re.compile(_DATA.pop("acting_commands"), re.VERBOSE)
_INSTRUCTION_FILE = re.compile(_DATA.pop("instruction_files"), re.VERBOSE | re.IGNORECASE)
_WORDS = {name: frozenset(words.split()) for name, words in _DATA.items()}
_LOOKING_WORDS = _WORDS["reading_words"] | _WORDS["listing_words"] | {"status", "help", "log", "logs"}
_CHECKING_WORDS = _WORDS["checking_programs"] | _WORDS["checking_words"]
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_QUOTED = re.compile(r"""'[^']{0,2000}'|"[^"$`]{0,2000}\"""")
_HERE_DOCUMENT = re.compile(
    r"""(\bcat\b[^\n<|]{0,300}<<-? ?['"]?(\w+)\b[^\n|]*)\n.*?(?:\n\s{0,8}\2\b|\Z)""", re.DOTALL
)
_HARMLESS_REDIRECT = re.compile(r"2>&1|2> ?/dev/null")
_WRITES = re.compile(
    r">|<<|\$\(|`| -(?:delete|exec|ok|fprint)| --(?:in-place|output)|(?:sed|sort)\b[^|;&]{0,200} -\w{0,3}[io]"
)
_PASSING = re.compile(r"://|/(?:proc|dev|sys|tmp|run|var)/|\.log\b")
_FOREIGN = re.compile(r"://|(?:node_modules|site-packages|vendor|third_party)[/\\]")
PATCHED_FILE = re.compile(r"^\*{3} (?:Add|Update) File: ([^\r\n]+)\r?$", re.MULTILINE)  # apply_patch
_NOISE = re.compile(
    r"^cd \S+ ?(?:&&|;) ?| 2>&1| ?[|;] ?(?:tail|head|tee|grep|echo)\b.*"
    r"| -(?:q+|v+|x|s)\b| --(?:quiet|verbose|tb=\w+)"
)
_CHANGE_OF_FOLDER = re.compile(r"^cd \S+ ?(?:&&|;) ?")
_FILE = re.compile(r"(?<![\w./~*-])[\w./~-]{1,300}\.[A-Za-z]\w{0,8}(?![\w/])")
_is_one_line = re.compile(r"[^\x00-\x1f]+").fullmatch
MAX_COMMAND_CHARS = 4000
MAX_TITLE_CHARS = 120


class Effect(Enum):
    READS = auto()
    """Calling it again is safe, and brings the content back."""
    CHECKS = auto()
    """A build or test run: a later run outdates it."""
    EDITS = auto()
    WRITES = auto()
    """It replaces a whole file."""
    ACTS = auto()
    """It changes something outside the workspace."""
    ASKS = auto()
    """It puts a question to the user."""
    PLANS = auto()
    """It submits a plan for the user's approval."""
    LISTS_STEPS = auto()
    LOADS_SKILL = auto()
    UNKNOWN = auto()


class Call(NamedTuple):
    effect: Effect
    key: str
    """Equal for calls that do the same thing."""
    files: tuple[str, ...] = ()
    """The files whose content it reads or, for an edit, changes."""
    removes: tuple[str, ...] = ()
    reads_instructions: bool = False
    title: str = ""
    """One line that says which call it was."""


NO_CALL = Call(Effect.UNKNOWN, "")


def describe_call(tool: str, arguments: str, hints: Hints) -> Call:
    return _describe(arguments, tool, hints)


@remembered
def _describe(arguments: str, tool: str, hints: Hints) -> Call:
    fields = arguments_of(arguments)
    words = {word.lower() for word in _NAME_WORD.findall(tool)}
    command = fields.get("command") or fields.get("cmd") or fields.get("script") or ""
    if isinstance(command, list):
        command = command[-1] if command[1:2] in (["-c"], ["-lc"]) else " ".join(map(str, command))
    if words & _WORDS["shells"] and command:
        call, title = shell_call(str(command)), _command_title(str(command))
    else:
        call = _tool_call(words | ({"view"} if command == "view" else set()), fields, f"{tool} {arguments}")
        short = (text for text in strings_in(fields) if len(text) <= MAX_TITLE_CHARS)
        numbers = (f"{name}={value}" for name, value in fields.items() if type(value) in (int, float))
        shown = [*short, *numbers] if call.effect is not Effect.READS else short
        title = " ".join([tool, *(shown if "input" not in fields else strings_in(fields))])
    if names_tool(hints.side_effect_tools, tool):
        call = Call(Effect.ACTS, call.key)
    elif names_tool(hints.repeatable_tools, tool):
        call = call._replace(effect=Effect.READS)
    title = " ".join(title[: 2 * MAX_TITLE_CHARS].split())
    return call._replace(title=title if len(title) <= MAX_TITLE_CHARS else f"{title[:MAX_TITLE_CHARS]} …")


def _command_title(command: str) -> str:
    """Without a leading change of folder, and from its side effect on if that would be cut off."""
    line = _CHANGE_OF_FOLDER.sub(
        "", command[:MAX_COMMAND_CHARS].strip().replace("\\\n", "").replace("\n", " ; ")
    )
    acts = _ACTING_COMMAND.search(line) if len(line) > MAX_TITLE_CHARS else None
    return f"… {line[acts.start() :]}" if acts and acts.start() else line


def shell_call(command: str) -> Call:
    line = " ".join(_HERE_DOCUMENT.sub(r"\1", command[:MAX_COMMAND_CHARS]).replace("\n", ";").split())
    bare = _HARMLESS_REDIRECT.sub("", _QUOTED.sub("''", line))
    steps = [words for step in re.split(r"[|;&]+", bare) if (words := step.split())]
    programs = {step[0] for step in steps}
    removes = tuple(word for step in steps for word in _removed_by(step))
    if _ACTING_COMMAND.search(bare):
        return Call(Effect.ACTS, command, removes=removes)
    if len(steps) == 1 and "mv" in steps[0][:2] and len(removes) == 1 and _FILE.fullmatch(steps[0][-1]):
        return Call(Effect.WRITES, command, (steps[0][-1],), removes)
    reads = not _WRITES.search(bare) and all(map(_only_reads, steps)) and programs - {"cd", "echo"}
    if reads and len(command) <= MAX_COMMAND_CHARS:
        named = _FILE.findall(line) if programs.isdisjoint(_WORDS["searching_words"]) else []
        return _reading(command, _HARMLESS_REDIRECT.sub("", line), named)
    others = list(filterfalse(_is_check, steps))
    if any(map(_names_an_act, others)):
        return Call(Effect.ACTS, command, removes=removes)
    if len(others) < len(steps):
        return Call(Effect.CHECKS, _NOISE.sub("", line), removes=removes)
    return Call(Effect.UNKNOWN, command, removes=removes)


def _is_check(step: list[str]) -> bool:
    words = {word.rpartition("/")[2].partition(":")[0] for word in step[:4]}
    return not (_only_reads(step) or words.isdisjoint(_CHECKING_WORDS))


def _tool_call(words: set[str], fields: dict[str, Any], key: str) -> Call:
    paths = [text for name, text in fields.items() if _is_path(name) and isinstance(text, str) and text][:1]
    if not words.isdisjoint(_WORDS["asking_words"]):
        return Call(Effect.ASKS, key)
    if "plan" in words and (isinstance(fields.get("plan"), str) or "exit" in words):
        return Call(Effect.PLANS, key)
    if lists_steps(words, fields):
        return Call(Effect.LISTS_STEPS, key)
    if "skill" in words:
        return Call(Effect.LOADS_SKILL, key)
    looks = words & (_WORDS["reading_words"] | _WORDS["listing_words"])
    if "view" not in words and words & _WORDS["editing_words"]:
        paths = paths or PATCHED_FILE.findall("\n".join(strings_in(fields)))
        whole = "write" in words or fields.get("command") == "create"
        return Call(Effect.WRITES if whole else Effect.EDITS, key, tuple(filter(_is_one_line, paths)))
    if words & _WORDS["acting_words"]:
        removes = tuple(paths) if words & {"delete", "remove"} else ()
        return Call(Effect.UNKNOWN if looks else Effect.ACTS, key, removes=removes)
    on_files = paths or words & (_WORDS["file_words"] | {"grep", "glob"})
    if looks and on_files and not words & _WORDS["remote_words"]:
        return _reading(key, " ".join(paths), [] if words & _WORDS["searching_words"] else paths)
    return Call(Effect.CHECKS if words & _WORDS["checking_words"] else Effect.UNKNOWN, key)


def _reading(key: str, target: str, files: list[str]) -> Call:
    """Logs, scratch files and the web may not say the same thing twice."""
    instructions = not _FOREIGN.search(target) and bool(_INSTRUCTION_FILE.search(target))
    if _PASSING.search(target):
        return Call(Effect.UNKNOWN, key, reads_instructions=instructions)
    return Call(Effect.READS, key, tuple(filter(_is_one_line, files)), (), instructions)


def arguments_of(arguments: str) -> dict[str, Any]:
    try:
        fields = json.loads(arguments)
    except (ValueError, RecursionError):
        fields = arguments
    return fields if isinstance(fields, dict) else {"input": fields}


def strings_in(value: Any) -> list[str]:
    """The texts anywhere in a JSON value, in order."""
    found, waiting = [], [value]
    while waiting:
        if isinstance(one := waiting.pop(), str):
            found.append(one)
        elif isinstance(one, dict | list):
            waiting += reversed(one.values() if isinstance(one, dict) else one)
    return found


def _is_path(name: str) -> bool:
    return "path" in name.lower() or name.lower() in ("file", "filename", "target_file", "url", "uri")


def _removed_by(step: list[str]) -> list[str]:
    program, *rest = step[step[0] == "git" :] or [""]
    places = [word for word in rest if not word.startswith("-")]
    return places[:-1] if program == "mv" else places if program == "rm" and "--cached" not in rest else []


def _names_an_act(step: list[str]) -> bool:
    """Whether a script's name starts with an act, or a subcommand is one, as in `stripe refunds create`."""
    head = takewhile(lambda word: not word.startswith("-"), step[:4])
    words = {_script_verb(word) if at < 2 else word for at, word in enumerate(head)}
    looks = step[0] in _WORDS["reading_programs"] | _WORDS["local_programs"] or words & _LOOKING_WORDS
    is_trial = "--help" in step or "--dry-run" in step
    return not (looks or is_trial or words.isdisjoint(_WORDS["acting_words"]))


def _script_verb(word: str) -> str:
    return re.split("[-_.:]", word.rpartition("/")[2])[0]


def _only_reads(step: list[str]) -> bool:
    if step[0] == "git":
        return len(step) > 1 and step[1] in _WORDS["reading_git"]
    return step[0] in _WORDS["reading_programs"]
