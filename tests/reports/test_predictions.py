import pytest

from contextlab.reports.comparison import comparison
from tests.reports.made_up import always, keeps, made_up, notes, row, rows

TYPED = ("typed", "typed-no-recall")
READER = {"reader": "openai/small"}
SUMMARISER = {"summariser": "openai/small"}


def verdict(name, conditions, **setup):
    return row(comparison(made_up(conditions, **setup)), "verdicts", prediction=name)


def test_a_world_as_the_chapter_predicts_supports_all_four():
    conditions = {"uniform-summary": keeps(4, rules=1), "truncation": keeps(2)} | dict.fromkeys(
        TYPED, keeps(4)
    )
    found = rows(comparison(made_up(conditions, roles=SUMMARISER)), "verdicts")
    assert [(one["verdict"], one["value"]) for one in found] == [
        ("supported", 0.75), ("supported", 0), ("supported", 1), ("supported", 0.375),
    ]  # fmt: skip


def test_a_world_against_the_chapter_refutes_all_four():
    conditions = {"uniform-summary": keeps(4), "truncation": keeps(2, rules=4)} | dict.fromkeys(
        TYPED, keeps(1)
    )
    found = rows(comparison(made_up(conditions, roles=SUMMARISER)), "verdicts")
    assert [one["verdict"] for one in found] == ["refuted"] * 4
    assert "least clear class, pin" in found[2]["evidence"]


def test_a_budget_that_holds_everything_tests_nothing():
    conditions = dict.fromkeys(("uniform-summary", "typed-no-recall"), always(tokens_before=900))
    assert verdict("beats_summary", conditions)["verdict"] == "not tested"


def test_the_extractive_stand_in_gives_no_verdict_on_rewording():
    conditions = {"uniform-summary": keeps(4)} | dict.fromkeys(TYPED, keeps(1))
    found = {one["prediction"]: one["verdict"] for one in rows(comparison(made_up(conditions)), "verdicts")}
    assert (found["loses_rules"], found["matches_on_narrative"]) == ("not tested", "not tested")
    assert found["beats_summary"] == "refuted"


def test_a_store_earns_typed_retention_no_verdict_over_a_summary_without_one():
    found = verdict("beats_summary", {"typed": keeps(4), "uniform-summary": keeps(0)})
    assert (found["verdict"], found["evidence"]) == ("not tested", "There is no run of typed-no-recall.")


def test_a_reworded_rule_is_lost_for_the_prediction_on_exact_rules():
    assert verdict("loses_rules", {"uniform-summary": always(verbatim=False)})["value"] == 1


def test_a_lead_that_changes_sign_with_the_seed_is_inconclusive():
    def erratic(trial, category, at):
        return {"survived": trial.seed % 2 == 0}

    found = verdict("beats_summary", {"typed-no-recall": erratic, "uniform-summary": keeps(2)})
    assert (found["verdict"], found["value"]) == ("inconclusive", 0.1)


def test_four_seeds_decide_nothing_however_large_the_gap():
    found = verdict("beats_summary", {"typed-no-recall": keeps(4), "uniform-summary": keeps(0)}, seeds=4)
    assert (found["verdict"], found["value"], found["low"]) == ("inconclusive", 1, None)
    assert "takes 5 seeds that test it, not 4" in found["evidence"]


def test_a_missing_condition_is_named():
    found = verdict("loses_by_position", {"typed": keeps(4)})
    assert (found["verdict"], found["evidence"]) == ("not tested", "There is no run of truncation.")


def test_a_rival_that_broke_down_hands_typed_no_verdict():
    broken = always(status="raised", outcome="error", cause="raised")
    found = verdict("beats_summary", {"typed-no-recall": keeps(4), "uniform-summary": broken})
    assert found["verdict"] == "not tested"
    assert "100% of the tasks of uniform-summary ended in an error" in found["evidence"]


@pytest.mark.parametrize(
    ("bounds", "expected", "reason"),
    [
        ({"oracle": keeps(4), "empty": keeps(0)}, "supported", "+100"),
        ({"oracle": keeps(3), "empty": keeps(0)}, "inconclusive", "too weak to support a verdict"),
        (
            {"oracle": keeps(4), "empty": always(outcome="guessed")},
            "inconclusive",
            "100% right with no context",
        ),
        ({"oracle": keeps(4)}, "inconclusive", "untested"),
    ],
)
def test_a_model_reader_must_prove_itself_on_oracle_and_empty(bounds, expected, reason):
    found = verdict(
        "beats_summary", {"typed-no-recall": keeps(4), "uniform-summary": keeps(0), **bounds}, roles=READER
    )
    assert found["verdict"] == expected
    assert reason in found["evidence"]


def test_each_bundle_is_judged_alone_and_a_refutation_is_placed():
    def uneven(trial, category, at):
        return {"survived": (trial.bundle, trial.budget) != ("hard", "5%")}

    conditions = {"typed-no-recall": uneven, "uniform-summary": keeps(2)}
    tables = comparison(made_up(conditions, bundles=["easy", "hard"], budgets=["5%", "10%"]))
    counts = rows(tables, "verdict_counts", claim="Typed retention beats uniform summary on tasks")
    assert {one["verdict"]: one["count"] for one in counts} == {
        "supported": 3,
        "inconclusive": 0,
        "refuted": 1,
        "not tested": 0,
    }
    assert 'on tasks" is refuted on hard at 5%.' in notes(tables)
