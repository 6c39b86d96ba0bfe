import os
from pathlib import Path

import pytest

from contextlab import ContextLabError
from contextlab.transcripts.discovery import AGENTS, RECENT_SESSIONS, find_sessions


def make(name, time=0, text="{}"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (time, time))
    return path


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for agent in AGENTS.values():
        monkeypatch.delenv(agent.variable)
    return tmp_path


def test_folders_are_searched_in_depth_and_each_file_comes_once():
    wanted = [make("a/b/two.JSON"), make("a/one.jsonl"), make("log.txt")]
    for name in ("a/notes.md", "a/.git/x.json", "a/node_modules/p/package.json"):
        make(name)
    assert find_sessions(["a", "log.txt", Path("a/one.jsonl").resolve()]) == wanted


@pytest.mark.parametrize(("path", "cause"), [("gone", "no such file"), ("docs", "holds no session file")])
def test_a_path_with_no_session_is_refused(path, cause):
    make("docs/readme.md")
    with pytest.raises(ContextLabError, match=f"{path}: {cause}"):
        find_sessions([path])


def test_with_no_path_each_agents_sessions_come_newest_first(home):
    assert find_sessions([]) == []
    names = [
        ".claude/projects/-src-app/1.jsonl",
        ".codex/sessions/2027/01/02/rollout-1.jsonl",
        ".gemini/tmp/app/chats/session-1.jsonl",
        ".pi/agent/sessions/--src-app--/1.jsonl",
        ".copilot/session-state/1/events.jsonl",
    ]
    wanted = [make(home / name, 100 - age) for age, name in enumerate(names)]
    make(home / ".claude/projects/-src-app/agent-1.jsonl")
    make(home / ".claude/projects/-src-app/1/subagents/agent-2.jsonl")
    make(home / ".claude/projects/-src-app/empty.jsonl", text="")
    assert find_sessions([]) == wanted


def test_only_the_most_recent_are_taken_from_a_folder_that_was_moved(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "moved"))
    files = [make(home / f"moved/projects/p/{time}.jsonl", time) for time in range(RECENT_SESSIONS + 3)]
    assert find_sessions() == files[:2:-1]
