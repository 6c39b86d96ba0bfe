"""Conversations in all three wire formats, with the blocks and items that have rules of their own."""

import json

from hypothesis import strategies as st

from tests.baselines.conversations import IMAGE, THINKING, assistant, texts, user

SIGNED = {"type": "compaction", "content": "Earlier work.", "signature": "c2ln", "encrypted_content": "ZW5j"}
ADDITION = {"type": "tool_addition", "tool": {"type": "tool_reference", "name": "deploy"}}
PDF = {"type": "document", "source": {"type": "base64", "media_type": "application/pdf", "data": "AAAA"}}
SHOT = {"type": "computer_screenshot", "image_url": "data:image/png;base64,AAAA"}


def text(words, kind="text"):
    return {"type": kind, "text": words}


def system(content):
    return {"role": "system", "content": content}


def result(call_id, content):
    return {"type": "tool_result", "tool_use_id": call_id, "content": content}


def reasoning(id):
    return {"type": "reasoning", "id": f"rs_{id}", "summary": [], "encrypted_content": "e" * 200}


def said(id, words):
    content = [text(words, "output_text") | {"annotations": []}]
    return {"type": "message", "id": f"msg_{id}", "role": "assistant", "content": content}


def item(kind, id, **fields):
    return {"type": kind, "id": f"{kind}_{id}", "call_id": id, **fields}


def function_items(id, words, output):
    call = item("function_call", id, name="bash", arguments=json.dumps({"command": words}))
    return [call, item("function_call_output", id, output=output)]


def chat_turns(id, a, b):
    """Each entry is what the agent does and what comes back to it."""
    function = {"name": "bash", "arguments": json.dumps({"command": a, "also": [{"then": a}]})}
    custom = {"id": id, "type": "custom", "custom": {"name": "patch", "input": a}}
    thought = assistant(None) | {"reasoning_content": b}
    answer = {"role": "tool", "tool_call_id": id, "content": b}
    audio = {"type": "input_audio", "input_audio": {"data": "AAAA", "format": "wav"}}
    return [
        [thought | {"tool_calls": [{"id": id, "type": "function", "function": function}]}, answer],
        [thought | {"content": a, "tool_calls": [custom]}, answer],
        [thought | {"function_call": function}, {"role": "function", "name": "bash", "content": b}],
        [thought | {"refusal": a}, user(b)],
        [thought | {"audio": {"id": id}}, user([audio])],
        [thought | {"content": a}, system(b), user(a)],
    ]


def anthropic_turns(id, a, b):
    use = {"type": "tool_use", "id": id, "name": "bash", "input": {"command": a}}
    search = {"type": "server_tool_use", "id": f"s{id}", "name": "web_search", "input": {"query": a}}
    found = {"type": "web_search_tool_result", "tool_use_id": f"s{id}", "content": [{"encrypted_content": b}]}
    loaded = [{"type": "tool_reference", "tool_name": "deploy"}]
    return [
        [assistant([THINKING, use]), user([result(id, b)])],
        [assistant([use, use | {"id": "x"}]), user([result(id, [text(b), IMAGE]), result("x", a), text(a)])],
        [assistant([use, use | {"id": "x"}]), user([result(id, loaded), result("x", b)])],
        [assistant([search, found, text(b)]), user([PDF, text(a)])],
        [assistant([search, use]), user([result(id, b)]), assistant([found, text(a)]), user(b)],
        [assistant([THINKING, text(a)]), user(b), system([ADDITION, text(a)])],
        [assistant([use]), user([result(id, b)]), system(a)],
    ]


def responses_turns(id, a, b):
    first, second = function_items(id, a, b), function_items(f"{id}b", b, [text(a, "input_text")])
    search = {"type": "web_search_call", "id": f"ws_{id}", "action": {"query": a}}
    ran = [{"stdout": b, "stderr": a, "outcome": {"type": "exit", "exit_code": 1}}]
    patch = {"type": "update_file", "path": "a.py", "diff": a}
    pairs = [
        ("custom_tool_call", {"name": "patch", "input": a}, b),
        ("shell_call", {"action": {"commands": [a]}}, ran),
        ("apply_patch_call", {"operation": patch}, b),
        ("computer_call", {"action": {"type": "type", "text": a}}, SHOT),
    ]
    return [
        [reasoning(id), *first],
        [reasoning(id), said(id, a), first[0], second[0], first[1], second[1]],
        [reasoning(id), search, reasoning(f"{id}b"), said(id, a), user([text(b, "input_text")])],
        [said(id, a), {"role": "developer", "content": a}, user(b)],
        [item("tool_search_call", id, arguments={"q": "a"}), item("tool_search_output", id, tools=[])],
        [said(id, a), {"type": "configuration_update", "tools": {"remove": ["deploy"]}}, user(b)],
        *(
            [reasoning(id), item(k, id, **call), item(f"{k}_output", id, output=out)]
            for k, call, out in pairs
        ),
    ]


@st.composite
def requests(draw):
    turns, compaction = draw(
        st.sampled_from(
            [
                (chat_turns, []),
                (anthropic_turns, [assistant([SIGNED])]),
                (responses_turns, [user("Go."), {"type": "compaction", "encrypted_content": "ZW5j"}]),
            ]
        )
    )
    messages = [system(draw(texts))] * draw(st.booleans()) + compaction * draw(st.booleans())
    messages.append(user(draw(texts)))
    for number in range(draw(st.integers(1, 7))):
        choices = turns(f"c{number}", draw(texts), draw(texts))
        messages += choices[draw(st.integers(0, len(choices) - 1))]
    return messages
