from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import contextlab
from contextlab.experiment.results import COUNTS, BacktestResults
from contextlab.reports.backtest import backtest_rows, backtest_tables, recommendation
from contextlab.reports.plots import misses_against_dollars
from tests.experiment.sessions import WINDOW, write_sessions


def made_up(misses, folders=None, **columns):
    """`misses` has each session's misses, by condition and window. A session has 1,000 calls."""
    rows = [
        dict.fromkeys(COUNTS, 0)
        | {"session": f"s{at}", "folder": f"f{folders[at] if folders else at}", "status": "ok"}
        | {"condition": name, "window": window, "calls": 1000, "compactions": 1, "dollars": window / 1000}
        | {"name_misses": count, "calls_affected": count}
        | {column: values[name] for column, values in columns.items()}
        for (name, window), counts in misses.items()
        for at, count in enumerate(counts)
    ]
    conditions = {name: {"policy": name} for name, _ in misses}
    return BacktestResults(pd.DataFrame(rows), None, conditions, {}, 0, 0, Path())


def sentence(*arguments, **options):
    return recommendation(made_up(*arguments, **options))["sentence"]


def test_a_steady_lead_shows_through_sessions_that_differ_far_more():
    sizes = np.array([10, 400, 30, 900, 5, 200])
    results = made_up({("a", 1000): sizes + 3, ("b", 1000): sizes})
    assert [(row["condition"], row["misses_margin"]) for row in backtest_rows(results)] == [
        ("b", None), ("a", pytest.approx(0, abs=1e-3)),
    ]  # fmt: skip
    assert recommendation(results)["condition"] == "b"


def test_many_sessions_of_one_folder_are_one_piece_of_evidence():
    misses = {("a", 1000): [10] * 44, ("b", 1000): [20] * 40 + [9] * 4}
    assert sentence(misses).startswith("Use a")
    assert (
        sentence(misses, folders=[0] * 40 + [1, 2, 3, 4])
        == "a has the fewest misses, but the data cannot tell it from b."
    )


def test_equal_policies_are_seldom_told_apart():
    draws = np.random.default_rng(0)
    runs = ({(name, 1000): draws.poisson(50, 6) for name in "ab"} for _ in range(60))
    assert sum(sentence(misses).startswith("Use") for misses in runs) <= 7


def test_the_cheapest_window_that_is_enough_is_chosen_and_a_drawback_is_named():
    misses = {("a", 1000): [90] * 5, ("a", 2000): [40] * 5, ("a", 3000): [20] * 5}
    misses |= {("b", window): [100] * 5 for window in (1000, 2000, 3000)}
    assert sentence(misses, rules_lost={"a": 2, "b": 0}) == (
        "Use a in a window of 2k: it has 50% fewer misses than b, the next best, and no cheaper window "
        "leaves 95% of calls unaffected; it loses more rules than b."
    )


def test_raw_a_failed_policy_and_too_few_sessions_give_no_recommendation():
    misses = {("raw", 1000): [0] * 5, ("a", 1000): [1] * 5, ("b", 1000): [9] * 5}
    assert sentence(misses).startswith("Use a")
    assert "needs two policies" in sentence(misses, status={"raw": "ok", "a": "raised", "b": "ok"})
    assert "under 5 sessions" in sentence({("a", 1000): [1] * 4, ("b", 1000): [90] * 4})


def test_the_ratio_is_a_geometric_mean_over_the_folders_with_enough_misses():
    results = made_up({("a", 1000): [9, 399, 0], ("truncation", 1000): [39, 99, 19]})
    rows = {row["condition"]: row for row in backtest_tables(results, full=True)[-1].rows}
    assert rows["a"]["name_ratio"] == 1  # a quarter and four times


def test_the_plot_has_a_point_for_each_condition_and_window():
    results = made_up({("a", 1000): [9], ("a", 2000): [4], ("b", 1000): [7], ("b", 2000): [5]})
    (axes,) = misses_against_dollars(results).axes
    assert [one.lines[0].get_xydata().tolist() for one in axes.containers] == [
        [[1, 7], [2, 5]], [[1, 9], [2, 4]],
    ]  # fmt: skip


def test_compare_plot_and_report_take_a_backtest(cli):
    write_sessions(root="<b>")
    Path("<i>.yaml").write_text("policy: masking\ndescription: <script>")
    contextlab.backtest("<b>", ["truncation", "<i>.yaml"], [WINDOW, "50%"], workers=1)
    output = cli("compare", "--window", "50%", "--condition", "Truncation", "--full")[1]
    assert ("truncation 50%" in output, "2k" in output, "<i>" in output) == (True, False, False)
    assert cli("plot")[1].strip() == str(Path("plots/misses.png"))
    assert cli("plot", "--kind", "rounds")[0] == 2
    assert cli("report")[0] == 0
    page = Path("report.html").read_text()
    assert ("&lt;i&gt; 2k" in page, "<script>" in page, "<i>" in page) == (True, False, False)
