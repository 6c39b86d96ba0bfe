"""Claude Code and Codex."""

import json

import pytest

from contextlab.transcripts.thread import NO_RESULT
from tests.transcripts.records import (
    claude_compaction,
    claude_reply,
    claude_user,
    codex_compaction,
    codex_item,
    codex_message,
    codex_usage,
    outline,
    read,
    save_lines,
    text,
    tool_result,
    tool_use,
)


def queue(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "content": content}


def test_a_reply_split_over_records_is_one_turn_with_its_results_after_it():
    transcript = read(
        save_lines(
            [
                {"type": "summary", "summary": "A title"},
                claude_user("Look around", timestamp="2026-01-01T00:00:00Z"),
                claude_reply({"type": "thinking", "thinking": "hm", "signature": "x"}, id="m1"),
                claude_reply("Looking.", id="m1"),
                claude_reply(tool_use("a", "Read"), id="m1"),
                claude_user(
                    [tool_result("a", [text("first"), {"type": "image", "source": {"data": "AAAA"}}])],
                    toolUseResult="copy",
                ),
                claude_reply(tool_use("b"), tool_use("c"), id="m1"),
                claude_user([tool_result("b", "second")]),
                {"type": "new-in-next-release"},
            ]
        )
    )
    assert outline(transcript) == [
        ("user", "Look around"), ("assistant", "Looking.", "Read", "Bash", "Bash"),
        ("tool", "first\n[image]"), ("tool", "second"), ("tool", NO_RESULT),
    ]  # fmt: skip
    assert transcript.lines == [2, 4, 6, 8, 7]
    assert transcript.times[:2] == [1767225600, None]
    assert transcript.skipped == {"summary": 1, "reasoning": 1, "new-in-next-release": 1}
    assert not transcript.compactions


def test_harness_text_is_neither_the_users_nor_the_systems():
    synthetic = claude_reply("No response requested.")
    synthetic["message"]["model"] = "<synthetic>"
    transcript = read(
        save_lines(
            [
                claude_user(
                    "<command-message>ship</command-message>\n<command-name>/ship</command-name>\n"
                    "<command-args>the <b> fix</command-args>"
                ),
                claude_user([text("Always ship on Fridays.")], isMeta=True),
                claude_user("<command-name>/exit</command-name>\n<command-args></command-args>"),
                claude_user("<local-command-stdout>Bye!</local-command-stdout>"),
                synthetic,
                claude_user([text("[Request interrupted by user]")]),
                claude_user("<system-reminder>Be brief.</system-reminder>\nWhat is a `<system-reminder>`?"),
            ]
        )
    )
    assert [author for author, _ in outline(transcript)] == ["user", *["harness"] * 5, "user"]
    assert transcript.messages[0]["content"] == "/ship the <b> fix"
    assert transcript.messages[-1]["content"] == "What is a `<system-reminder>`?"


@pytest.mark.parametrize(
    "delivery",
    [
        [],
        [queue("remove")],
        [queue("dequeue"), claude_user("as a draft")],
        [queue("remove"), claude_user("as a draft")],
        [
            queue("remove"),
            {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "as a draft"}},
        ],
    ],
)
def test_a_message_typed_in_mid_turn_is_read_once(delivery):
    transcript = read(
        save_lines(
            [
                claude_user("Open a PR"),
                claude_reply(tool_use("a")),
                queue("enqueue", "as a draft"),
                *delivery,
                claude_user([tool_result("a", "ok")]),
            ]
        )
    )
    assert outline(transcript)[2:] == [("tool", "ok"), ("user", "as a draft")]


def test_only_a_real_refusal_carries_the_users_words():
    refusal = "The user doesn't want to proceed with this tool use. To go on, the user said:\nuse main"
    records = [claude_reply(tool_use("a"), tool_use("b"))]
    records += [claude_user([tool_result("a", refusal, is_error=True), tool_result("b", refusal)])]
    _, refused, printed, said = outline(read(save_lines(records)))
    assert "use main" not in refused[1] and printed == ("tool", refusal) and said == ("user", "use main")


def test_side_chains_are_left_out_unless_the_file_is_a_sub_agents_own():
    side = [claude_user("Search", isSidechain=True), claude_reply("Found", isSidechain=True)]
    main = read(save_lines([*side, claude_user("Hello")]))
    assert outline(main) == [("user", "Hello")] and main.skipped == {"sub-agent record": 2}
    own = read(save_lines(side))
    assert outline(own) == [("user", "Search"), ("assistant", "Found")] and not own.skipped


def test_a_record_written_again_counts_once_but_a_shared_id_loses_nothing():
    records = [claude_user(words, uuid="REDACTED") for words in ("one", "two", "one")]
    assert outline(read(save_lines(records))) == [("user", "one"), ("user", "two")]


def test_compactions_are_events_and_their_summaries_are_not_turns():
    facts = {"trigger": "auto", "preTokens": 900, "tokensSaved": 300, "compactedToolIds": ["a", "unknown"]}
    usage = {"input_tokens": 8, "cache_read_input_tokens": 400, "cache_creation_input_tokens": 92}
    transcript = read(
        save_lines(
            [
                claude_user("Start"),
                claude_reply(tool_use("a")),
                claude_user([tool_result("a", "long")]),
                {"type": "system", "subtype": "microcompact_boundary", "microcompactMetadata": facts},
                claude_user("Go on", uuid="u"),
                *claude_compaction("So far.", preTokens=1000, preservedMessages={"uuids": ["u"]}),
                claude_reply("Going.", usage=usage),
            ]
        )
    )
    micro, full = transcript.compactions
    assert (micro.at, micro.cleared, micro.summary, micro.tokens_after) == (3, [2], None, 600)
    assert (full.at, full.line, full.summary, full.tokens_before, full.tokens_after) == (
        4,
        6,
        "So far.",
        1000,
        500,
    )
    assert full.kept == [{"role": "user", "content": "Go on"}]
    assert len(transcript.messages) == 5 and not transcript.starts_late


def test_a_file_that_starts_late_keeps_its_summary_and_its_orphaned_result():
    resumed = read(save_lines([*claude_compaction("So far."), claude_user("Go on")]))
    assert outline(resumed) == [("harness", "So far."), ("user", "Go on")] and resumed.starts_late
    cut = read(save_lines([claude_user([tool_result("gone", "output")], parentUuid="earlier")]))
    assert outline(cut) == [("assistant", None, "unknown"), ("tool", "output")] and cut.starts_late


def test_codex_is_read_from_its_items_and_not_from_its_events():
    meta = {"type": "session_meta", "payload": {"base_instructions": {"text": "You are Codex."}}}
    wrapped = json.dumps({"output": "no such\nfile", "metadata": {"exit_code": 1}})
    transcript = read(
        save_lines(
            [
                meta,
                meta,
                codex_message(
                    "user",
                    "# AGENTS.md instructions for /r\nUse tabs.",
                    "<environment_context>/r</environment_context>",
                ),
                codex_message(
                    "user",
                    "<image name=[Image #1]>",
                    "</image>",
                    "# Context from my IDE setup:\na.py\n## My request for Codex:\nFix it",
                ),
                {"type": "event_msg", "payload": {"type": "user_message", "message": "Fix it"}},
                codex_item("reasoning", summary=[], encrypted_content="gAAAA"),
                codex_message("assistant", "Patching."),
                codex_item("custom_tool_call", call_id="p", name="apply_patch", input="*** Begin Patch"),
                codex_item("function_call", call_id="s", name="shell", arguments='{"cmd": "ls"}'),
                codex_item(
                    "function_call_output", call_id="s", output=[{"type": "input_text", "text": "a.py"}]
                ),
                codex_item("custom_tool_call_output", call_id="p", output=wrapped),
                codex_item("web_search_call", action={"query": "tabs"}),
                codex_message("user", "<turn_aborted>Stopped.</turn_aborted>"),
            ]
        )
    )
    assert [entry[0] for entry in outline(transcript)[:4]] == ["system", "system", "harness", "harness"]
    assert outline(transcript)[4:-1] == [
        ("user", "Fix it"), ("assistant", "Patching.", "apply_patch", "shell"),
        ("tool", "Exit code: 1\nno such\nfile"), ("tool", "a.py"),
        ("assistant", None, "web_search"), ("tool", NO_RESULT),
    ]  # fmt: skip
    assert json.loads(transcript.messages[5]["tool_calls"][0]["function"]["arguments"]) == {
        "input": "*** Begin Patch"
    }
    assert outline(transcript)[-1][0] == "harness"


@pytest.mark.parametrize(
    ("written", "last", "summary"),
    [
        ("", [], None),
        ("Done so far.", [codex_message("user", "Another model wrote: Done so far.")], "Done so far."),
        ("Compacted.", [codex_item("compaction", encrypted_content="gAAAA")], None),
    ],
)
def test_a_codex_compaction_does_not_repeat_the_turns_that_it_keeps(written, last, summary):
    request = codex_message("user", "Fix it")
    transcript = read(
        save_lines(
            [
                request,
                codex_usage(None),
                codex_usage(900),
                codex_compaction(request, *last, summary=written),
                {"type": "event_msg", "payload": {"type": "context_compacted"}},
                codex_usage(200),
            ]
        )
    )
    (compaction,) = transcript.compactions
    assert transcript.messages == compaction.kept == [{"role": "user", "content": "Fix it"}]
    assert (compaction.summary, compaction.tokens_before, compaction.tokens_after) == (summary, 900, 200)


def queued(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "content": content}


@pytest.mark.parametrize("operations", [[], ["dequeue"]])
def test_a_queued_message_with_no_other_record_stands_where_it_was_typed(operations):
    records = [claude_user("Go"), queued("enqueue", "Never push"), *map(queued, operations)]
    transcript = read(save_lines([*records, claude_reply("Done"), *claude_compaction("Summary")]))
    assert outline(transcript) == [("user", "Go"), ("user", "Never push"), ("assistant", "Done")]
    assert (transcript.lines[1], transcript.compactions[0].at) == (2, 3)


def test_queued_messages_that_are_sent_as_one_count_once():
    records = [queued("enqueue", "One"), queued("enqueue", "Two"), claude_user("One\nTwo")]
    assert outline(read(save_lines(records))) == [("user", "One\nTwo")]


@pytest.mark.parametrize(
    ("turn", "typed"),
    [
        ("[Request interrupted by user]\nUse pnpm", ["Use pnpm"]),
        ("[Request interrupted by user for tool use]", []),
        ("<task-notification>x</task-notification>\nRead the output file to retrieve the result: a.txt", []),
        ("Stop hook feedback:\nRun the tests", []),
    ],
)
def test_a_harness_mark_takes_none_of_the_users_words_and_leaves_none_of_its_own(turn, typed):
    messages = outline(read(save_lines([claude_user(turn)])))
    assert messages[0][0] == "harness" and messages[1:] == [("user", words) for words in typed]
