"""Adding the hook to a coding agent's settings, and taking it out again."""

import json
import re
import shlex
import sys
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path
from typing import Any

from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.files import read_text, write_whole
from contextlab.transcripts.discovery import agent_folder

EVENT = "SessionStart"
SOURCE = "compact"
FILES = {"claude-code": ("Claude Code", "settings.json"), "codex": ("Codex", "hooks.json")}
TIMEOUT_SECONDS = 20
LIMIT_MB = 10
_is_ours = re.compile(r"(?:.*(?: -m |/))?contextlab hook run").fullmatch
_INDENT = re.compile(r'^[ \t]+(?=")', re.MULTILINE)
Settings = dict[str, Any]


@dataclass(frozen=True)
class Change:
    path: Path
    diff: list[str]
    """Empty if the file was left as it was."""


def install(agent: str) -> Change:
    """The command names this interpreter, since the agent's PATH need not lead to it."""
    # Without -P, a folder named contextlab in the agent's working directory would be run instead.
    return _edit(
        agent, shlex.join([Path(sys.executable).as_posix(), "-P", "-m", "contextlab", "hook", "run"])
    )


def remove(agent: str) -> Change:
    return _edit(agent, None)


def _edit(agent: str, command: str | None) -> Change:
    if agent not in FILES:
        raise unknown_name("agent", agent, list(FILES))
    name, file = FILES[agent]
    path = agent_folder(name) / file
    before = read_text(path, LIMIT_MB) if path.exists() else ""
    settings = _parse(before, path)
    if (changed := _with_hook(settings, command)) == settings:
        return Change(path, [])
    indent = _INDENT.search(before)
    after = json.dumps(changed, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    _write(path.resolve(), after)
    # Settings can hold keys, so both sides are laid out alike and no unchanged line is shown.
    old, new = (json.dumps(one.get("hooks", {}), indent=2).splitlines()[1:-1] for one in (settings, changed))
    return Change(path, [line for line in list(unified_diff(old, new, n=0))[2:] if line[0] != "@"])


def _parse(text: str, path: Path) -> Settings:
    try:
        settings = json.loads(text.strip() or "{}", object_pairs_hook=_without_repeats)
        json.dumps(settings, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise ContextLabError(f"{path}: not valid JSON ({error}). Nothing was changed.") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    groups = hooks.get(EVENT, []) if isinstance(hooks, dict) else None
    if not isinstance(groups, list) or not all(
        isinstance(group, dict) and isinstance(group.get("hooks", []), list) for group in groups
    ):
        raise ContextLabError(f"{path}: hooks.{EVENT} is not a list of hook groups. Nothing was changed.")
    return dict(settings)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Settings:
    """Writing the file again would lose all but one of a repeated key's values."""
    found: Settings = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key!r} is repeated")
        found[key] = value
    return found


def _with_hook(settings: Settings, command: str | None) -> Settings:
    """With one entry of ours that runs `command`, or with none. An entry keeps what the user added to it."""
    groups, wanted = [], command
    for group in settings.get("hooks", {}).get(EVENT, []):
        entries = []
        for entry in group.get("hooks", []):
            if not (isinstance(entry, dict) and _is_ours(str(entry.get("command")))):
                entries.append(entry)
            elif wanted:
                entries.append(entry | {"command": wanted})
                wanted = None
        if entries or not group.get("hooks"):
            groups.append(group | {"hooks": entries} if entries else group)
    if wanted:
        entry = {"type": "command", "command": wanted, "timeout": TIMEOUT_SECONDS}
        groups.append({"matcher": SOURCE, "hooks": [entry]})
    if groups == settings.get("hooks", {}).get(EVENT, []):
        return settings
    return _with(settings, "hooks", _with(settings.get("hooks", {}), EVENT, groups))


def _with(values: Settings, key: str, value: object) -> Settings:
    return values | {key: value} if value else {name: own for name, own in values.items() if name != key}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    before = path.stat() if path.exists() else None
    if before and not before.st_mode & 0o200:
        raise ContextLabError(f"{path}: it is read-only. Nothing was changed.")
    # JSON can carry half of a surrogate pair, and this writes it back as the same escape.
    write_whole(path, text.encode(errors="backslashreplace"))
    if before:
        path.chmod(before.st_mode)
