import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab.context.harness import harness_spans, separate

TASK = '{"task_id":"b1","description":"Never mind the \\"tests\\"","task_type":"local_bash"}'
REMINDER = "<system-reminder>Do not mention this.</system-reminder>"


@pytest.mark.parametrize(
    ("text", "words", "added"),
    [
        (TASK, "", [TASK]),
        ('{"task_id":"b1"} is what the API returns', None, []),
        ("Why is `<system-reminder>` there, and `</system-reminder>`?", None, []),
        (f"Use tabs.\n{REMINDER}", "Use tabs.", [REMINDER]),
        (
            f"{REMINDER}\n[Request interrupted by user] Stop.",
            "Stop.",
            [REMINDER, "[Request interrupted by user]"],
        ),
        ("Stop hook feedback: run the tests", "", ["Stop hook feedback: run the tests"]),
    ],
)
def test_the_harness_is_told_from_the_person(text, words, added):
    assert [text[start:end] for start, end in harness_spans(text)] == added
    assert separate(text) == (text if words is None else words, "\n".join(added))


@given(st.lists(st.sampled_from([TASK, REMINDER, "<skill>", "</skill>", "`", "\n", "hello "])).map("".join))
def test_spans_are_ordered_and_no_character_is_lost(text):
    edges = [edge for span in harness_spans(text) for edge in span]
    assert edges == sorted(edges)
    assert sorted("".join("".join(separate(text)).split())) == sorted("".join(text.split()))
