import base64
import copy
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import ContextLabError, count_tokens, recall_tool
from contextlab.context.editing import finish_view, rewrite
from contextlab.context.messages import (
    HARNESS,
    Kind,
    as_messages,
    exchanges,
    note,
    opening_at,
    parts_of,
    role_of,
    text_of,
    unseen_from,
    wire_format,
)
from contextlab.context.validity import request_faults
from tests.baselines.conversations import IMAGE, assistant, tool_turn, user
from tests.context import wire
from tests.context.views import view_faults
from tests.context.wire import ADDITION, SIGNED, function_items, item, reasoning, requests, said, system, text

GO = user("Go.")
ITEMS = [GO, reasoning("a"), said("a", "Looking."), *function_items("a", "ls", "a.py")]
WORDS = " word" * 3000
MARK = {"cache_control": {"type": "ephemeral"}}


def edit(messages, edits):
    return rewrite(messages, parts_of(messages), edits)


def encoded(data):
    return base64.b64encode(data).decode()


def pdf(data):
    return {
        "type": "document",
        "source": {"type": "base64", "media_type": "application/pdf", "data": encoded(data)},
    }


@settings(max_examples=200)
@given(requests(), st.randoms(use_true_random=True), st.sampled_from([0.1, 0.5, 0.9]))
def test_any_edit_in_any_format_gives_a_valid_view(messages, draw, share):
    before, parts = copy.deepcopy(messages), parts_of(messages)
    assert view_faults(messages, messages) == []
    edits = {
        at: draw.choice([None, "{}" if part.kind is Kind.CALL else "short"])
        for at, part in enumerate(parts)
        if draw.random() < share
    }
    view = finish_view(rewrite(messages, parts, edits), messages)
    assert view_faults(view, messages) == []
    assert messages == before


@given(requests())
def test_a_message_reads_the_same_alone_and_an_exchange_can_be_dropped_whole(messages):
    alone = [part._replace(message=at) for at, one in enumerate(messages) for part in parts_of([one])]
    assert alone == parts_of(messages)
    groups = [group for group in exchanges(messages) if role_of(group[0]) == "assistant"]
    assert not any(request_faults([*group, GO]) for group in groups)


def test_responses_items_are_read_as_turns_calls_and_results():
    rule = user([text("Never push.", "input_text")])
    assert text_of([rule, *ITEMS[1:]]) == 'Never push.\nLooking.\n{"command": "ls"}\na.py'
    assert list(map(role_of, ITEMS)) == ["user", "assistant", "assistant", "assistant", "tool"]
    assert exchanges(ITEMS) == [ITEMS[:1], ITEMS[1:]]
    with pytest.raises(ContextLabError, match="'human' is not a Responses item"):
        parts_of([{"type": "human", "content": "Go.", "id": "1"}])


def test_the_format_is_told_from_the_messages():
    samples = [[GO], tool_turn("a", "ok"), [user([IMAGE])], ITEMS, [user([text("Go.", "input_text")])]]
    assert list(map(wire_format, samples)) == ["openai", "openai", "anthropic", "responses", "responses"]
    assert recall_tool("responses")["parameters"] == recall_tool("anthropic")["input_schema"]


def test_what_is_unseen_starts_after_the_last_reply():
    harness = assistant("A reminder.") | {"name": HARNESS}
    assert [unseen_from(some) for some in (ITEMS, [GO], [GO, *tool_turn("a", "ok"), harness])] == [4, 0, 2]


def test_a_note_goes_after_the_prompt_and_a_signed_block_with_its_neighbours_field():
    assert opening_at([system("Be brief."), GO]) == 1
    assert opening_at([system("Be brief."), assistant([SIGNED]), GO]) == 2
    like = [GO, assistant("Yes.") | {"reasoning_content": "Hmm."}]
    assert note("assistant", "Cut.", like) == assistant("Cut.") | {"reasoning_content": " "}
    assert count_tokens([note("assistant", "Cut.", like)]) == count_tokens([assistant("Cut.")])
    assert note("user", "Cut.", like) == user("Cut.")


def test_reasoning_stays_with_what_followed_it():
    assert edit(ITEMS, {0: "Run.", 4: "a"})[1:4] == ITEMS[1:4]
    assert edit(ITEMS, {2: None, 3: None}) == [GO]
    for gone, left in ((1, ["message", "function_call"]), (2, ["function_call"])):
        written = edit(ITEMS, {gone: None})[1:-1]
        assert [(one["type"], one.get("id")) for one in written] == [(kind, None) for kind in left]


def test_a_custom_tools_input_stays_free_text():
    edits = {1: json.dumps({"input": "*** Begin"})}
    assert (
        edit([GO, item("custom_tool_call", "a", name="patch", input="*** Begin Patch")], edits)[1]["input"]
        == "*** Begin"
    )
    in_chat = edit(wire.chat_turns("a", "*** Begin Patch", "ok")[1], {2: edits[1]})
    assert in_chat[0]["tool_calls"][0]["custom"]["input"] == "*** Begin"


def test_an_edited_block_keeps_its_cache_mark():
    view = edit([user([text("Long.") | MARK, IMAGE | MARK])], {0: "a", 1: "b"})
    assert view == [user([text("a") | MARK, text("b") | MARK])]


def test_a_system_message_moves_to_where_it_is_allowed():
    added, a, b = system([ADDITION]), assistant("a"), assistant("b")
    source = [GO, a, user("And?"), added, b, user("So?")]
    assert finish_view([GO, a, added, b, GO], source) == [GO, added, a, b, GO]
    assert finish_view([added, GO, GO, b, GO], source) == [GO, GO, added, b, GO]


@pytest.mark.parametrize(
    ("view", "source", "fault"),
    [
        ([GO, assistant([SIGNED])], None, "is not first"),
        ([GO], [assistant([SIGNED]), GO], "edited, moved or dropped"),
        ([GO, assistant("a")], [GO], "ends on the agent's turn"),
        ([GO, system([ADDITION]), GO], None, "not between a user's turn and a reply"),
        (
            [assistant("a"), GO],
            [assistant("b") | {"reasoning_content": "c"}, GO],
            "lacks the reasoning_content",
        ),
        ([GO, reasoning("a"), GO], None, "lacks the item that followed it"),
        ([GO, *ITEMS[2:]], ITEMS, "parted from what followed it"),
        ([*ITEMS[:4], GO], None, "has no result"),
        (wire.anthropic_turns("a", "b", "c")[4][2:], wire.anthropic_turns("a", "b", "c")[4], "is incomplete"),
    ],
)
def test_each_rule_of_a_valid_view_is_checked(view, source, fault):
    [found] = request_faults(view) if source is None else view_faults(view, source)
    assert fault in found


@pytest.mark.parametrize(
    "message",
    [
        assistant("a") | {"reasoning_content": WORDS},
        assistant("a") | {"reasoning_details": [{"type": "reasoning.text", "text": WORDS}]},
        assistant(None) | {"refusal": WORDS},
        assistant(None) | {"function_call": {"name": "f", "arguments": WORDS}},
        assistant([{"type": "redacted_thinking", "data": "e" * 12_000}]),
        reasoning("a") | {"encrypted_content": "e" * 12_000},
        {"type": "compaction", "encrypted_content": "e" * 12_000},
        user([{"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": WORDS}}]),
        user([{"type": "input_file", "file_data": "data:text/plain;base64," + encoded(b"a" * 9000)}]),
    ],
)
def test_all_that_is_sent_back_counts(message):
    assert 3000 <= count_tokens([message]) <= 3020


@pytest.mark.parametrize(
    ("block", "tokens"),
    [
        (pdf(b"/Type /Pages /Type /Page /Type/Page " + bytes(300_000)), 5000),
        (pdf(b"<</Type/ObjStm>>stream\n" + zlib.compress(b"/Type/Page " * 3) + b"endstream"), 7500),
        (
            {"type": "file", "file": {"file_data": "data:application/pdf;base64," + encoded(bytes(300_000))}},
            7500,
        ),
        ({"type": "input_file", "file_id": "file-1"}, 2500),
        ({"type": "input_audio", "input_audio": {"data": encoded(bytes(300_000)), "format": "mp3"}}, 601),
    ],
)
def test_media_counts_by_its_pages_or_its_length(block, tokens):
    assert count_tokens([user([block])]) == tokens + 3


def test_sdk_objects_become_what_their_sdk_would_send():
    from openai.types.chat import ChatCompletionMessage
    from openai.types.responses import ParsedResponseFunctionToolCall

    call, reply = ITEMS[3] | {"async": True}, tool_turn("a", "ok")[0] | {"reasoning_content": "Hmm."}
    parsed = ParsedResponseFunctionToolCall.model_validate(call | {"parsed_arguments": {"command": "ls"}})
    message = ChatCompletionMessage.model_validate(reply)
    objects = [GO, parsed, message, reply | {"tool_calls": message.tool_calls}]
    assert as_messages(objects) == [GO, call, reply, reply]
    assert as_messages(objects)[0] is GO
    assert count_tokens(objects) == count_tokens([GO, call, reply, reply])
