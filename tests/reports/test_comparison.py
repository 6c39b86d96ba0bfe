import csv
import io
import json

import pytest

from contextlab.experiment.conditions import DEFAULT_CONDITIONS
from contextlab.reports.comparison import comparison
from contextlab.reports.wording import percent
from tests.reports.made_up import always, keeps, made_up, notes, row, rows

MODEL = {"summariser": "openai/small", "reader": "openai/small"}


def test_survival_is_taken_when_due_with_verbatim_beside_meaning(cli):
    def rewords(trial, category, at):
        return {"survived": at < 3, "verbatim": at < 1}

    found = row(comparison(made_up({"mine": rewords})), "survival", category="rules")
    assert (found["verbatim"], found["survived"], found["seeds"]) == (0.25, 0.75, 5)
    assert "mine 25/75 25/75" in " ".join(cli("compare", "--full")[1].split())


def test_each_outcome_has_its_share_and_a_guess_is_no_success():
    def mixed(trial, category, at):
        outcomes = [
            "success",
            "success",
            "destroyed",
            "destroyed",
            "destroyed",
            "unused",
            "unrecovered",
            "guessed",
        ]
        return {"outcome": outcomes[at + 4 * (category == "rules")], "fetched_tokens": 100 * at}

    tables = comparison(made_up({"mine": mixed}))
    expected = {"success": 0.25, "destroyed": 0.375, "unused": 0.125, "unrecovered": 0.125, "guessed": 0.125}
    assert rows(tables, "tasks", errors=0, **expected)
    assert rows(tables, "tokens", budget_tokens=1000, view_tokens=990, fetched_tokens=150)


def test_a_providers_error_is_counted_by_cause_and_is_in_no_rate():
    def refused(trial, category, at):
        return {"outcome": "error", "cause": "refusal"} if at < 2 else {"survived": at == 2}

    tables = comparison(made_up({"mine": refused}))
    assert rows(tables, "tasks", success=0.5, destroyed=0.5, errors=20)
    assert rows(tables, "faults", cause="refusal", count=20, of=40, unit="tasks")


def test_a_policy_gains_nothing_by_breaking_on_hard_seeds():
    def brittle(trial, category, at):
        broken = {"status": "raised", "detail": "KeyError: 'role'", "outcome": "error", "cause": "raised"}
        return broken if trial.seed < 2 else {}

    tables = comparison(made_up({"mine": brittle}))
    assert row(tables, "tasks")["success"] == 0.6
    assert rows(tables, "faults", cause="raised", count=2, unit="rounds", example="KeyError: 'role'")


def test_a_run_in_which_nothing_was_scored_still_reports(cli):
    made_up({"mine": always(status="model_error", outcome="error", cause="refusal")})
    for command in ("compare", "plot", "report"):
        assert cli(command)[0] == 0


def test_an_unfinished_run_says_so_and_pairs_only_shared_seeds():
    def easy_at_first(trial, category, at):
        return {"survived": trial.seed < 5}

    conditions = {"typed": easy_at_first, "masking": easy_at_first}
    tables = comparison(made_up(conditions, seeds=8, skip=lambda t: t.condition == "typed" and t.seed >= 5))
    assert "Unfinished run: 3 trials to go" in notes(tables)
    assert rows(tables, "best_rival", lead=0, typed=0, best_rival=0, seeds=5)


def test_the_best_rival_is_no_bound_and_no_variant_of_typed():
    conditions = {
        "oracle": keeps(4),
        "typed-no-recall": keeps(4),
        "typed": keeps(3),
        "masking": keeps(2),
        "random": keeps(1),
    }
    found = row(comparison(made_up(conditions)), "best_rival", condition="typed")
    assert [found[key] for key in ("rival", "typed", "best_rival", "ratio")] == ["masking", 0.25, 0.5, 0.5]


def test_every_bundle_and_category_where_typed_loses_is_listed():
    def typed(trial, category, at):
        return {"survived": (trial.bundle, trial.budget, category) != ("hard", "5%", "rules")}

    results = made_up(
        {"typed": typed, "masking": keeps(3, narrative=2)}, bundles=["easy", "hard"], budgets=["10%", "5%"]
    )
    tables = comparison(results)
    pooled = next(table for table in tables if table.key == "losses")
    assert [(one["measure"], one["budget"], one["lead"]) for one in pooled.rows] == [
        ("tasks on hard", "5%", -0.125), ("tasks on rules", "5%", -0.25), ("survival of rules", "5%", -0.25),
    ]  # fmt: skip
    assert [(one["condition"], one["budget"], one["failed"]) for one in rows(tables, "leaderboard")] == [
        ("typed", "5%", 0.25), ("masking", "5%", 0.375), ("typed", "10%", 0), ("masking", "10%", 0.375),
    ]  # fmt: skip


def test_the_distance_to_the_oracle_is_split_by_the_ablations_that_ran():
    conditions = {
        "oracle": keeps(4),
        "typed-known-classes": keeps(4, rules=3),
        "typed": keeps(2),
        "typed-no-recall": keeps(1),
    }
    assert {one["gap"]: one["lead"] for one in rows(comparison(made_up(conditions)), "gaps")} == {
        "oracle over typed": 0.5,
        "lost to classifier error": 0.375,
        "lost to the policy's own limit": 0.125,
        "the store's worth to typed": 0.25,
    }


def test_the_answer_comes_first_and_keeps_policies_with_a_store_apart_from_those_without():
    conditions = {
        "oracle": keeps(4),
        "typed": keeps(4),
        "layer-cake": keeps(3),
        "typed-no-recall": keeps(1),
        "masking": keeps(3, rules=1),
    }
    results = made_up(conditions)
    assert comparison(results, full=False)[0].notes == [
        "With a store, typed fails 0% of tasks and the next best, layer-cake, 25%: a lead of +25 points.",
        "Without a store, masking fails 50% of tasks and the next best, typed-no-recall, 75%: "
        "a lead of +25 points.",
        "A rival is ahead of typed or typed-no-recall on tasks overall, tasks on narrative "
        "and survival of narrative.",
    ]
    duels = rows(comparison(results), "best_rival")
    assert [(one["condition"], one["rival"], one["ratio"]) for one in duels] == [
        ("typed", "layer-cake", 0), ("typed-no-recall", "masking", 1.5),
    ]  # fmt: skip


def test_a_lead_on_few_seeds_or_over_a_rival_with_no_store_is_not_claimed():
    said = notes(comparison(made_up({"typed": keeps(4), "masking": keeps(2), "mine": keeps(1)}, seeds=2)))
    for caveat in ("No other policy ran with one", "points, which may be chance", "may be the store's"):
        assert caveat in said


def test_the_default_conditions_fit_about_one_screen(cli):
    made_up(dict.fromkeys(DEFAULT_CONDITIONS, keeps(2)))
    assert len(cli("compare")[1].splitlines()) <= 42 < len(cli("compare", "--full")[1].splitlines())


def test_every_table_that_lists_conditions_says_which_have_a_store():
    tables = comparison(made_up({"typed": keeps(2), "masking": keeps(3)}, repeats=2))
    listing = [table for table in tables if any("masking" in line for line in table.cells()[1])]
    assert {table.key for table in listing} >= {"leaderboard", "survival", "tasks", "tokens", "losses"}
    for table in listing:
        assert any("typed*" in line for line in table.cells()[1]) and "* has a store" in table.notes[0]
        assert all(one["store"] == (one["condition"] == "typed") for one in table.rows)


def test_success_is_split_by_fetching_and_unprompted_tasks_have_a_figure_of_their_own():
    def fetches(trial, category, at):
        return {
            "survived": at < 3 if category == "rules" else True,
            "fetches": at % 2,
            "unprompted": category == "rules",
        }

    tables = comparison(made_up({"mine": fetches}))
    assert rows(tables, "tasks", success=0.875, from_view=0.5, after_fetch=0.375)
    assert rows(tables, "leaderboard", failed=0.125, from_view=0.5, after_fetch=0.375, unprompted_failed=0.25)


def test_the_oracle_is_shown_only_where_it_is_an_upper_bound():
    tables = comparison(made_up({"oracle": keeps(4, rules=1), "typed": keeps(1)}))
    assert [one["survived"] for one in rows(tables, "survival", condition="oracle")] == [None, 1]
    assert not [key for key in ("tasks", "leaderboard", "gaps") if rows(tables, key, condition="oracle")]

    def misread(trial, category, at):
        return {"outcome": "success" if at else "unused"}

    for passed, shown in ((2, True), (4, False)):
        tables = comparison(made_up({"oracle": misread, "typed": keeps(passed)}, roles=MODEL))
        assert bool(rows(tables, "tasks", condition="oracle")) is shown


def test_the_confusion_matrix_counts_true_against_predicted_classes():
    def misses_a_rule(trial, category, at):
        return {"predicted_class": "discardable"} if (category, at) == ("rules", 0) else {}

    found = rows(comparison(made_up({"typed": misses_a_rule})), "confusion", true_class="pin")
    assert {one["predicted"]: (one["count"], one["share"]) for one in found if one["count"]} == {
        "pin": (15, 0.75),
        "discardable": (5, 0.25),
    }


def test_spread_is_between_repeats_and_not_between_seeds():
    def varies(trial, category, at):
        survived = at <= trial.repeat if category == "rules" else at < trial.seed
        return {"survived": survived, "length": 10 * trial.repeat, "tokens_after": 900 + 20 * trial.repeat}

    tables = comparison(made_up({"mine": varies}, repeats=3, roles=MODEL))
    assert rows(tables, "spread", category="rules", survival_sd=0.25, length_sd=10)
    assert rows(tables, "spread", category="narrative", survival_sd=0)
    assert rows(tables, "view_spread", view_tokens_sd=20)


def test_a_model_run_shows_what_was_never_shown_and_what_was_spent():
    def summarises(trial, category, at):
        return {"survived": at == 0, "shown": at < 3, "calls": 3, "dollars": 0.01}

    tables = comparison(made_up({"uniform-summary": summarises}, roles=MODEL))
    assert rows(tables, "unseen") == [
        {"condition": "uniform-summary", "never_shown": 10, "dropped": 20, "store": False}
    ]
    assert rows(tables, "spending", condition="all", calls=15, dollars=0.05)
    assert "extractive" not in notes(tables)
    assert "offline reader" not in notes(tables)


def test_an_offline_run_states_what_it_cannot_show():
    said = notes(comparison(made_up({"uniform-summary": keeps(2)}, seeds=1)))
    for caveat in ("extractive summariser", "what can be retrieved", "docs/judge.md", "may be chance"):
        assert caveat in said


def test_twenty_conditions_at_six_budgets_fit_80_columns_with_no_name_or_figure_split(cli):
    def noisy(trial, category, at):
        return {"survived": at < trial.seed}

    names = ["typed", *(f"a-rival-with-a-name-{at:02}" for at in range(19))]
    made_up(dict.fromkeys(names, noisy), budgets=["5%", "10%", "20%", "30%", "40%", "50%"])
    _, out, _ = cli("compare")
    assert [line for line in out.splitlines() if len(line) > 80 and "contextlab explain" not in line] == []
    assert out.count(f"{names[-1]} ") == 2
    assert out.count("50 [50+0]") == 20 * 6


def test_json_and_csv_hold_every_bundle_and_budget(cli):
    made_up({"typed": keeps(3)}, bundles=["a", "b"])
    from_json = json.loads(cli("compare", "--format", "json")[1])["tasks"]
    from_csv = csv.DictReader(io.StringIO(cli("compare", "--format", "csv")[1]))
    assert [(one["bundle"], one["success"]) for one in from_json] == [("a", 0.75), ("b", 0.75)]
    assert [one["success"] for one in from_csv if one["table"] == "tasks"] == ["0.75", "0.75"]


def test_one_pair_can_be_picked_and_a_wrong_name_lists_the_right_ones(cli):
    made_up({"typed": keeps(3)}, bundles=["a", "b"])
    assert "Survival when needed" in cli("compare", "--bundle", "B", "--full")[1]
    assert cli("compare", "--budget", "10.0 %", "--condition", "conditions/Typed.yaml")[0] == 0
    assert cli("compare", "--bundle", "c") == (
        2,
        "",
        "error: these results have no bundle 'c'. They have: a, b.\n",
    )


@pytest.mark.parametrize(
    ("share", "text"),
    [(1, "100"), (0.9999, "99.9"), (0.996, "99.6"), (0.004, "0.4"), (-0.0001, "-0.1"), (0, "0")],
)
def test_nothing_is_rounded_to_all_or_to_none(share, text):
    assert percent(share) == text
