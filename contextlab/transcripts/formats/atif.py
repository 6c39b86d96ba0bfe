"""The Agent Trajectory Interchange Format, and logs that only claim to follow it."""

from functools import partial
from typing import Any

from contextlab.context.harness import NOTICES
from contextlab.context.messages import HARNESS, from_harness
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Source, Unreadable
from contextlab.transcripts.thread import Record, Thread

NAME = "ATIF"
SUMMARISED = "Performed context summarization"
RESULT = "Tool result"


def recognises(record: Record) -> bool:
    return record.get("source") in ("system", "user", "agent") and (
        "step_id" in record or "message" in record
    )


def read(source: Source, thread: Thread) -> None:
    thread.feed(source.records, partial(_take, thread))


def _take(thread: Thread, step: Record) -> None:
    if "step_id" not in step and step.keys() & {"action", "extras"}:
        raise Unreadable(
            "it is an OpenHands event history, whose actions and observations would go unread. "
            "Use its ATIF trajectory or its completion log."
        )
    source, text = step["source"].lower(), readable(step.get("message"))
    results = _results(step.get("observation"))
    management = (step.get("extra") or {}).get("context_management") or {}
    if management.get("type") == "compaction" or (source == "system" and text.startswith(SUMMARISED)):
        thread.compact()
        thread.summary(readable([content for _, content in results]))
        return
    if source == "agent":
        thread.reply()
        thread.say(text)
        for call in step.get("tool_calls") or ():
            name = call.get("function_name") or call.get("name")
            thread.call(call.get("tool_call_id") or call.get("id"), name, call.get("arguments"))
    elif source == "user":
        _take_user(thread, text)
    elif source != "system":
        thread.skip(f"step from {source}")
        return
    elif results and text.startswith(RESULT):  # only a label, which may name the call
        results = [(id or text.partition(" for ")[2].strip(), content) for id, content in results]
    else:
        thread.add(HARNESS if thread.has_begun else "system", text)
    for id, content in results:
        thread.result(id, content)
    if step.get("is_copied_context"):
        thread.copied = len(thread.turns)
    elif source == "agent":
        thread.usage((step.get("metrics") or {}).get("prompt_tokens") or 0)


def _take_user(thread: Thread, text: str) -> None:
    last = thread.compactions[-1] if thread.compactions else None
    if last and last.at == len(thread.turns) and text.startswith(NOTICES):
        # The end of a hand-over whose start is in a side file.
        thread.amend(kept=[from_harness(text)])
    thread.user_or_output([text])


def _results(observation: Any) -> list[tuple[Any, Any]]:
    """Each result's call id and content. A result that only refers to a side file has no content."""
    if not observation:
        return []
    if not isinstance(observation, dict):
        return [("", observation)]
    if "results" not in observation:
        return [("", observation.get("content", observation))]
    results: list[tuple[Any, Any]] = []
    for result in observation["results"] or ():
        id, content = result.get("source_call_id"), result.get("content")
        if id and results and results[-1][0] == id:
            results[-1][1].append(content)
        elif content is not None:
            results.append((id, [content]))
    return results
