"""The bounds and controls, on every bundle that ships."""

import pytest

from contextlab.context.messages import text_of
from contextlab.context.store import Store
from contextlab.context.tokens import count_tokens, token_counter
from contextlab.experiment.oracle import oracle_view
from contextlab.scoring.survival import score_survival
from tests.bundles.trials import SHIPPED, SPLITS, bundle_of, only, oracle, outcomes, raw, results, said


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
    for result in results(bundle, without_evidence):
        [task] = [task for task in bundle.key.tasks if task.id == result.task]
        assert result.outcome == ("guessed" if result.answer == task.answer else "destroyed")
        assert result.outcome == "destroyed" or task.question.choices


def test_all_can_be_recalled_through_one_pointer_and_none_of_it_counts_as_survival():
    bundle, store = bundle_of("small"), Store()

    def archived(bundle, round):
        return said(store.put(text_of(raw(bundle, round))))

    assert outcomes(bundle, archived, store) == {"success"}
    rows = score_survival(bundle, 5, archived(bundle, 5), store)
    assert all(row.referenced and row.survived == row.category.is_exclusion for row in rows)


def test_the_oracle_holds_only_evidence_already_seen_for_tasks_not_yet_past():
    bundle = only("state", rounds=4, round=2, due=3)
    views = [text_of(oracle_view(bundle, round, 100, token_counter()).messages) for round in (1, 2, 3, 4)]
    evidence = bundle.key.items[0].evidence[0]
    assert views == ["", evidence, evidence, ""]


def test_the_oracle_keeps_to_a_budget_that_is_too_small_for_it():
    view = oracle_view(bundle_of("default"), 3, 100, token_counter())
    assert 50 < view.tokens == count_tokens(view.messages) <= 100
