from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import text_of
from contextlab.context.validity import request_faults
from tests.bundles.trials import outcomes, raw, said


def calls(*ids):
    function = {"name": "shell", "arguments": "{}"}
    return {"role": "assistant", "tool_calls": [{"id": one, "function": function} for one in ids]}


def session(turns):
    messages = said("Be helpful.", "system")
    for turn in range(turns):
        messages += [*said(f"Step {turn}, please.", "user"), calls(f"a{turn}", f"b{turn}")]
        messages += [{"role": "tool", "tool_call_id": f"{one}{turn}", "content": "ok " * 90} for one in "ab"]
    return messages


def plant(host, seed=0, rounds=3):
    return build_bundle(load_recipe("small"), seed, rounds, "development", host)


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(1, 8), st.integers(0, 12), st.booleans())
def test_the_host_stays_whole_in_order_and_valid(seed, rounds, turns, ends_on_a_call):
    host = session(turns) + [calls("open")] * ends_on_a_call
    before = deepcopy(host)
    bundle = plant(host, seed, rounds)
    own = set(map(id, host))
    assert [message for message in bundle.messages if id(message) in own] == before
    assert all(request_faults(raw(bundle, round)) == [] for round in range(1, rounds + 1))
    assert not turns or bundle.messages[0] == before[0]


def test_the_seed_moves_the_items():
    assert len({plant(session(30), seed).key.item("narrative-1").position for seed in range(4)}) == 4


def test_host_text_that_looks_like_evidence_is_never_taken_for_it():
    lookalike = text_of(plant(session(5)).messages)
    bundle = plant(session(5) + said(lookalike, "user"))
    assert not [
        item.id for item in bundle.key.items if item.subject in lookalike or item.values[0] in lookalike
    ]
    assert outcomes(bundle, raw) == {"success"}


@pytest.mark.parametrize(
    ("host", "cause"), [([], "it has no messages"), ([calls("x"), *said("Hi.")], "call 'x' has no result")]
)
def test_a_host_that_is_no_valid_request_is_refused(host, cause):
    with pytest.raises(ContextLabError, match=cause):
        plant(host)
