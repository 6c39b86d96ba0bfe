import pytest

from contextlab.reports.comparison import comparison
from tests.reports.made_up import always, keeps, made_up, notes, row, rows

READER = {"reader": "openai/small"}


def verdict(name, conditions, **setup):
    return row(comparison(made_up(conditions, **setup)), "verdicts", prediction=name)


def test_a_world_as_the_chapter_predicts_supports_all_four():
    conditions = {"typed": keeps(4), "uniform-summary": keeps(4, rules=1), "truncation": keeps(2)}
    found = rows(comparison(made_up(conditions)), "verdicts")
    assert [(one["verdict"], one["value"]) for one in found] == [
        ("supported", 0.75), ("supported", 0), ("supported", 1), ("supported", 0.375),
    ]  # fmt: skip


def test_a_world_against_the_chapter_refutes_all_four():
    conditions = {"typed": keeps(1), "uniform-summary": keeps(4), "truncation": keeps(2, rules=4)}
    found = rows(comparison(made_up(conditions)), "verdicts")
    assert [one["verdict"] for one in found] == ["refuted"] * 4
    assert "least clear class, pin" in found[2]["evidence"]


def test_a_reworded_rule_is_lost_for_the_prediction_on_exact_rules():
    assert verdict("loses_rules", {"uniform-summary": always(verbatim=False)})["value"] == 1


def test_a_lead_that_changes_sign_with_the_seed_is_inconclusive():
    def erratic(trial, category, at):
        return {"survived": trial.seed % 2 == 0}

    found = verdict("beats_summary", {"typed": erratic, "uniform-summary": keeps(2)})
    assert (found["verdict"], found["value"]) == ("inconclusive", 0.1)


def test_four_seeds_decide_nothing_however_large_the_gap():
    found = verdict("beats_summary", {"typed": keeps(4), "uniform-summary": keeps(0)}, seeds=4)
    assert (found["verdict"], found["value"], found["low"]) == ("inconclusive", 1, None)
    assert "takes 5 seeds that test it, not 4" in found["evidence"]


def test_a_missing_condition_is_named():
    found = verdict("loses_by_position", {"typed": keeps(4)})
    assert (found["verdict"], found["evidence"]) == (
        "inconclusive",
        "Not tested: there is no run of truncation.",
    )


def test_a_rival_that_broke_down_hands_typed_no_verdict():
    broken = always(status="raised", outcome="error", cause="raised")
    found = verdict("beats_summary", {"typed": keeps(4), "uniform-summary": broken})
    assert found["verdict"] == "inconclusive"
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
    found = verdict("beats_summary", {"typed": keeps(4), "uniform-summary": keeps(0), **bounds}, seats=READER)
    assert found["verdict"] == expected
    assert reason in found["evidence"]


def test_each_bundle_is_judged_alone_and_a_refutation_is_placed():
    def uneven(trial, category, at):
        return {"survived": (trial.bundle, trial.budget) != ("hard", "5%")}

    conditions = {"typed": uneven, "uniform-summary": keeps(2)}
    tables = comparison(made_up(conditions, bundles=["easy", "hard"], budgets=["5%", "10%"]))
    counts = rows(tables, "verdict_counts", claim="Typed retention beats uniform summary on tasks")
    assert {one["verdict"]: one["count"] for one in counts} == {
        "supported": 3,
        "inconclusive": 0,
        "refuted": 1,
    }
    assert 'on tasks" is refuted on hard at 5%.' in notes(tables)
