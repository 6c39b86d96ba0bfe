import json
from pathlib import Path

import pytest

from contextlab.context.errors import ContextLabError
from contextlab.transcripts import source
from contextlab.transcripts.read import read_request, read_transcript
from tests.transcripts.records import (
    claude_reply,
    claude_user,
    outline,
    read,
    save_document,
    save_lines,
    step,
    tool_result,
    tool_use,
    trajectory,
)

ASK, REPLY = (
    json.dumps(record, ensure_ascii=False).encode()
    for record in (claude_user("Grüße\u2028"), claude_reply("Hi"))
)
HELLO = [{"role": "user", "content": "Hello"}]


def saved(content):
    Path("file").write_bytes(content)
    return Path("file")


def refusal(path, index=None):
    with pytest.raises(ContextLabError) as error:
        read_transcript(path, index)
    assert str(error.value).startswith(f"{path}: ")
    return str(error.value)


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        (b"\xef\xbb\xbf" + ASK + b"\r\n" + REPLY + b"\r\n", [1, 2]),
        (b"\n" + ASK + b"\n \n" + REPLY, [2, 4]),
        (ASK + REPLY + b"\n", [1, 1]),
        (b"\xef\xbb\xbf\r\n[\r\n" + ASK + b",\r\n" + REPLY + b"]\r\n", [1, 2]),
    ],
)
def test_how_a_file_was_saved_changes_nothing(content, lines):
    transcript = read(saved(content))
    assert outline(transcript) == [("user", "Grüße\u2028"), ("assistant", "Hi")] and transcript.lines == lines


def test_a_last_line_cut_at_any_byte_is_skipped_and_counted():
    for end in range(1, len(ASK)):
        transcript = read(saved(REPLY + b"\n" + ASK[:end]))
        assert (len(transcript.messages), transcript.skipped) == (1, {"half-written last line": 1})


def test_a_record_of_the_wrong_shape_is_counted():
    transcript = read(save_lines([claude_user("Hi"), {"type": "user"}, 7]))
    assert transcript.skipped == {"malformed record": 2}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"# Notes\n", "not a transcript"),
        (b"\x89PNG\r\n", "not a transcript"),
        (b'{"name": "package"}', "not a transcript"),
        (b"[1, 2]", "not a transcript"),
        (b'{"messages": ["a"]}', "not a transcript"),
        (b'[{"role": "user", "content": " "}]', "holds no message"),
        ("[]".encode("utf-16"), "UTF-16"),
        (ASK + b'\n{"type": \n' + REPLY, "line 2 is not JSON"),
        (ASK + b"\n" + ASK.decode().encode("latin-1", "ignore") + b"\n" + REPLY, "line 2 is not UTF-8"),
        (b'[\n{"role": "user",\n', "line 2 is not JSON"),
        (b"[" * 100_000, "nested deeper than the limit of 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(content, cause):
    assert cause in refusal(saved(content))


def test_a_missing_file_and_a_folder_are_refused():
    assert "No such file" in refusal(Path("absent")) and "directory" in refusal(Path())


def test_the_limits_hold_exactly(monkeypatch):
    def nested(depth):
        return save_lines(
            [claude_reply(tool_use("a", deep=json.loads("[" * (depth - 1) + "]" * (depth - 1))))]
        )

    assert read(nested(200)).messages
    assert "nested deeper" in refusal(nested(201))
    monkeypatch.setattr(source, "VALUE_LIMIT_MB", 1)
    assert "line 1 is longer than the limit of 1 MB" in refusal(save_lines([claude_user("a" * 10**6)]))
    assert "limit of 1 MB for one JSON document" in refusal(save_document([claude_user("a" * 10**6)]))
    with Path("file").open("wb") as file:
        file.truncate(2001 * 10**6)
    assert "limit of 2,000 MB" in refusal(Path("file"))


@pytest.mark.parametrize("save", [save_document, save_lines])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda words: [{"role": "user", "content": words}],
        lambda words: {"traj": [{"role": "user", "content": words}]},
        lambda words: trajectory(step("user", words)),
    ],
)
def test_several_conversations_need_an_index(save, wrap):
    path = save([wrap(words) for words in ("one", "two", "three")])
    assert "3 conversations" in refusal(path) and "--index" in refusal(path)
    assert outline(read(path, 1)) == [("user", "two")]
    assert "out of range" in refusal(path, 3) and "out of range" in refusal(path, -1)


def test_a_single_conversation_has_only_index_zero():
    assert read(save_lines(HELLO), 0).messages == HELLO
    assert "out of range" in refusal(save_lines(HELLO), 1)


def test_a_request_stays_in_its_wire_format_and_goes_back_into_its_body():
    messages = [
        *HELLO,
        {"role": "assistant", "content": [tool_use("a", id_number=10**30)]},
        {"role": "user", "content": [tool_result("a", "ok")]},
    ]
    request = read_request(save_document({"system": "Be brief.", "messages": messages}))
    assert request.messages == messages
    assert request.with_messages(HELLO) == {"system": "Be brief.", "messages": HELLO}
    assert read_request(save_lines(messages)).with_messages(HELLO) == HELLO


def test_a_session_as_a_request_is_its_chat_messages():
    request = read_request(save_lines([claude_user("Hello")]))
    assert (request.messages, request.body) == (HELLO, None)
