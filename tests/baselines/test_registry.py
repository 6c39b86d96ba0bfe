import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import BudgetExhausted, ContextLabError, Store, count_tokens
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import POLICIES, make_policy
from contextlab.context.messages import Kind, parts_of, text_of
from contextlab.context.store import POINTER
from contextlab.context.validity import request_faults
from tests.baselines.conversations import assistant, conversations, tool_turn, user

OWN = [name for name, home in POLICIES.items() if name not in ("raw", "empty") and "packages" not in home]
BASELINES = [name for name in OWN if name != "typed"]


def best_view(policy, messages, budget):
    try:
        return policy(messages, budget)
    except BudgetExhausted as exhausted:
        return exhausted.partial


@settings(max_examples=40)
@given(conversations(), st.sampled_from([1, 12, 40, 130, 300, 900, 2500]), st.booleans())
def test_every_policy_gives_a_valid_request_within_its_budget_twice_over(messages, budget, stored):
    original = copy.deepcopy(messages)
    for name in OWN:
        store = Store() if stored else None
        policy = make_policy(name, Resources(store))
        first = best_view(policy, messages, budget)
        second = best_view(policy, first.messages + [m for m in messages if m["role"] != "system"], budget)
        for view in (first, second):
            assert view.tokens == count_tokens(view.messages) <= budget, name
            assert request_faults(view.messages) == [], name
            calls = [part for part in parts_of(view.messages) if part.kind is Kind.CALL]
            assert all(isinstance(json.loads(call.text), dict) for call in calls), name
            assert all(pointer in store for pointer in POINTER.findall(text_of(view.messages))), name
        assert messages == original, name


@settings(max_examples=10)
@given(conversations(), st.booleans())
def test_input_that_fits_comes_back_unchanged(messages, stored):
    for name in [*OWN, "raw"]:
        policy = make_policy(name, Resources(Store() if stored else None))
        assert policy(messages, count_tokens(messages)).messages == messages, name


def varied(number, sentences):
    things = ["parser", "cache", "router", "scheduler", "exporter", "indexer", "gateway"]
    return " ".join(f"The {things[n % 7]} took {number * 50 + n} ms in step {n}." for n in range(sentences))


@pytest.mark.parametrize("name", BASELINES)
def test_a_baseline_fills_its_budget_and_keeps_the_work_in_flight(name):
    messages = [{"role": "system", "content": "You are a coding agent."}]
    for n in range(0, 60, 3):
        messages += [user(varied(n, 4)), *tool_turn(f"c{n}", varied(n + 1, 30)), assistant(varied(n + 2, 4))]
    messages.append(user("Now write the report."))
    view = make_policy(name, Resources())(messages, 1500)
    assert view.tokens > 1350
    assert [view.messages[0], view.messages[-1]] == [messages[0], messages[-1]]
    assert view.messages[1]["role"] == "user"


@pytest.mark.parametrize("name", BASELINES)
def test_one_huge_message_is_cut_and_not_dropped(name):
    view = make_policy(name, Resources())([user(f"Start here. {varied(1, 400)} End here.")], 200)
    assert view.tokens <= 200
    assert view.messages[-1]["role"] == "user"
    assert view.messages[-1]["content"].endswith("End here.")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("trunction", {}, "Did you mean 'truncation'"),
        ("pinned-facts", {"tale": 0.2}, "Did you mean 'tail'"),
        ("truncation", {"tail": 0.2}, "takes no options"),
        ("pinned-facts", {"tail": 20}, "tail must be a share from 0 to 1, not '20'"),
        ("masking", {"keep": "ten"}, "keep must be a whole number"),
        ("dcp-style", {"protected_tools": "task"}, "must be a list of names"),
        ("layer-cake", {"task": "analyse"}, "Did you mean 'analysis'"),
    ],
)
def test_a_bad_name_or_option_is_refused_with_the_way_out(name, options, message):
    with pytest.raises(ContextLabError, match=message):
        make_policy(name, Resources(), **options)
