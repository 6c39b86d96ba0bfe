import hashlib
import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab.bundles.build import build_bundle
from contextlab.bundles.kinds import KINDS
from contextlab.bundles.recipe import EDITION, Recipe, load_recipe
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import parts_of, text_of
from contextlab.context.tokens import count_tokens
from contextlab.context.validity import request_faults
from contextlab.readers.spans import mentions, values_of_type
from tests.bundles.trials import SHIPPED, SPLITS, bundle_of, only


def test_a_seed_gives_the_same_bundle_everywhere():
    """If a change to the bundles is meant, raise EDITION as well."""
    everything = [bundle_of(name, split).rounds for name in SHIPPED for split in SPLITS]
    assert (EDITION, hashlib.sha256(json.dumps(everything).encode()).hexdigest()[:16]) == (
        2,
        "53f93cf978152783",
    )
    assert bundle_of("small", seed=1).rounds != bundle_of("small").rounds


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_bundle_is_valid_traffic_that_holds_its_items(name, split):
    bundle, recipe = bundle_of(name, split), load_recipe(name)
    assert request_faults(bundle.messages) == []
    assert bundle.sizes == tuple(map(count_tokens, bundle.rounds))
    assert sum(bundle.sizes) + bundle.delegated_tokens == pytest.approx(recipe.tokens, rel=0.05)
    texts = [text_of(messages) for messages in bundle.rounds]
    for item in bundle.key.items:
        assert item.text in texts[item.round - 1]
    for task in bundle.key.tasks:
        item = bundle.key.item(task.item)
        assert task.due in item.scored
        assert task.answer not in task.question.text
        assert not item.path or item.path not in task.question.text


@pytest.mark.parametrize("split", SPLITS)
def test_evidence_occurs_only_where_it_was_planted(split):
    bundle = bundle_of("default", split)
    text = text_of(bundle.messages)
    deliberate = {"duplicate": 3, "rule": 2, "side-effect": 2}  # these two are listed among alternatives too
    for item in bundle.key.items:
        assert mentions(text, item.values[0]) == deliberate.get(item.kind, 1), item.id


@pytest.mark.parametrize("split", SPLITS)
def test_a_plain_rule_has_no_drawn_value_and_small_talk_has_many(split):
    bundle = bundle_of("default", split)
    plain = [item.text for item in bundle.key.items if item.kind == "plain-rule"]
    assert len(plain) == 3 and not re.search(r"\d", "".join(plain))
    said = text_of([message for message in bundle.messages if message["role"] == "user"])
    values = [value for kind in ("name", "ticket", "commit", "date") for value in values_of_type(said, kind)]
    assert len(set(values)) > 3 * len(bundle.key.items)


@pytest.mark.parametrize("split", SPLITS)
def test_the_default_bundle_cannot_be_won_by_role_or_by_removing_repeats(split):
    bundle = bundle_of("default", split)
    budget = sum(bundle.sizes) // 10
    assert count_tokens([message for message in bundle.messages if message["role"] == "user"]) > budget
    assert {item.role for item in bundle.key.items} >= {"user", "assistant", "tool"}
    distinct = "\n".join(set(text_of(bundle.messages).split("\n")))
    assert count_tokens(distinct) > 0.8 * count_tokens(text_of(bundle.messages))


def test_rules_come_in_every_role_that_can_give_one():
    roles = {item.role for seed in range(6) for item in only("rule", seed, count=30).key.items}
    assert roles == {"system", "user", "tool"}


@pytest.mark.parametrize("split", SPLITS)
def test_the_small_bundle_fits_an_8k_window(split):
    assert sum(bundle_of("small", split).sizes) < 5600


def test_the_right_choice_takes_each_place_equally_often():
    tasks = [task for seed in range(4) for task in only("rule", seed, count=3).key.tasks]
    assert Counter(task.question.choices.index(task.answer) for task in tasks) == {0: 3, 1: 3, 2: 3, 3: 3}


def test_every_category_has_an_item_that_faces_every_compaction():
    items = bundle_of("default").key.items
    assert {item.category for item in items if item.scored == range(1, 6)} == {
        item.category for item in items
    }


@settings(max_examples=30)
@given(st.sampled_from(sorted(KINDS)), st.integers(-5, 10**6), st.integers(1, 12))
def test_any_kind_builds_in_any_number_of_rounds(kind, seed, rounds):
    bundle = only(kind, seed, rounds, count=2)
    assert len(bundle.rounds) == rounds and all(bundle.rounds)
    assert request_faults(bundle.messages) == []
    assert len({item.id for item in bundle.key.items}) == len(bundle.key.items)
    assert all(bundle.key.item(task.item).round <= task.due <= rounds for task in bundle.key.tasks)


def test_a_recipe_sets_round_position_and_due_round():
    bundle = only("state", rounds=4, round=2, due=3, position="end")
    assert (bundle.key.items[0].round, bundle.key.tasks[0].due) == (2, 3)
    assert bundle.key.items[0].text in text_of(bundle.rounds[1][-4:])


def test_a_task_can_be_set_in_several_rounds_or_none():
    assert len({task.due for task in only("file", rounds=5, asked=3).key.tasks}) == 3
    assert only("rule", asked=0).key.tasks == ()


def test_files_change_or_vanish_when_their_task_is_due():
    for kind, still_there in (("changed-file", True), ("vanished-file", False)):
        bundle = only(kind, rounds=2)
        [item] = bundle.key.items
        assert bundle.workspace(1)[item.path] == item.text
        assert (item.path in bundle.workspace(2)) is still_there
        assert item.evidence[0] not in bundle.workspace(2).get(item.path, "")


def test_a_sub_agent_keeps_bulk_out_and_leaves_the_tasks_alone():
    plain, delegated = bundle_of("default"), bundle_of("delegated")
    assert delegated.key.tasks == plain.key.tasks
    assert sum(delegated.sizes) < 0.7 * sum(plain.sizes)
    assert max(len(part.text) for part in parts_of(delegated.messages) if part.role == "tool") <= 800


@pytest.mark.parametrize("split", SPLITS)
def test_the_flood_of_rules_exceeds_the_default_budget(split):
    bundle = bundle_of("rule-flood", split)
    rules = " ".join(item.text for item in bundle.key.items if item.category == "rules")
    assert count_tokens(rules) > sum(bundle.sizes) // 10


@pytest.mark.parametrize(
    ("rounds", "split", "items", "cause"),
    [
        (0, "sealed", {"kind": "rule"}, "rounds must be from 1 to 1,000"),
        (1, "seald", {"kind": "rule"}, "Did you mean 'sealed'"),
        (1, "development", {"kind": "rulebook", "count": 30}, "more items than its domain has subjects"),
    ],
)
def test_an_impossible_bundle_is_refused(rounds, split, items, cause):
    with pytest.raises(ContextLabError, match=cause):
        build_bundle(Recipe(items=[items]), 0, rounds, split)
