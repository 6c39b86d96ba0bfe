"""Finding session files on disk."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from contextlab.context.errors import ContextLabError

RECENT_SESSIONS = 50
SUFFIXES = (".jsonl", ".json", ".traj")


class Agent(NamedTuple):
    """Where a coding agent keeps its sessions."""

    variable: str
    """The environment variable that moves its folder."""
    folder: str
    """Its folder otherwise, under the user's home."""
    patterns: tuple[str, ...]


AGENTS = {
    "Claude Code": Agent("CLAUDE_CONFIG_DIR", ".claude", ("projects/*/*.jsonl",)),
    "Codex": Agent("CODEX_HOME", ".codex", ("sessions/*/*/*/rollout-*.jsonl",)),
    "Gemini CLI": Agent(
        "GEMINI_CLI_HOME", "", (".gemini/tmp/*/chats/session-*.json", ".gemini/tmp/*/chats/session-*.jsonl")
    ),
    "pi": Agent("PI_CODING_AGENT_DIR", ".pi/agent", ("sessions/*/*.jsonl",)),
    "Copilot CLI": Agent(
        "COPILOT_HOME", ".copilot", ("session-state/*.jsonl", "session-state/*/events.jsonl")
    ),
}


def find_sessions(paths: Iterable[str | Path] = ()) -> list[Path]:
    """The files named and those under the folders named, each once.

    With no paths, the coding agents' most recent sessions, newest first; there may be none.
    """
    found = [file for path in paths for file in _files_at(Path(path))] or _recent()
    unique: dict[Path, Path] = {}
    for file in found:
        unique.setdefault(file.resolve(), file)
    return list(unique.values())


def agent_folder(name: str) -> Path:
    agent = AGENTS[name]
    return Path(os.environ.get(agent.variable) or Path.home() / agent.folder)


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        if not path.exists():
            raise ContextLabError(f"{path}: no such file or folder.")
        return [path]
    files = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "node_modules"]
        files += [Path(folder, name) for name in names if name.lower().endswith(SUFFIXES)]
    if not (files := sorted(filter(Path.is_file, files))):
        raise ContextLabError(f"{path}: holds no session file ({', '.join(SUFFIXES)}).")
    return files


def _recent() -> list[Path]:
    files = [
        file
        for name, agent in AGENTS.items()
        for pattern in agent.patterns
        for file in agent_folder(name).glob(pattern)
        # Older versions of Claude Code keep sub-agents' files beside the sessions.
        if file.is_file() and file.stat().st_size and not file.name.startswith("agent-")
    ]
    return sorted(files, key=lambda file: (-file.stat().st_mtime, file))[:RECENT_SESSIONS]
