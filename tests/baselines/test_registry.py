import copy
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from contextlab import BudgetExhausted, ContextLabError, Store, count_tokens
from contextlab.baselines.baseline import SYSTEM_GAP
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import POLICIES, make_policy
from contextlab.context.messages import Kind, parts_of, text_of, unseen_from
from contextlab.context.store import POINTER
from contextlab.context.validity import request_faults
from tests.baselines.conversations import assistant, conversations, tool_turn, user
from tests.context.views import view_faults
from tests.context.wire import requests, system

OWN = [name for name, home in POLICIES.items() if name not in ("raw", "empty") and "packages" not in home]
BASELINES = [name for name in OWN if name not in ("typed", "forecast-only")]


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


def check_view(name, messages, share):
    """The view is valid in the messages' format, and has all that is unseen if there is room for it."""
    original, budget = copy.deepcopy(messages), int(count_tokens(messages) * share) + 1
    fixed = [messages[at] for at in {part.message for part in parts_of(messages) if part.fixed}]
    try:
        view = make_policy(name, Resources())(messages, budget)
    except BudgetExhausted:
        assert fixed, name
        return
    assert view.tokens == count_tokens(view.messages) <= budget, name
    assert view_faults(view.messages, messages) == [], name
    assert messages == original, name
    unseen = messages[unseen_from(messages) :]
    if not fixed and count_tokens(messages[:1] + unseen) + 150 <= budget:
        assert all(message in view.messages for message in unseen), name


@settings(max_examples=60)
@given(requests(), st.floats(0.01, 0.99))
@example([user("Old words. " * 400), assistant("Yes."), user("What next?")], 0.5)  # room for the unseen turn
def test_every_baseline_gives_a_valid_view_in_every_format(messages, share):
    for name in BASELINES:
        check_view(name, messages, share)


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
@pytest.mark.parametrize("command", ["cat big.log", varied(3, 200)], ids=["short call", "long call"])
def test_a_result_that_fits_is_seen_whole_even_with_a_turn_after_it(name, command):
    newest = [*tool_turn("b", varied(2, 100), command=command), user("Also, be brief.")]
    messages = [user("Go."), *tool_turn("a", varied(1, 100)), *newest]
    view = make_policy(name, Resources())(messages, count_tokens(newest[1:]) + 100)
    assert view.messages[-2:] == newest[1:]


@pytest.mark.parametrize("name", BASELINES)
def test_the_system_prompt_is_whole_if_it_fits_and_else_says_that_it_was_cut(name):
    messages = [system(varied(1, 100)), user(varied(2, 50)), assistant("Done."), user("Go on.")]
    policy, prompt = make_policy(name, Resources()), count_tokens(messages[:1])
    assert policy(messages, prompt + 40).messages[0] == messages[0]
    for budget in (40, prompt // 2):
        assert SYSTEM_GAP.strip() in policy(messages, budget).messages[0]["content"]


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
