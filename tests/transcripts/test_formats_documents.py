"""Message lists, ATIF, Gemini CLI and opencode."""

import pytest

from contextlab.transcripts.thread import NO_RESULT
from tests.transcripts.records import (
    call,
    outline,
    read,
    save_document,
    save_lines,
    step,
    text,
    tool_result,
    tool_use,
    trajectory,
)

CHAT = [
    {"role": "developer", "content": [text("Be brief.")]},
    {"role": "user", "content": "List it"},
    {"role": "assistant", "content": None, "tool_calls": [call("a")]},
    {"role": "tool", "tool_call_id": "a", "content": "one"},
    {"role": "assistant", "content": ""},
    {"role": "assistant", "content": "Again.", "tool_calls": [call("a"), call("a", "read")]},
    {"role": "tool", "tool_call_ids": ["a"], "content": "two"},
    {"role": "tool", "tool_call_id": "a", "content": "three"},
]


@pytest.mark.parametrize(
    "save",
    [
        save_document,
        save_lines,
        lambda messages: save_lines([messages]),
        lambda messages: save_document({"model": "m", "messages": messages}),
        lambda messages: save_document({"trajectory": [{"action": "ls"}], "history": messages}),
        lambda messages: save_document([{"reward": 1, "traj": messages}]),
    ],
)
def test_a_list_reads_the_same_wherever_it_is_and_reused_ids_are_made_unique(save):
    transcript = read(save(CHAT))
    assert outline(transcript) == [
        ("system", "Be brief."),
        ("user", "List it"),
        ("assistant", None, "bash"),
        ("tool", "one"),
        ("assistant", "Again.", "bash", "read"),
        ("tool", "two"),
        ("tool", "three"),
    ]
    assert len({message.get("tool_call_id") for message in transcript.messages} - {None}) == 3


def test_a_logged_call_includes_its_reply():
    response = {"choices": [{"message": {"role": "assistant", "content": "Hi"}}]}
    assert outline(read(save_document({"messages": CHAT[1:2], "response": response})))[-1] == (
        "assistant",
        "Hi",
    )


def test_output_in_user_turns_is_tool_output_but_a_persons_turn_is_not():
    turns = [
        "Fix it",
        "```\nls\n```",
        "<returncode>0</returncode>",
        "```\ngit diff\n```",
        "diff --git",
        "```\nrm a\n```",
    ]
    turns.append("Interrupted by user: not that")
    messages = [{"role": ("user", "assistant")[n % 2], "content": words} for n, words in enumerate(turns)]
    authors = [entry[0] for entry in outline(read(save_document(messages)))]
    assert authors == ["user", "assistant", "tool", "assistant", "tool", "assistant", "user"]
    assert outline(read(save_document([*messages[:2], messages[4]])))[-1] == ("user", "diff --git")


def test_swe_agents_demonstration_is_not_the_task():
    history = [
        {"role": "user", "content": "An example", "is_demo": True},
        {"role": "user", "content": "The task"},
        {"role": "assistant", "content": "ls", "action": "ls"},
        {"role": "user", "content": "a.py"},
    ]
    assert [entry[0] for entry in outline(read(save_document({"history": history})))] == [
        "harness",
        "user",
        "assistant",
        "tool",
    ]


def test_anthropic_blocks_become_chat_messages():
    found = [{"type": "web_search_result", "url": "u", "encrypted_content": "AAAA"}]
    transcript = read(
        save_document(
            {
                "system": [text("Be brief.")],
                "messages": [
                    {"role": "user", "content": "Search"},
                    {"role": "system", "content": [{"type": "tool_addition"}]},
                    {
                        "role": "assistant",
                        "content": [
                            {"type": "compaction", "content": "So far."},
                            tool_use("s", "web_search") | {"type": "server_tool_use"},
                            tool_result("s", found) | {"type": "web_search_tool_result"},
                            text("Now a file."),
                            tool_use("r", "read"),
                        ],
                    },
                    {"role": "user", "content": [tool_result("r", "lines"), text("Thanks")]},
                ],
            }
        )
    )
    assert outline(transcript) == [
        ("system", "Be brief."),
        ("user", "Search"),
        ("assistant", None, "web_search"),
        ("tool", '{"type":"web_search_result","url":"u"}'),
        ("assistant", "Now a file.", "read"),
        ("tool", "lines"),
        ("user", "Thanks"),
    ]
    assert [(one.at, one.summary) for one in transcript.compactions] == [(2, "So far.")]


def test_atif_results_find_their_calls_in_every_shape():
    calls = [{"tool_call_id": "a", "function_name": "run", "arguments": {}}]
    transcript = read(
        save_document(
            trajectory(
                step("system", "The prompt"),
                step("user", [text("The task")]),
                step("system", "Added context"),
                step("agent", "One", tool_calls=calls, observation={"results": [{"content": {"code": 0}}]}),
                step(
                    "agent",
                    "Two",
                    observation={"results": [{"content": "screen"}, {"subagent_trajectory_ref": []}]},
                ),
                step("system", "Tool result for late", observation={"content": "early"}),
                step("agent", "Three", tool_calls=[{"id": "late", "name": "write", "arguments": {}}]),
                step("agent", "Four", tool_calls=calls),
                step("user", "New Terminal Output:\n$"),
                step("agent", "Five"),
                step("user", "The previous command timed out"),
            )
        )
    )
    assert outline(transcript) == [
        ("system", "The prompt"),
        ("user", "The task"),
        ("harness", "Added context"),
        ("assistant", "One", "run"),
        ("tool", '{"code":0}'),
        ("assistant", "Two", "command"),
        ("tool", "screen"),
        ("assistant", "Three", "write"),
        ("tool", "early"),
        ("assistant", "Four", "run"),
        ("tool", "New Terminal Output:\n$"),
        ("assistant", "Five", "command"),
        ("tool", "The previous command timed out"),
    ]


def test_an_older_atif_compaction_is_known_by_its_message():
    answers = "Here are the answers the other agent provided.\nNone."
    steps = [
        step("user", "Task"),
        step("system", "Performed context summarization and handoff."),
        step("user", answers),
    ]
    transcript = read(save_document(trajectory(*steps)))
    assert outline(transcript) == [("user", "Task"), ("harness", answers)]
    assert [(one.at, one.summary, len(one.kept)) for one in transcript.compactions] == [(1, None, 1)]


@pytest.mark.parametrize("streamed", [False, True])
def test_gemini_keeps_the_last_copy_of_a_message(streamed):
    def tool(id, **response):
        result = [{"functionResponse": {"response": response}}] if response else None
        return {"id": id, "name": id, "args": {}, "result": result, "resultDisplay": [["copy"]]}

    user = {
        "id": "1",
        "type": "user",
        "content": [{"text": "See @a"}, {"text": "--- Content from referenced files ---\nx"}],
    }
    draft = {"id": "2", "type": "gemini", "content": "Reading.", "thoughts": [{"description": "hm"}]}
    whole = draft | {"toolCalls": [tool("read", output="x"), tool("run", error="denied"), tool("wait")]}
    info = {"id": "3", "type": "info", "content": "Request cancelled."}
    lines = [{"sessionId": "s"}, user, draft, {"$set": {"lastUpdated": "t"}}, whole, info]
    path = (
        save_lines(lines) if streamed else save_document({"sessionId": "s", "messages": [user, whole, info]})
    )
    assert outline(read(path))[1:] == [
        ("user", "See @a\n"),
        ("assistant", "Reading.", "read", "run", "wait"),
        ("tool", "x"),
        ("tool", "denied"),
        ("tool", NO_RESULT),
    ]


def test_opencode_parts_hold_calls_with_results_and_mark_compactions():
    def message(role, *parts, **info):
        return {"info": {"role": role, **info}, "parts": list(parts)}

    def tool(id, **state):
        return {"type": "tool", "tool": id, "callID": id, "state": {"input": {}, **state}}

    tokens = {"input": 10, "cache": {"read": 80, "write": 10}}
    transcript = read(
        save_document(
            {
                "info": {"id": "s"},
                "messages": [
                    message(
                        "user",
                        text("Read it"),
                        text("Called Read") | {"synthetic": True},
                        summary={"diffs": []},
                    ),
                    message(
                        "assistant",
                        {"type": "reasoning", "text": "hm"},
                        tool("read", output="x"),
                        tool("run", error="no"),
                        tokens=tokens,
                    ),
                    message("user", text("Next"), id="tail"),
                    message("user", {"type": "compaction", "auto": True, "tail_start_id": "tail"}),
                    message("assistant", text("So far."), summary=True),
                ],
            }
        )
    )
    assert outline(transcript) == [
        ("harness", "Called Read"),
        ("user", "Read it"),
        ("assistant", None, "read", "run"),
        ("tool", "x"),
        ("tool", "no"),
        ("user", "Next"),
    ]
    (compaction,) = transcript.compactions
    assert (compaction.summary, compaction.tokens_before, compaction.kept) == (
        "So far.",
        100,
        transcript.messages[-1:],
    )


def test_in_a_command_loop_a_turn_after_a_reply_with_no_command_is_a_persons():
    command = step("agent", '{"commands": ["ls"]}')
    steps = [
        step("user", "Task"),
        command,
        step("user", "New Terminal Output:"),
        command,
        step("user", "a.py"),
    ]
    transcript = read(save_document(trajectory(*steps, step("agent", "Done."), step("user", "Never push."))))
    assert [m["content"] for m in transcript.messages if m["role"] == "user"] == ["Task", "Never push."]


@pytest.mark.parametrize(
    "contents",
    [
        [{"type": "text", "file": {"content": "BODY"}}],
        [{"type": "edit", "text": "", "diff": "BODY"}],
        ["", "BODY"],
    ],
)
def test_an_atif_result_loses_no_field_and_stays_with_its_call(contents):
    calls = [{"tool_call_id": "a", "function_name": "Read", "arguments": {}}]
    results = [{"source_call_id": "a", "content": content} for content in contents]
    steps = (
        step("agent", "", tool_calls=calls),
        step("system", "Tool result", observation={"results": results}),
    )
    reply, result = outline(read(save_document(trajectory(*steps))))
    assert reply == ("assistant", None, "Read") and "BODY" in result[1]


def test_a_transcripts_messages_read_back_as_they_are():
    first = read(save_document([{"role": "user", "content": "<system-reminder>x</system-reminder>Go"}]))
    assert read(save_document(first.messages)).messages == first.messages
