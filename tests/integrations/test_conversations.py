"""Many conversations behind one adapter."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from contextlab import ContextLabError
from contextlab.context.messages import text_of
from contextlab.context.store import POINTER
from contextlab.integrations.conversations import Codec, Conversations
from tests.baselines.conversations import chatter, tool_turn, user


def conversations(limit=8, encoded=None, **options):
    def encode(message):
        encoded is None or encoded.append(message)
        return [{key: value for key, value in message.items() if key != "saved"}]

    codec = Codec(encode, lambda left, _: left[0], dict, lambda _: None)
    return Conversations(codec, 1500, limit, {"policy": "truncation"} | options)


def history(name, turns):
    """All open alike."""
    return [user("Go."), *(m for n in range(turns) for m in tool_turn(f"c{n}", chatter(f"{name} {n}", 25)))]


def test_each_message_is_converted_once_and_goes_back_as_the_same_object():
    encoded, whole = [], history("a", 12)
    many = conversations(encoded=encoded)
    for length in range(1, len(whole) + 1, 2):
        view, _ = many.view(whole[:length], "m", 0)
        assert view[-1] is whole[length - 1]
    assert encoded == whole
    assert len(view) < len(whole)


def test_a_history_that_was_saved_and_loaded_is_the_same_conversation():
    many, loaded = conversations(), [message | {"saved": True} for message in history("a", 9)]
    _, first = many.view(history("a", 8), "m", 0)
    view, second = many.view(loaded, "m", 0)
    assert second is first
    assert view[-3] is loaded[-3]


@pytest.mark.parametrize("limit", [1, 8])
def test_threads_get_the_views_that_each_would_get_alone(limit):
    def views(many, name):
        return [many.view(history(name, turns), "m", 0)[0] for turns in range(12)]

    shared = conversations(limit)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda name: views(shared, name), "abcd"))
    assert together == [views(conversations(), name) for name in "abcd"]


def test_the_least_recent_conversations_are_freed():
    many = conversations(limit=2)
    held = [weakref.ref(many.view(history(name, 8), "m", 0)[1]) for name in "abac"]
    gc.collect()
    assert [one() is not None for one in held] == [True, False, True, True]


def test_a_conversation_cannot_recall_anothers_text():
    many, pointers = conversations(), {}
    for name in "ab":
        view, conversation = many.view(history(name, 8), "m", 0)
        conversation.key, pointers[name] = name, POINTER.search(text_of(view))[0]
    assert "The a 0 was" in many.recall("a", {"pointer": pointers["a"]})
    assert many.recall("b", {"pointer": pointers["a"]}).startswith("error")


def test_a_fork_starts_with_the_usage_of_what_it_shares():
    many = conversations()
    many.view(history("a", 1), "m", 0)[1].billed |= {1: 700, 3: 1000, 5: 1300}
    many.view(history("a", 3), "m", 0)
    assert many.view(history("a", 1) + history("b", 1)[1:], "m", 0)[1].billed == {1: 700, 3: 1000}


def test_room_is_set_aside_for_the_prompt_and_for_claudes_tokenizer():
    whole = history("a", 3)
    assert conversations().view(whole, "gpt", 0)[0] == whole
    assert conversations().view(whole, "gpt", 600)[0] != whole
    assert conversations().view(whole, "us.anthropic.Claude-x", 0)[0] != whole


@pytest.mark.parametrize("options", [{"limit": 0}, {"policy": len}, {"policy": "none"}, {"hint": "x"}])
def test_bad_arguments_are_refused_at_once(options):
    with pytest.raises(ContextLabError):
        conversations(**options)
