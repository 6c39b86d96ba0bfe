"""The agent's checklist, whether it is written anew each time or changed one task at a time."""

import re
from typing import Any

_LIST_FIELDS = ("todos", "plan", "steps", "tasks", "todoList")
_TEXT_FIELDS = ("content", "step", "subject", "title", "description")
_LIST_TOOLS = frozenset({"todo", "todos", "todowrite", "plan", "task", "tasks", "checklist"})
_CLOSED = frozenset({"completed", "complete", "done", "cancelled", "canceled", "deleted"})
_NUMBER = re.compile(r"\d+")
OPEN = "- "
STARTED = "- (in progress) "


def lists_steps(tool_words: set[str], fields: dict[str, Any]) -> bool:
    if tool_words.isdisjoint(_LIST_TOOLS):
        return False
    return _whole_list(fields) is not None or "subject" in fields or {"taskId", "status"} <= fields.keys()


class Checklist:
    def __init__(self) -> None:
        self._steps: dict[str, tuple[str, str]] = {}
        """By id: the text and the status of each open step."""

    def update(self, fields: dict[str, Any], result: str) -> bool:
        """Returns whether the call gave the whole list anew."""
        if (steps := _whole_list(fields)) is not None:
            self._steps = {}
            for number, step in enumerate(steps):
                self._set(f"step {number}", step)
        elif "taskId" in fields:
            self._set(str(fields["taskId"]), fields)
        else:
            given = _NUMBER.search(result)
            self._set(given[0] if given else result, fields)
        return steps is not None

    def restore(self, lines: list[str]) -> None:
        """From the lines of an earlier compaction's notes."""
        self._steps = {}
        for number, line in enumerate(lines):
            found = re.fullmatch(r"- (\(in progress\) )?(.*?)(?: \(task (\d+)\))?", line.rstrip())
            if found:
                self._steps[found[3] or f"step {number}"] = found[2], "in_progress" if found[1] else ""

    def lines(self) -> list[str]:
        return [
            (STARTED if "progress" in status else OPEN) + text + (f" (task {key})" if key.isdigit() else "")
            for key, (text, status) in self._steps.items()
        ]

    def _set(self, key: str, step: dict[str, Any]) -> None:
        text, status = self._steps.get(key, ("", ""))
        text = next((" ".join(str(step[name]).split()) for name in _TEXT_FIELDS if step.get(name)), text)
        status = str(step.get("status", status)).lower()
        if text and status not in _CLOSED:
            self._steps[key] = text, status
        else:
            self._steps.pop(key, None)


def _whole_list(fields: dict[str, Any]) -> list[dict[str, Any]] | None:
    steps = next((fields[name] for name in _LIST_FIELDS if isinstance(fields.get(name), list)), None)
    return None if steps is None else [step for step in steps if isinstance(step, dict)]
