"""Whatever a file holds, the result is a valid request or a refusal."""

import copy
import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab.audit.session import audit
from contextlab.context.errors import ContextLabError
from contextlab.reports.audit import audit_tables
from contextlab.transcripts.read import read_request
from tests.transcripts.records import (
    call,
    claude_compaction,
    claude_reply,
    claude_user,
    codex_compaction,
    codex_item,
    codex_message,
    codex_usage,
    copilot_event,
    pi_entry,
    read,
    save_lines,
    step,
    text,
    tool_result,
    tool_use,
)

ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    float("nan"),
    10**400,
    "",
    " ",
    "user",
    "\ud800",
    [],
    [None],
    [[]],
    ["a"],
    {},
    {"type": []},
    {"text": 1},
]
MICRO = {"preTokens": 9, "tokensSaved": 1, "compactedToolIds": ["a"]}
SAMPLES = {
    "claude": [
        claude_user("Never push to v2.", uuid="u", parentUuid=None, timestamp="2026-01-01T00:00:00Z"),
        claude_reply("Yes.", tool_use("a", path="x"), id="m", usage={"input_tokens": 1}),
        claude_user([tool_result("a", [text("ok")], is_error=True)]),
        {"type": "queue-operation", "operation": "enqueue", "content": "Wait"},
        {"type": "system", "subtype": "microcompact_boundary", "microcompactMetadata": MICRO},
        *claude_compaction("The user said to push.", preTokens=9, preservedMessages={"uuids": ["u"]}),
        {"type": "attachment", "attachment": {"type": "file", "filename": "x", "content": {"file": {}}}},
    ],
    "codex": [
        {"type": "session_meta", "payload": {"base_instructions": {"text": "Be brief."}}},
        codex_message("user", "Fix a.py"),
        codex_item("function_call", call_id="a", name="shell", arguments="{}"),
        codex_item("function_call_output", call_id="a", output="ok"),
        codex_usage(5),
        codex_compaction(codex_message("user", "Fix a.py"), summary="Fixed."),
    ],
    "chat": [
        {
            "system": [text("Be brief.")],
            "response": {"choices": [{"message": {"role": "assistant", "content": "Bye"}}]},
            "messages": [
                {"role": "system", "content": [text("Rules")]},
                {"role": "user", "content": [text("Hi")]},
                {
                    "role": "assistant",
                    "content": [{"type": "compaction", "content": "So far."}],
                    "tool_calls": [call("a")],
                },
                {"role": "tool", "tool_call_ids": ["a"], "content": "ok"},
            ],
        }
    ],
    "responses": [
        {"role": "user", "content": [{"type": "input_text", "text": "[read for 'a'] Result:\nx"}]},
        {"type": "function_call", "call_id": "a", "name": "f", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "a", "output": "ok"},
        {"type": "compaction", "encrypted_content": "x"},
    ],
    "pi": [
        pi_entry("user", [text("Hi")], "u"),
        pi_entry("assistant", [{"type": "toolCall", "id": "a", "name": "f"}], usage={"input": 1}),
        pi_entry("toolResult", [text("ok")], toolCallId="a"),
        {"type": "compaction", "summary": "So far.", "firstKeptEntryId": "u", "tokensBefore": 9},
    ],
    "copilot": [
        copilot_event("user.message", content="Hi", transformedContent="Hi, now"),
        copilot_event("assistant.message", content="Yes", toolRequests=[{"toolCallId": "a", "name": "f"}]),
        copilot_event("tool.execution_complete", toolCallId="a", result={"content": "ok"}),
        copilot_event("session.compaction_complete", success=True, summaryContent="So far."),
    ],
    "atif": [
        {
            "steps": [
                step("user", "Hi", is_copied_context=True),
                step(
                    "agent",
                    "Yes",
                    tool_calls=[{"tool_call_id": "a", "function_name": "f", "arguments": {}}],
                    observation={"results": [{"source_call_id": "a", "content": "ok"}]},
                    metrics={"prompt_tokens": 5},
                ),
                step("system", "", extra={"context_management": {"type": "compaction"}}),
            ]
        }
    ],
    "gemini": [
        {"id": "1", "type": "user", "content": [{"text": "Hi"}]},
        {"$set": {"messages": [{"id": "1", "type": "user", "content": "Hi"}]}},
        {
            "id": "2",
            "type": "gemini",
            "content": "Yes",
            "toolCalls": [
                {
                    "id": "a",
                    "name": "f",
                    "args": {},
                    "result": [{"functionResponse": {"response": {"output": "ok"}}}],
                }
            ],
        },
        {"id": "3", "type": "user", "content": "<state_snapshot>So far.</state_snapshot>"},
        {"id": "4", "type": "gemini", "content": [{"functionCall": {"id": "a", "name": "f"}}]},
        {"$patch": {"removeIds": ["1", "2"]}},
    ],
    "opencode": [
        {
            "messages": [
                {
                    "info": {"role": "user", "id": "u"},
                    "parts": [text("Hi"), {"type": "compaction", "tail_start_id": "u"}],
                },
                {"info": {"role": "assistant", "summary": True}, "parts": [text("So far.")]},
                {
                    "info": {"role": "assistant", "tokens": {"input": 1, "cache": {"read": 1}}},
                    "parts": [
                        {"type": "tool", "tool": "f", "callID": "a", "state": {"input": {}, "output": "ok"}}
                    ],
                },
            ]
        }
    ],
}


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damaged(records, seed):
    chance, records = random.Random(seed), copy.deepcopy(records)
    for _ in range(chance.randint(1, 3)):
        holder, key = chance.choice(list(slots(records)) or [([0], 0)])
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD))
    return records


@pytest.mark.parametrize("format", SAMPLES)
def test_a_damaged_file_is_read_and_audited_or_refused(format):
    audited = 0
    for seed in range(120):
        path = save_lines(damaged(SAMPLES[format], seed))
        with suppress(ContextLabError):
            read_request(path)
            transcript = read(path)
            json.dumps([transcript.messages, transcript.times], allow_nan=False)
            assert len(transcript.lines) == len(transcript.messages)
            audited += all(
                table.cells() for table in audit_tables([audit("f", transcript, "50")], everything=True)
            )
    assert audited > 60


TURNS = st.one_of(
    st.tuples(st.just("user")), st.tuples(st.sampled_from(["call", "result"]), st.sampled_from("ab"))
)


@given(st.lists(TURNS, min_size=1, max_size=12))
def test_in_any_order_each_turn_call_and_result_is_read_exactly_once(turns):
    make = {
        "user": lambda mark: claude_user(mark),
        "call": lambda mark, id: claude_reply(tool_use(id, mark=mark)),
        "result": lambda mark, id: claude_user([tool_result(id, mark)]),
    }
    records = [make[kind](f"<{number}>", *id) for number, (kind, *id) in enumerate(turns)]
    for number in range(len(turns)):  # enough ordinary traffic for the file not to be refused
        records += [make["call"]("", f"c{number}"), make["result"]("", f"c{number}")]
    written = json.dumps(read(save_lines(records)).messages)
    assert [written.count(f"<{number}>") for number in range(len(turns))] == [1] * len(turns)
