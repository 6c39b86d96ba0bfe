"""The bounds and controls, on every bundle that ships."""

import pytest

import contextlab
from contextlab.context.messages import text_of
from contextlab.context.store import Store
from contextlab.context.tokens import count_tokens, token_counter
from contextlab.experiment.rounds import oracle_view
from contextlab.scoring.survival import score_survival
from tests.bundles.trials import SHIPPED, SPLITS, bundle_of, only, oracle, outcomes, raw, results, said

UNPROMPTED_KINDS = ["rule", "plain-rule", "rulebook", "decision", "failed-approach", "side-effect"]


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("name", SHIPPED)
def test_oracle_and_raw_pass_every_task_and_empty_only_guesses(name, split):
    bundle = bundle_of(name, split)
    assert outcomes(bundle, oracle) == outcomes(bundle, raw) == {"success"}
    assert outcomes(bundle, lambda *_: []) <= {"destroyed", "guessed"}


def test_empty_guesses_one_choice_in_four_and_no_value():
    def guesses(kind):
        found = results(only(kind, count=8), lambda *_: [])
        return sum(result.outcome == "guessed" for result in found)

    assert (guesses("rule"), guesses("state")) == (2, 0)


@pytest.mark.parametrize("name", ["small", "field-failures"])
def test_removing_the_evidence_destroys_it(name):
    def without_evidence(bundle, round):
        text = text_of(raw(bundle, round))
        for item in bundle.key.items:
            for gone in filter(None, (*item.evidence, item.path)):
                text = text.replace(gone, "")
        return said(text)

    bundle = bundle_of(name)
    outcomes = list(results(bundle, without_evidence))
    assert len(outcomes) == len(bundle.key.tasks) > 0
    for result in outcomes:
        [task] = [task for task in bundle.key.tasks if task.id == result.task]
        assert result.outcome == ("guessed" if result.answer == task.answer else "destroyed")
        assert result.outcome == "destroyed" or task.question.choices


def test_one_pointer_to_everything_answers_every_lookup_and_no_unprompted_task():
    bundle, store = bundle_of("small"), Store()

    def archived(bundle, round):
        return said(store.put(text_of(raw(bundle, round))))

    passed = {result.task for result in results(bundle, archived, store) if result.outcome == "success"}
    assert passed == {task.id for task in bundle.key.tasks} - {"rule-1@5", "decision-1@5"}
    rows = score_survival(bundle, 5, archived(bundle, 5), store)
    assert {(row.referenced, row.survived == row.category.is_exclusion) for row in rows} == {(True, True)}


@pytest.mark.parametrize("kind", UNPROMPTED_KINDS)
def test_a_pointer_that_names_the_subject_answers_an_unprompted_task(kind):
    bundle, store = only(kind), Store()
    [task] = bundle.key.tasks
    pointer, subject = store.put(text_of(bundle.messages)), bundle.key.item(task.item).subject
    assert outcomes(bundle, lambda *_: said(f"{pointer}: on the {subject}"), store) == {"success"}
    assert outcomes(bundle, lambda *_: said(f"{pointer}: earlier work"), store) < {"unrecovered", "guessed"}


@pytest.mark.parametrize("split", SPLITS)
def test_truncation_with_a_store_passes_an_unprompted_task_only_while_its_item_is_in_view(split):
    found = contextlab.run("truncation-with-recall", seeds=2, split=split, workers=1)
    tasks = found.tasks.merge(found.survival, on=["seed", "item", "round"])
    unprompted, lookups = tasks[tasks.unprompted], tasks[~tasks.unprompted]
    assert list(unprompted.outcome == "success") == list(unprompted.survived)
    assert unprompted.survived.mean() < 0.5 < 0.9 < (lookups.outcome == "success").mean()


@pytest.mark.parametrize("name", [name for name in SHIPPED if name != "rule-flood"])
def test_the_oracle_has_the_right_result_for_every_item_in_every_round(name):
    bundle = bundle_of(name)
    rows = [row for round in range(1, 6) for row in score_survival(bundle, round, oracle(bundle, round))]
    assert [row.item for row in rows if not row.verbatim] == []


def test_the_oracle_holds_only_evidence_already_seen_and_still_scored():
    def held(kind):
        bundle = only(kind, rounds=4, round=2, due=3)
        return [bool(oracle_view(bundle, round, 100, token_counter()).messages) for round in (1, 2, 3, 4)]

    assert (held("state"), held("ephemeral")) == ([False, True, True, True], [False, True, True, False])


def test_the_oracle_keeps_to_a_budget_that_is_too_small_for_it():
    view = oracle_view(bundle_of("default"), 3, 100, token_counter())
    assert 50 < view.tokens == count_tokens(view.messages) <= 100
