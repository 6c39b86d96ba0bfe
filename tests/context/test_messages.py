import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab import ContextLabError, count_tokens
from contextlab.context.editing import rewrite
from contextlab.context.messages import Kind, exchanges, parts_of
from contextlab.context.search import look_up
from contextlab.context.text import sentences
from contextlab.context.tokens import token_counter
from contextlab.context.validity import request_faults
from tests.context.conversations import agent, conversations, shell, user


def test_a_message_costs_its_text_and_four_tokens():
    assert count_tokens("hello world") == 2
    assert count_tokens([user("hello world"), agent("hello")]) == 2 + 4 + 1 + 4


def test_counts_are_those_of_the_tokenizers_public_encoder():
    import bpe_openai

    text = "def total(rows):\n    return sum(rows)  # 合計 🙂"
    for name in ("o200k_base", "cl100k_base"):
        assert count_tokens(text, name) == len(bpe_openai.get_encoding(name).encode(text))


def test_huge_strings_and_broken_surrogates_are_counted():
    assert count_tokens(" word" * 500_000) == 500_000
    assert count_tokens("\ud83d") == 1


@given(st.text(), st.integers(0, 20))
def test_a_cut_is_an_end_of_the_text_within_the_budget(text, budget):
    counter = token_counter()
    head, tail = counter.head(text, budget), counter.tail(text, budget)
    assert text.startswith(head)
    assert text.endswith(tail)
    assert max(counter.text(head), counter.text(tail)) <= budget


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ("hello", "expected a list"),
        (["hello"], "message 0 .* not a dict"),
        ([user("a"), {"content": "b"}], "message 1 .* lacks 'role'"),
        ([{"role": "robot", "content": "b"}], "its role is 'robot'"),
        ([user(7)], "content is a int"),
        ([agent([{"type": "tool_use", "id": ["a"], "name": "b"}])], "not text"),
    ],
)
def test_what_is_no_message_is_refused_with_the_cause(messages, cause):
    with pytest.raises(ContextLabError, match=cause):
        parts_of(messages)


def test_faults_that_a_provider_would_refuse():
    call, result = shell("ls", "a.py")
    assert request_faults([user("Go."), call, result, user("And?"), call]) == []
    assert request_faults([user("Go."), result]) == ["message 1 answers 'call', which is not an open call"]
    assert request_faults([call, user("Go.")]) == ["call 'call' has no result before message 1"]
    assert request_faults([user("")]) == ["message 0 has empty content"]


@given(conversations(), st.data())
def test_any_edit_leaves_a_valid_request_and_the_input_alone(messages, data):
    before, parts = copy.deepcopy(messages), parts_of(messages)
    edits = {
        at: data.draw(st.sampled_from([None, "{}" if part.kind is Kind.CALL else "short"]))
        for at, part in enumerate(parts)
        if data.draw(st.booleans())
    }
    assert request_faults(rewrite(messages, parts, edits)) == []
    assert messages == before


@given(conversations())
def test_each_exchange_is_valid_alone(messages):
    assert not any(request_faults([*group, user("Next.")]) for group in exchanges(messages))


def test_a_server_tool_leaves_with_its_result_and_citations():
    blocks = [
        {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {}},
        {"type": "web_search_tool_result", "tool_use_id": "s1", "content": []},
        {"type": "text", "text": "Found.", "citations": [{"encrypted_index": "x"}]},
    ]
    assert rewrite([agent(blocks)], parts_of([agent(blocks)]), {1: None}) == [
        agent([{"type": "text", "text": "Found."}])
    ]


@given(st.text(alphabet="a1. \n?。"))
def test_sentences_join_to_the_text(text):
    assert "".join(sentences(text)) == text


def test_sentences_end_where_a_reader_would_end_them():
    assert sentences("1. Use e.g. v1.2 here. 次。Done") == ["1. Use e.g. v1.2 here. ", "次。", "Done"]
    assert sentences("9. Build.\n10. Ship.") == ["9. Build.\n", "10. Ship."]


def test_look_up_by_lines_and_by_search():
    text = "one\ntwo\nthree\nfour\nport = 80\nsix"
    assert look_up(text, lines="2-3") == "two\nthree"
    assert look_up(text, search="PORT") == "four\nport = 80\nsix"
    with pytest.raises(ContextLabError, match="10-40"):
        look_up(text, lines="two")
