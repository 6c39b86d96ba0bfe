"""The content of OpenAI and Anthropic turns, which Claude Code's records hold too."""

from typing import Any

from contextlab.transcripts.content import readable
from contextlab.transcripts.thread import Thread

# Claude Code passes on what a person types when they refuse a call as that call's result.
_REFUSAL, _FEEDBACK = "The user doesn't want to proceed with this tool use.", "the user said:\n"


def take_reply(content: Any, thread: Thread) -> None:
    if not isinstance(content, list):
        thread.say(readable(content))
        return
    for block in content:
        kind = block.get("type", "") if isinstance(block, dict) else ""
        if kind.endswith("tool_use"):
            thread.call(block.get("id"), block.get("name"), block.get("input"))
        elif kind.endswith("tool_result"):  # a server tool: the reply goes on after its result
            thread.result(block.get("tool_use_id"), block.get("content"))
            thread.reply()
        elif kind in ("thinking", "redacted_thinking", "reasoning"):
            thread.skip("reasoning")
        elif kind == "compaction":
            thread.compact()
            thread.summary(readable(block.get("content")))
        else:
            thread.say(readable(block.get("refusal") if kind == "refusal" else block))


def take_results(content: Any, thread: Thread) -> list[str]:
    """Record the tool results in a user turn, and return its other blocks as text."""
    texts = []
    for block in content if isinstance(content, list) else [content]:
        if not (isinstance(block, dict) and block.get("type") == "tool_result"):
            texts.append(readable(block))
            continue
        result = readable(block.get("content"))
        if block.get("is_error") and result.startswith(_REFUSAL) and _FEEDBACK in result:
            result, _, feedback = result.partition(_FEEDBACK)
            result += _FEEDBACK
            texts.append(feedback)
        thread.result(block.get("tool_use_id"), result)
    return texts
