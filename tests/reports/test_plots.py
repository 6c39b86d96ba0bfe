from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest

from contextlab.reports import plots
from contextlab.reports.style import image
from tests.reports.made_up import keeps, made_up


def curves(axes):
    return {line.get_label(): list(line.get_ydata()) for line in axes.lines}


def test_curves_show_each_kept_category_by_compactions_faced():
    figure = plots.survival_curves(made_up({"typed": keeps(4, narrative=3), "truncation": keeps(1)}))
    assert {axes.get_title(): curves(axes) for axes in figure.axes} == {
        "rules": {"typed": [1, 1], "truncation": [1, 0.25]},
        "narrative": {"typed": [1, 0.75], "truncation": [1, 0.25]},
    }


def test_the_oracles_curve_is_drawn_only_where_it_is_an_upper_bound():
    rules, narrative = plots.survival_curves(made_up({"oracle": keeps(4, rules=1)})).axes
    assert curves(narrative) == {"oracle": [1, 1]}
    assert list(pd.isna(curves(rules)["oracle"])) == [False, True]


def test_a_curve_carries_its_interval():
    figure = plots.survival_curves(
        made_up({"mine": lambda trial, category, at: {"survived": at < trial.seed}})
    )
    (_, low), (_, high) = figure.axes[0].collections[0].get_segments()[1]
    assert 0 <= low < 0.25 < 0.75 < high <= 1


def test_the_cohort_is_the_same_items_at_every_point():
    results = made_up({"mine": keeps(2)})
    survival = results.survival
    survival.loc[survival.item == "rules-0", "planted"] = 2
    broke_off = (survival.seed == 0) & (survival["round"] == 2)
    other = survival.assign(condition="other")
    cohort = plots.fixed_cohort(replace(results, survival=pd.concat([survival[~broke_off], other])))
    rules = cohort.query("condition == 'mine' and category == 'rules'")
    assert rules.groupby("compactions").size().to_dict() == {1: 3 * 4, 2: 3 * 4}


def test_an_item_that_is_scored_briefly_does_not_cut_its_categorys_curve_short():
    results = made_up({"mine": keeps(2)})
    kept = results.survival.query("item != 'rules-0' or round == 1")
    rules = plots.fixed_cohort(replace(results, survival=kept)).query("category == 'rules'")
    assert rules.groupby("compactions").size().to_dict() == {1: 3 * 5, 2: 3 * 5}


def test_budgets_run_from_tight_to_loose_whatever_order_they_were_given_in():
    def roomy(trial, category, at):
        return {"survived": at < {"5%": 1, "10%": 2, "50%": 4}[trial.budget]}

    axes = plots.budget_curves(made_up({"mine": roomy}, budgets=["50%", "5%", "10%"])).axes[-1]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["5%", "10%", "50%"]
    assert curves(axes) == {"mine": [0.25, 0.5, 1]}


def test_cost_counts_what_a_task_fetches():
    results = made_up({"mine": lambda trial, category, at: {"fetched_tokens": 200, "survived": at > 0}})
    assert plots.success_against_cost(results).axes[0].lines[0].get_xydata().tolist() == [[1190, 0.75]]


def test_a_condition_keeps_its_colour_whatever_else_was_run():
    def colours(*names):
        figure = plots.success_against_cost(made_up(dict.fromkeys(names, keeps(2)), seeds=1))
        return {line.get_label(): line.get_color() for line in figure.axes[0].lines}

    many = colours("raw", "uniform-summary", "truncation", "typed", "oracle", "empty", "random", "mine")
    assert len(set(many.values())) == 8
    assert colours("mine", "typed").items() <= many.items()


def test_a_formula_in_a_name_stays_text():
    name = r"$\nonsense{$ <b>"
    picture = ElementTree.fromstring(
        image(plots.heat_map(made_up({name: keeps(2)}, bundles=["$x^$"])), "svg")
    )
    assert name in list(picture.itertext())


def test_plot_writes_both_curves_as_png_or_one_plot_to_a_named_file(cli, tmp_path):
    made_up({"typed": keeps(3)})
    assert cli("plot")[1].split() == ["plots/rounds.png", "plots/budgets.png"]
    assert (tmp_path / "plots/rounds.png").read_bytes().startswith(b"\x89PNG")
    assert cli("plot", "--kind", "outcomes", "--out", "new/one.SVG")[0] == 0
    assert ElementTree.parse(tmp_path / "new/one.SVG").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "a.pdf"], ".png or .svg"),
        (["--out", "a.png", "--kind", "cost", "--kind", "rounds"], "one plot"),
    ],
)
def test_an_output_that_cannot_hold_the_plots_is_refused(cli, arguments, message):
    made_up({"typed": keeps(3)})
    code, _, error = cli("plot", *arguments)
    assert (code, message in error) == (2, True)
