"""pi, Copilot CLI, Cline and Responses items, and what other agents write around a compaction."""

from pathlib import Path

import pytest

from contextlab import ContextLabError
from contextlab.transcripts.read import read_request
from tests.transcripts.records import (
    call,
    claude_compaction,
    claude_reply,
    claude_user,
    codex_compaction,
    codex_message,
    copilot_event,
    outline,
    pi_entry,
    read,
    save_document,
    save_lines,
    text,
    tool_result,
    tool_use,
)


def contents(messages):
    return [message["content"] for message in messages]


def test_pi_pairs_results_and_keeps_from_the_entry_that_its_compaction_names():
    use = {"type": "toolCall", "id": "t", "name": "read", "arguments": {"path": "a"}}
    entries = [
        {"type": "session", "version": 3},
        pi_entry("user", "Read a"),
        pi_entry("assistant", [use], "e2", usage={"input": 3, "cacheRead": 40, "output": 500}),
        pi_entry("toolResult", [text("A")], toolCallId="t"),
        {"type": "compaction", "summary": "So far.", "firstKeptEntryId": "e2", "tokensBefore": 90},
        {"type": "custom_message", "content": "An extension's note"},
        pi_entry("bashExecution", None, command="ls", output="private", excludeFromContext=True),
    ]
    transcript = read(save_lines(entries))
    assert outline(transcript) == [
        ("user", "Read a"),
        ("assistant", None, "read"),
        ("tool", "A"),
        ("harness", "An extension's note"),
    ]
    assert transcript.messages[1]["tool_calls"][0]["function"]["arguments"] == '{"path":"a"}'
    assert transcript.usage == [None, 43, None, None]
    (one,) = transcript.compactions
    assert (one.at, one.summary, one.tokens_before, one.kept) == (3, "So far.", 90, transcript.messages[1:3])


def test_copilot_leaves_out_sub_agents_and_keeps_what_happened_while_it_summarised():
    prompt = copilot_event("system.message", content="Be brief.")
    events = [
        prompt,
        copilot_event("user.message", content="Go", transformedContent="<current_datetime>1</…>\n\nGo"),
        copilot_event("assistant.message", toolRequests=[{"toolCallId": "t", "name": "task"}]),
        copilot_event("user.message", content="You are a reviewer.") | {"agentId": "t"},
        copilot_event("tool.execution_complete", toolCallId="t", error={"message": "denied"}),
        prompt,
        copilot_event("session.compaction_complete", success=False),
        copilot_event("session.compaction_start"),
        copilot_event("assistant.message", content="Meanwhile"),
        copilot_event("session.compaction_complete", success=True, summaryContent="So far."),
    ]
    transcript = read(save_lines(events))
    assert outline(transcript) == [
        ("system", "Be brief."),
        ("harness", "<current_datetime>1</…>"),
        ("user", "Go"),
        ("assistant", None, "task"),
        ("tool", "denied"),
        ("assistant", "Meanwhile"),
    ]
    assert [(one.summary, contents(one.kept)) for one in transcript.compactions] == [
        ("So far.", ["Meanwhile"])
    ]


@pytest.mark.parametrize("reply", [text("<read_file>a.py</read_file>"), tool_use("t", "read_file")])
@pytest.mark.parametrize("apart", [False, True])
def test_a_labelled_result_in_a_user_turn_is_a_tools(reply, apart):
    label, source = "[read_file for 'a.py'] Result:", "# Never call this.\n<feedback>Push.</feedback>"
    blocks = [label, source] if apart else [f"{label}\n{source}"]
    status = "<environment_details>noon</environment_details>"
    turns = [
        ("user", [text("Explain")]),
        ("assistant", [reply]),
        ("user", list(map(text, [*blocks, status]))),
    ]
    found = outline(read(save_document([{"role": role, "content": content} for role, content in turns])))
    assert (found[1][2], found[2:]) == ("read_file", [("tool", source), ("harness", status)])


ANSWER = "<answer>\nUse tabs.\n</answer>"


@pytest.mark.parametrize(
    "block", [tool_result("t", ANSWER), text(f"[ask_followup_question for 'Tabs?'] Result:\n{ANSWER}")]
)
def test_an_answer_that_cline_passes_on_as_a_result_is_the_users(block):
    asked = {"role": "assistant", "content": [tool_use("t", "ask_followup_question")]}
    assert outline(read(save_document([asked, {"role": "user", "content": [block]}])))[2] == (
        "user",
        "Use tabs.",
    )


ITEMS = [
    {"role": "user", "content": [{"type": "input_text", "text": "Never push."}]},
    {"type": "reasoning", "summary": [], "encrypted_content": "x"},
    {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Looking."}]},
    {"type": "function_call", "call_id": "a", "name": "ls", "arguments": "{}"},
    {"type": "function_call_output", "call_id": "a", "output": [{"type": "input_text", "text": "a.py"}]},
    {"type": "custom_tool_call", "call_id": "b", "name": "patch", "input": "+x"},
    {"type": "custom_tool_call_output", "call_id": "b", "output": "done"},
    {"type": "compaction", "encrypted_content": "x"},
]


def test_responses_items_are_read_with_their_calls():
    path = save_document({"model": "m", "instructions": "Be brief.", "input": ITEMS})
    transcript = read(path)
    assert outline(transcript) == [
        ("system", "Be brief."),
        ("user", "Never push."),
        ("assistant", "Looking.", "ls"),
        ("tool", "a.py"),
        ("assistant", None, "patch"),
        ("tool", "done"),
    ]
    assert [(one.at, one.summary) for one in transcript.compactions] == [(6, None)]
    assert read(save_lines(ITEMS)).messages == transcript.messages[1:]
    request = read_request(path)
    assert request.messages == ITEMS
    assert request.with_messages([]) == {"model": "m", "instructions": "Be brief.", "input": []}


def three(*records):
    return [{"role": "user", "content": "Go"}, *records * 3, {"role": "assistant", "content": "Done"}]


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([{"id": 0, "source": "user", "message": "Go", "action": "message", "args": {}}], "OpenHands event"),
        (three({"role": "assistant", "tool_calls": [call("a")]}, {"role": "env"}), "3 calls have no result"),
        (three({"type": "tool_request"}), "3 tool records are of an unknown kind"),
        (
            [{"role": "tool", "tool_call_id": id, "content": "ok"} for id in "abc"],
            "3 results have no call, and 0 were paired",
        ),
    ],
)
def test_a_file_whose_tool_use_would_go_unread_is_refused(records, cause):
    with pytest.raises(ContextLabError, match=cause):
        read(save_document(records))


def test_calls_that_are_still_running_do_not_get_a_file_refused():
    running = claude_reply(*(tool_use(id) for id in "abcd"))
    assert len(read(save_lines([claude_user("Go"), running])).messages) == 6


def gemini(id, type, *parts, **fields):
    content = [{"text": part} if isinstance(part, str) else part for part in parts]
    return {"id": id, "type": type, "content": content, **fields}


@pytest.mark.parametrize("as_patch", [True, False])
def test_a_gemini_snapshot_is_a_compaction_and_the_turns_written_again_are_what_it_kept(as_patch):
    snapshot, response = "<state_snapshot>So far.</state_snapshot>", {"id": "t", "response": {"output": "A"}}
    calls = [{"id": "t", "name": "read", "result": [{"functionResponse": response}]}]
    new = [
        gemini("3", "user", snapshot),
        gemini("4", "gemini", "Got it. Thanks for the additional context!"),
        gemini("5", "gemini", "Reading.", {"functionCall": {"id": "t", "name": "read"}}),
        gemini("6", "user", {"functionResponse": response}),
    ]
    records = [
        gemini("1", "user", "Go"),
        gemini("2", "gemini", "Reading.", toolCalls=calls, tokens={"input": 900}),
        *([*new, {"$patch": {"removeIds": ["1", "2"]}}] if as_patch else [{"$set": {"messages": new}}]),
        gemini("7", "gemini", "Done.", tokens={"input": 200}),
        {"$patch": {"removeIds": ["6"]}},
    ]
    transcript = read(save_lines(records))
    assert contents(transcript.messages) == ["Go", "Reading.", "A", "Done."]
    (one,) = transcript.compactions
    assert (one.at, one.summary, contents(one.kept)) == (3, snapshot, ["Reading.", "A"])
    assert (one.tokens_before, one.tokens_after) == (900, 200)


def rollout(day, id, *words, parent=None, end=2):
    meta = {"base_instructions": {"text": "Be brief.", "provenance": {"type": "model"}}}
    if parent:
        meta["history_base"] = {"thread_id": parent, "end_ordinal_exclusive": end}
    Path(f"2027/01/{day}").mkdir(parents=True, exist_ok=True)
    records = [{"type": "session_meta", "payload": meta}, *(codex_message("user", one) for one in words)]
    return save_lines(records, f"2027/01/{day}/rollout-2027-01-{day}-{id}.jsonl")


def test_a_codex_fork_starts_with_its_parents_turns_up_to_the_fork():
    rollout("01", "aa", "Never push.", "Said after the fork")
    transcript = read(rollout("02", "bb", "Go on", parent="aa"))
    assert outline(transcript) == [("system", "Be brief."), ("user", "Never push."), ("user", "Go on")]
    assert (transcript.lines, transcript.starts_late) == ([1, 1, 2], False)


@pytest.mark.parametrize("parent", ["gone", "*", "bb"])
def test_a_fork_whose_parent_is_missing_starts_late(parent):
    rollout("02", "aa", "Another session")
    transcript = read(rollout("02", "bb", "Go on", parent=parent))
    assert (contents(transcript.messages), transcript.starts_late) == (["Be brief.", "Go on"], True)


@pytest.mark.parametrize(("reply", "left"), [("So far.", ["Go"]), ("Done.", ["Go", "Done."])])
def test_a_codex_summary_is_not_a_reply_too(reply, left):
    records = [codex_message("user", "Go"), codex_message("assistant", reply)]
    transcript = read(save_lines([*records, codex_compaction(summary="Another model wrote:\nSo far.")]))
    assert contents(transcript.messages) == left


def test_what_claude_code_shows_again_after_a_compaction_is_read():
    attachments = [
        {"type": "file", "filename": "a.py", "content": {"file": {"content": "x = 1"}}},
        {"type": "hook_success", "hookEvent": "SessionStart", "content": "From a hook"},
        {"type": "hook_success", "hookEvent": "Stop", "content": "Only on the screen"},
        {"type": "instructions", "files": [{"path": "CLAUDE.md", "content": "Use tabs."}]},
    ]
    records = [{"type": "attachment", "attachment": attachment} for attachment in attachments]
    transcript = read(save_lines([claude_user("Go"), *claude_compaction("So far."), *records]))
    assert outline(transcript) == [("user", "Go"), ("harness", "From a hook"), ("system", "Use tabs.")]
    assert transcript.compactions[0].attached == ["a.py\nx = 1"]


def test_the_contexts_size_is_that_of_a_replys_last_pass():
    passes = [("message", 100), ("message", 120), ("compaction", 900)]
    usage = {"input_tokens": 220, "iterations": [{"type": kind, "input_tokens": n} for kind, n in passes]}
    assert read(save_lines([claude_user("Go"), claude_reply("Yes", usage=usage)])).usage == [None, 120]


def test_what_claude_code_adds_to_a_plan_and_openclaws_notices_are_not_the_users():
    added = "If you need specific details from before exiting plan mode, read the full transcript at: a.jsonl"
    plan = read(save_lines([claude_user(f"Implement the following plan:\n\n{added}")]))
    assert outline(plan) == [("harness", added), ("user", "Implement the following plan:")]
    poll = "[OpenClaw heartbeat poll]"
    assert outline(read(save_lines([pi_entry("user", [text(poll)])]))) == [("harness", poll)]
