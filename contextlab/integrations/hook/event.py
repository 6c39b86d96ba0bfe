"""Answering the event that Claude Code and Codex send after a compaction."""

import json
from pathlib import Path
from typing import Any

from contextlab.context.errors import ContextLabError
from contextlab.context.messages import is_reply, text_of
from contextlab.integrations.hook.notes import notes_on
from contextlab.integrations.hook.settings import EVENT, SOURCE
from contextlab.transcripts.read import read_transcript
from contextlab.transcripts.transcript import Transcript


def answer(sent: bytes) -> str:
    """The JSON to print for the event, or nothing."""
    try:
        event = json.loads(sent)
        kind = event["hook_event_name"], event.get("source")
    except (ValueError, LookupError, TypeError):
        raise ContextLabError("standard input is not a hook's event.") from None
    if kind != (EVENT, SOURCE):
        return ""
    text = after_compaction(read_transcript(_session_file(event)))
    output = {"hookSpecificOutput": {"hookEventName": EVENT, "additionalContext": text}}
    return json.dumps(output) if text else ""


def after_compaction(transcript: Transcript) -> str:
    """The notes for a session that has just been compacted, whether or not its file says so yet."""
    messages, in_view = transcript.messages, ""
    last = transcript.compactions[-1] if transcript.compactions else None
    # If the model has replied since, that was an earlier compaction, and what it left is gone too.
    if last and not any(map(is_reply, messages[last.at :])):
        in_view = "\n".join([last.summary or "", *last.attached, text_of([*last.kept, *messages[last.at :]])])
    return notes_on(messages, in_view)


def _session_file(event: dict[str, Any]) -> Path:
    if not event.get("transcript_path"):
        raise ContextLabError("the event has no transcript_path.")
    path, agent = Path(event["transcript_path"]), event.get("agent_id")
    # When a sub-agent is compacted, Claude Code still names the main session's file.
    if agent and agent not in path.name:
        path = (path.with_suffix("") / "subagents/agent").with_name(f"agent-{agent}.jsonl")
    if not path.is_file():
        raise ContextLabError(f"{path}: no such session file.")
    return path
