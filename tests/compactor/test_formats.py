"""Every view is a request that its provider accepts, in each wire format."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import BudgetExhausted, Compactor, Store, Trigger, compact, count_tokens
from contextlab.context.messages import unseen_from
from tests.context.views import view_faults
from tests.context.wire import requests


@pytest.mark.parametrize("policy", ["typed", "forecast-only", "truncation"])
@settings(max_examples=80)
@given(requests(), st.floats(0.01, 0.99), st.booleans())
def test_a_view_is_valid_and_has_all_that_is_unseen_where_that_fits(policy, messages, share, stored):
    original, budget = copy.deepcopy(messages), int(count_tokens(messages) * share) + 1
    try:
        view = compact(messages, budget, policy, Store() if stored else None)
    except BudgetExhausted as exhausted:
        assert exhausted.partial.tokens <= budget
        return
    assert view.tokens == count_tokens(view.messages) <= budget
    assert view_faults(view.messages, messages) == []
    assert messages == original
    unseen = messages[unseen_from(messages) :]
    if count_tokens(messages[:1] + unseen) + 300 <= budget // 2:
        assert all(message in view.messages for message in unseen)


def test_a_tool_turn_that_loses_its_thinking_is_ended():
    thinking = {"type": "thinking", "thinking": "Read it.", "signature": "c2ln"}
    call = {"type": "tool_use", "id": "c", "name": "read", "input": {}}
    messages = [
        {"role": "user", "content": "Go."},
        {"role": "assistant", "content": [thinking, call]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": "row\n" * 900}]},
    ]

    assert compact(messages, 5000).messages == messages
    assert compact(messages, 500).messages[-1] == {"role": "user", "content": "[Continue.]"}


@settings(max_examples=40)
@given(requests(), st.floats(0.3, 0.9))
def test_every_view_of_a_loop_is_valid(messages, share):
    window = int(count_tokens(messages) * share) + 500
    context = Compactor(window, store=Store(), trigger=Trigger(stop=False))
    for view, _ in context.replay(messages):
        assert view.tokens == count_tokens(view.messages) <= window
        if not context.events or context.events[-1].status != "exhausted":
            assert view_faults(view.messages, context.record) == []
