"""A compactor counts what the provider counts."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import Compactor, Trigger, count_tokens
from contextlab.compactor.usage import prompt_tokens
from tests.baselines.conversations import THINKING, assistant, tool_turn, user
from tests.compactor.test_loop import HUNDRED, hundreds, newest_hundreds

WINDOW = 20_000


@pytest.mark.parametrize(
    "usage",
    [
        900,
        {"prompt_tokens": 900, "cache_read_input_tokens": 800},
        {"input_tokens": 900, "input_tokens_details": {"cached_tokens": 800}},
        {"input_tokens": 10, "cache_read_input_tokens": 800, "cache_creation_input_tokens": 90},
        SimpleNamespace(input_tokens=900, cache_read_input_tokens=None),
    ],
)
def test_a_usage_is_read_with_its_cached_tokens(usage):
    assert prompt_tokens(usage) == 900


@settings(max_examples=50)
@given(
    st.lists(
        st.tuples(st.sampled_from([1, 3, 8, 30, 70, 250]), st.sampled_from([1.1, 1.3, 1.65])), min_size=25
    ),
    st.sampled_from([0, 2000, 8000]),
    st.sampled_from(["truncation", "truncation-size", "masking"]),
)
def test_a_dearer_provider_with_tool_definitions_never_overflows(results, tools, policy):
    rates = {f"c{at}": rate for at, (_, rate) in enumerate(results)}
    compactor, history, usage = Compactor(WINDOW, policy), [user("Go.")], None
    for at, (size, _) in enumerate(results):
        view = compactor.view(history, usage).messages
        usage = tools + int(sum(count_tokens([m]) * rates.get(m.get("tool_call_id"), 1.25) for m in view))
        assert usage <= WINDOW
        history += tool_turn(f"c{at}", HUNDRED * size)


def bills(compactor, price, turns=60, reply=assistant):
    compactor.add(user(HUNDRED))
    for _ in range(turns):
        yield (usage := price(compactor.view().tokens))
        compactor.add(reply(HUNDRED), user(HUNDRED), usage=usage)


@pytest.mark.parametrize(("rate", "tools"), [(1, 0), (1, 1000), (1.3, 1000), (1.65, 0)])
@pytest.mark.parametrize("reserved", [0, 1000])
def test_caution_leaves_most_of_the_window_in_use(rate, tools, reserved):
    compactor = Compactor(5000, newest_hundreds, trigger=Trigger(reserve_tools=min(reserved, tools)))
    assert 4000 < max(bills(compactor, lambda tokens: tools + int(rate * tokens))) <= 4600


def test_without_usage_anthropics_messages_are_taken_at_their_dearest():
    def sizes(reply, **options):
        compactor = Compactor(5000, "truncation", **options)
        history = [message for _ in range(40) for message in (user(HUNDRED), reply)]
        return [view.tokens for view, _ in compactor.replay(history)]

    thought = assistant([THINKING, {"type": "text", "text": HUNDRED}])
    assert 2500 < max(sizes(thought)) <= 4500 / 1.65
    assert 4200 < max(sizes(thought, token_rate=1)) <= 4500
    assert max(sizes(assistant(HUNDRED), token_rate=2)) <= 2250


def test_the_sum_over_a_servers_own_tool_loop_is_not_the_size_of_a_request():
    search = {"type": "web_search_call", "id": "ws", "action": {"query": "q"}}
    reasoning = {"type": "reasoning", "id": "rs", "summary": []}
    compactor = Compactor(1000, newest_hundreds)
    history = [user(HUNDRED), reasoning, search, assistant(HUNDRED), user(HUNDRED)]
    assert compactor.view(history, 5000).messages == history


@pytest.mark.parametrize("largest", [10**6, 6000], ids=["sent whole", "sent in a larger window"])
def test_usage_from_before_the_compactor_was_added_does_no_harm(largest):
    compactor = Compactor(2000, newest_hundreds)
    compactor.view(hundreds(201), [min(100 + 200 * turn, largest) for turn in range(100)])
    assert {(event.status, event.tokens_after) for event in compactor.events} == {("compacted", 1000)}
