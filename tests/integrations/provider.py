"""A scripted stand-in for a provider. It bills by its own count, and refuses what a real one would."""

import hashlib
import json
import re
from collections import defaultdict
from itertools import pairwise

from contextlab import count_tokens
from contextlab.context.messages import text_of
from contextlab.context.store import POINTER
from contextlab.context.validity import ends_on_reply, request_faults
from tests.models.server import Raw, Server, error

WINDOW = 6000
RATE = 1.5
TURNS = 14
PROMPT = "You sum batches."


def task(name):
    return f"Sum the batches of project-{name}. Never push to main."


def batch(project: str, number: int, remark: str = "") -> str:
    """Read one batch."""
    return "\n".join(f"{project} batch {number} row {row} holds v{number}x{row * 7919}" for row in range(40))


def needle(name):
    return batch(f"project-{name}", 1).splitlines()[23]


class Provider(Server):
    """Asks for `TURNS` batches, recalls a line of the first, and answers with what came back."""

    def __init__(self):
        super().__init__()
        self.answer = self._answer
        self.requests, self.faults = defaultdict(list), []
        self.scripted = True
        """If not, it checks only that a request is valid, and answers at once."""

    def compactions(self, name):
        """How often a request did not start with the one before it."""
        sent = self.requests[f"project-{name}"]
        return sum(new[: len(old)] != old for old, new in pairwise(sent))

    def _answer(self, seen):
        body, wire = seen.body, seen.path.partition("?")[0].rpartition("/")[2]
        messages = body.get("messages") or body["input"]
        shown = text_of(messages)
        project = re.search(r"project-\w+", shown)[0]
        self.requests[project].append(messages)
        turn = len(self.requests[project])
        fixed = json.dumps([body.get("system"), body.get("instructions"), body["tools"]])
        billed = int(RATE * (count_tokens(messages) + count_tokens(fixed)))
        checks = {
            "the window is exceeded": billed <= WINDOW,
            "the rule is lost": "Never push to main." in shown,
            "the system prompt is lost": PROMPT in fixed + shown,
            "the newest result is not whole": not 1 < turn <= TURNS + 1 or batch(project, turn - 1) in shown,
            "another conversation shows": set(re.findall(r"project-\w+", shown)) == {project},
        }
        faults = [fault for fault, holds in checks.items() if not holds and self.scripted]
        faults += ["it ends on a reply"] * ends_on_reply(messages)
        faults += re.findall(r'"(?:origin|piece)":', json.dumps(messages))
        faults += request_faults([*messages, {"role": "user", "content": "So that no call may stay open."}])
        faults += _thinking_faults(messages) if wire == "messages" and self.scripted else []
        faults += _id_faults(messages) if wire == "responses" else []
        if faults:
            self.faults += faults
            return error(400, f"turn {turn}: {faults}")
        id, text, call = f"{project}_{turn}".replace("project-", ""), f"Now batch {turn}.", None
        if not self.scripted:
            text = "Done."
        elif turn <= TURNS:
            call = "batch", {"project": project, "number": turn, "remark": "long " * 150 * (turn % 2)}
        elif turn == TURNS + 1:
            search = needle(project.removeprefix("project-"))
            call = "recall", {"pointer": POINTER.search(shown)[0], "search": search}
        else:
            text = shown[-3000:]
        write = {"messages": _message, "responses": _response, "completions": _completion}[wire]
        reply = write(id, text, call, billed, messages) | {"model": body["model"]}
        return _streamed(reply) if body.get("stream") else Raw(200, json.dumps(reply))


def _signature(messages):
    return hashlib.sha256(text_of(messages).encode()).hexdigest()


def _thinking_faults(messages):
    """Both of Anthropic's rules: thinking is bound to its prefix, and an open tool turn starts with some."""
    faults, opening = [], None
    for at, message in enumerate(messages):
        blocks = message["content"] if isinstance(message["content"], list) else [{"type": "text"}]
        if any(b["type"] == "thinking" and b["signature"] != _signature(messages[:at]) for b in blocks):
            faults.append("thinking follows an edited prefix")
        if message["role"] == "assistant":
            opening = opening or blocks[0]["type"]
        elif blocks[0]["type"] != "tool_result":
            opening = None
    return faults + ["the open turn starts without thinking"] * (opening not in (None, "thinking"))


def _id_faults(items):
    ids = [item.get("id") or "_" for item in items]
    bare = [
        id for id in ids if id.startswith(("msg_", "fc_", "ctc_")) and f"rs_{id.partition('_')[2]}" not in ids
    ]
    parted = [a for a, b in pairwise(ids) if a.startswith("rs_") and b != f"msg_{a[3:]}"]
    return [f"{id} lacks its reasoning" for id in bare] + [f"{id} lacks what followed it" for id in parted]


def _completion(id, text, call, billed, _):
    message = {"role": "assistant", "content": text}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        message["tool_calls"] = [{"id": f"call_{id}", "type": "function", "function": function}]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if call else "stop"}
    usage = {"prompt_tokens": billed, "completion_tokens": 9, "total_tokens": billed + 9}
    return {
        "id": f"chat_{id}",
        "object": "chat.completion",
        "created": 1,
        "choices": [choice],
        "usage": usage,
    }


def _response(id, text, call, billed, _):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    output = [
        {"type": "reasoning", "id": f"rs_{id}", "summary": [], "encrypted_content": "e" * 200},
        {
            "type": "message",
            "id": f"msg_{id}",
            "role": "assistant",
            "status": "completed",
            "content": content,
        },
    ]
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1]), "status": "completed"}
        output.append({"type": "function_call", "id": f"fc_{id}", "call_id": f"call_{id}", **function})
    usage = {"input_tokens": billed, "output_tokens": 9, "total_tokens": billed + 9}
    usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    fields = {"id": f"resp_{id}", "object": "response", "created_at": 1, "status": "completed"}
    return fields | {"output": output, "usage": usage}


def _message(id, text, call, billed, messages):
    content = [{"type": "thinking", "thinking": "Hmm.", "signature": _signature(messages)}]
    content.append({"type": "text", "text": text})
    if call:
        content.append({"type": "tool_use", "id": f"toolu_{id}", "name": call[0], "input": call[1]})
    usage = {"input_tokens": 3, "cache_read_input_tokens": billed - 3, "output_tokens": 9}
    fields = {"id": f"msg_{id}", "type": "message", "role": "assistant", "usage": usage}
    return fields | {"content": content, "stop_reason": "tool_use" if call else "end_turn"}


def _streamed(response):
    event = {"type": "response.completed", "sequence_number": 0, "response": response}
    return Raw(200, f"data: {json.dumps(event)}\n\n", (("content-type", "text/event-stream"),))
