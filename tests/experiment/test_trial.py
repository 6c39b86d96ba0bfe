from pathlib import Path

import pytest

from contextlab import count_tokens
from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.compactor.protocol import BudgetExhausted, Resources, View
from contextlab.context.tokens import token_counter
from contextlab.context.validity import request_faults
from contextlab.experiment.conditions import DEFAULT_CONDITIONS
from contextlab.experiment.plan import make_plan
from contextlab.experiment.rounds import reductions
from tests.experiment.runs import SMALL, assert_same, folder_of, lines_of, small_run


@pytest.fixture(scope="module")
def bundle():
    return build_bundle(load_recipe("small"), 0, 3, "development")


@pytest.mark.parametrize("memory", ["carry", "rebuild"])
@pytest.mark.parametrize("name", [name for name in DEFAULT_CONDITIONS if name != "raw"])
def test_every_view_but_raws_is_valid_and_within_budget(bundle, name, memory):
    plan = make_plan(name, **SMALL, memory=memory)
    resources = Resources(counter=token_counter())
    views = [
        one.view for one in reductions(plan.conditions[name], bundle, 700, resources, plan.manifest.setup)
    ]
    assert len(views) == 3
    for view in views:
        assert count_tokens(view.messages) == view.tokens <= 700
        assert request_faults(view.messages) == []


def test_a_share_is_of_the_whole_transcript_in_every_round(bundle):
    events = small_run("raw", budgets=["25%", 900]).events
    whole = count_tokens(bundle.messages)
    assert list(events.budget_tokens) == [whole // 4] * 3 + [900] * 3
    assert list(events.budget) == ["25%"] * 3 + ["900"] * 3
    assert events.tokens_after.iloc[-1] == whole


def test_carry_reduces_the_last_view_and_rebuild_the_record(bundle):
    sizes = [count_tokens(messages) for messages in bundle.rounds]
    carried = small_run("truncation").events
    rebuilt = small_run("truncation", memory="Rebuild").events
    assert carried.tokens_before[2] == carried.tokens_after[1] + sizes[2]
    assert rebuilt.tokens_before[2] == sum(sizes)
    assert (list(carried.generation), list(rebuilt.generation)) == ([1, 2, 3], [1, 1, 1])


def test_the_tokenizer_counts_the_budget(bundle):
    events = small_run("raw", tokenizer="cl100k_base").events
    assert events.budget_tokens[0] == count_tokens(bundle.messages, "cl100k_base") // 4


def test_the_same_seed_gives_the_same_bytes_in_any_process():
    here = small_run(DEFAULT_CONDITIONS, seeds=2)
    there = small_run(DEFAULT_CONDITIONS, seeds=2, workers=2)
    assert folder_of(here) != folder_of(there)
    assert sorted(lines_of(folder_of(here))) == sorted(lines_of(folder_of(there)))
    assert_same(here, there)


def test_the_frames_join_each_row_to_its_item(bundle):
    results = small_run("oracle")
    planted = {item.id: (item.category, item.round) for item in bundle.key.items}
    for row in results.survival.itertuples():
        assert (row.category, row.planted) == planted[row.item]
    asked = {(row.task, row.item, row.round, row.outcome) for row in results.tasks.itertuples()}
    assert asked == {(task.id, task.item, task.due, "success") for task in bundle.key.tasks}


def test_an_exhausted_budget_is_a_status_and_its_partial_view_is_scored():
    def gives_up(messages, budget):
        raise BudgetExhausted("too much must stay", View([{"role": "user", "content": "Go on."}], 7))

    results = small_run([gives_up], budgets=80)
    assert "budget_exhausted" in set(results.events.status)
    assert set(results.survival["round"]) == {1, 2, 3}
    assert results.events.tokens_after.max() <= 80
    assert "error" not in set(results.tasks.outcome)


def test_known_classes_are_handed_over_and_classes_are_recorded():
    classes = small_run(["typed-known-classes", "truncation"], budgets="15%").classes
    assert set(classes.condition) == {"typed-known-classes"}
    assert list(classes.predicted_class) == list(classes.retention_class)


def test_a_trigger_compacts_within_rounds_and_records_each_event():
    Path("early.yaml").write_text("policy: truncation\ntrigger: {share: 0.8, low_water: 0.4}")
    results = small_run("early.yaml", budgets=1500)
    compactions = results.compactions.query("status == 'compacted'")
    assert len(compactions) > len(results.events) == 3
    assert set(compactions.trigger) == {"share"}
    assert compactions.tokens_before.min() > 1200
    assert compactions.tokens_after.max() <= 600
    assert list(compactions.generation) == list(range(1, len(compactions) + 1))
    assert compactions.lost.sum() > 0
    assert results.events.tokens_after.max() <= 1200
