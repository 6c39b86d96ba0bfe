import copy
import json
import os
import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import BudgetExhausted, ContextLabError, Store, classify, compact, count_tokens
from contextlab.context.messages import parts_of, text_of
from contextlab.context.store import POINTER
from contextlab.context.text import sentences
from contextlab.context.validity import request_faults
from tests.context.conversations import agent, conversations, shell, source_file, user, work


def best_view(messages, budget, store=None):
    try:
        return compact(messages, budget, store=store), False
    except BudgetExhausted as exhausted:
        return exhausted.partial, True


@settings(max_examples=150)
@given(conversations(), st.floats(0.01, 1.1), st.booleans())
def test_a_view_is_valid_within_budget_and_final(messages, share, stored):
    before, store = copy.deepcopy(messages), Store() if stored else None
    budget = max(int(count_tokens(messages) * share), 1)
    view, exhausted = best_view(messages, budget, store)
    assert messages == before
    assert view.tokens == count_tokens(view.messages) <= budget
    assert request_faults(view.messages) == []
    assert compact(view.messages, budget, store=store).messages == view.messages
    assert stored or not POINTER.search(json.dumps(view.messages))
    shown = text_of(view.messages)
    for entry in view.ledger:
        assert entry.action != "kept" or entry.text.strip() in shown or share >= 1
        if entry.retention_class == "pin" and entry.action != "kept" and not exhausted:
            assert "no room for this pin" in entry.reason
            assert entry.text in view.protected


@given(conversations(), st.floats(0.05, 0.9))
def test_with_a_store_all_that_leaves_can_be_recalled(messages, share):
    store = Store()
    view, _ = best_view(messages, int(count_tokens(messages) * share) + 1, store)
    for entry in view.ledger:
        if entry.action != "kept" and entry.text and "thinking" not in entry.reason:
            assert entry.text in store.recall(entry.pointer)
    assert all(pointer in store for pointer in POINTER.findall(text_of(view.messages)))


@given(conversations(), st.floats(0.05, 0.9))
def test_users_and_systems_are_given_no_new_words(messages, share):
    view, _ = best_view(messages, int(count_tokens(messages) * share) + 1)
    for role in ("user", "system"):
        said = "".join(part.text for part in parts_of(messages) if part.role == role).replace("\x1b[31m", "")
        for part in parts_of(view.messages):
            for piece in sentences(part.text.replace("\x1b[31m", "")) if part.role == role else ():
                assert piece.strip("… \r\n") in said or piece.lstrip("… ").startswith("[")


@given(conversations())
def test_items_join_to_their_parts(messages):
    assert "".join(item.text for item in classify(messages)) == "".join(p.text for p in parts_of(messages))


def test_the_view_does_not_depend_on_the_process():
    talk = [
        agent(f"Shard {n} of batch {n % 7} is {word}.")
        for n, word in enumerate(["warm", "cold", "idle"] * 40)
    ]
    messages = json.dumps([user("Go."), *talk, *shell("pytest", "FAILED a.py::b\n" + source_file(0))])
    code = "import contextlab, json, sys; print(contextlab.compact(json.load(sys.stdin), 400).messages)"
    views = {
        subprocess.check_output(
            [sys.executable, "-c", code], input=messages.encode(), env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(views) == 1


def test_input_that_fits_comes_back_with_a_ledger():
    messages = [user("Never push to main."), agent("Understood.")]
    view = compact(messages, 100)
    assert view.messages == messages
    assert [(entry.retention_class, entry.action) for entry in view.ledger] == [
        ("pin", "kept"),
        ("compressible", "kept"),
    ]


def test_too_many_rules_raise_with_the_best_partial_view():
    rules = [user(f"Never edit the files under vendor/lib{n}/.") for n in range(60)]
    with pytest.raises(BudgetExhausted, match="budget of 200") as raised:
        compact([*rules, *work(2)], 200)
    partial = pickle.loads(pickle.dumps(raised.value)).partial
    assert 180 < partial.tokens <= 200
    assert text_of(partial.messages).count("Never edit") >= 10


@pytest.mark.parametrize("budget", [0, -5, "10%", 2.5, None])
def test_a_budget_is_a_positive_whole_number(budget):
    with pytest.raises(ContextLabError, match="budget"):
        compact([user("Go.")], budget)
