"""Turns in the providers' own shapes, which the coding agents' records hold too."""

import json
import re
from typing import Any

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import as_blocks, readable
from contextlab.transcripts.thread import Record, Thread

# Cline and Roo open each tool's result with the tool's name.
_LABEL = re.compile(r"\[(\w+)(?: (?:for|to|in|with)\b[\s\S]{0,5000}?)?\] Result:\s*")
# They pass on what a person answers as a result too. A file that merely holds such a tag does not count.
_ASKING_TOOLS = ("ask_followup_question", "attempt_completion", "plan_mode_respond")
_ANSWER = re.compile(r"<(answer|feedback|user_message)>\n?([\s\S]*?)\n?(?:</\1>|\Z)")
# Claude Code passes on what a person types when they refuse a call as that call's result.
_REFUSAL = "The user doesn't want to proceed with this tool use."
_FEEDBACK = "the user said:\n"


def take_reply(content: Any, thread: Thread) -> None:
    if not isinstance(content, list):
        thread.say(readable(content))
        return
    for block in content:
        kind = block.get("type", "") if isinstance(block, dict) else ""
        if kind.endswith("tool_use") or kind == "toolCall":
            thread.call(block.get("id"), block.get("name"), block.get("input", block.get("arguments")))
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
    for block in as_blocks(content):
        if not (isinstance(block, dict) and block.get("type") == "tool_result"):
            texts.append(readable(block))
            continue
        result = readable(block.get("content"))
        if block.get("is_error") and result.startswith(_REFUSAL) and _FEEDBACK in result:
            result, _, feedback = result.partition(_FEEDBACK)
            result += _FEEDBACK
            texts.append(feedback)
        thread.result(block.get("tool_use_id"), result)
        texts += _answers(thread.tool_of(block.get("tool_use_id")), result)
    return texts


def take_labelled(texts: list[str], thread: Thread) -> list[str]:
    """Record the results that stand under a label in a user turn, and return the other texts."""
    rest: list[str] = []
    blocks = iter(texts)
    for text in blocks:
        if label := _LABEL.match(text):
            result = text[label.end() :] or next(blocks, "")  # older versions give the label a block
            thread.result("", result, tool=label[1], arguments=label[0].rstrip().removesuffix(" Result:"))
            rest += _answers(label[1], result)
        else:
            rest.append(text)
    return rest


def take_item(item: Record, thread: Thread) -> None:
    """An item of OpenAI's Responses API that is not a message."""
    kind = item["type"]
    if kind.endswith("_call"):
        arguments = item.get("arguments") or item.get("input") or item.get("action") or item.get("operation")
        thread.call(item.get("call_id"), item.get("name") or kind.removesuffix("_call"), arguments)
        if "call_id" not in item:  # the provider ran it, and may keep the result to itself
            if result := item.get("output") or item.get("outputs") or item.get("results"):
                thread.result("", result)
            thread.reply()
    elif kind.endswith("_output"):
        thread.result(item["call_id"], _unwrapped(item.get("output", item.get("tools"))))
        thread.reply()
    elif kind == "agent_message":  # from another agent
        thread.add(HARNESS, readable(item.get("content")))
    else:
        thread.skip(kind)


def _answers(tool: str, result: str) -> list[str]:
    is_answer = tool in _ASKING_TOOLS or result.startswith(("The user denied", "The user approved"))
    return [answer[2] for answer in _ANSWER.finditer(result)] if is_answer else []


def _unwrapped(output: Any) -> Any:
    """A command's output without the JSON that some tools put around it."""
    if not (isinstance(output, str) and output.startswith('{"output":')):
        return output
    try:
        wrapper = json.loads(output)
        code = wrapper["metadata"]["exit_code"]
    except (ValueError, KeyError, TypeError):
        return output
    return [f"Exit code: {code}" if code else "", wrapper["output"]]
