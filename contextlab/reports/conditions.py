"""Each condition on one bundle at one budget: what survived, how its tasks ended, and the tokens it used."""

from contextlab.reports.measures import KEPT, ORACLE, Measures, Scope
from contextlab.reports.output import Pivot, Row, Table
from contextlab.reports.statistics import estimate, mean
from contextlab.reports.wording import cell, estimate_cell, number, percent, share_text
from contextlab.scoring.tasks import Outcome

ANSWERED = [outcome for outcome in Outcome if outcome not in (Outcome.SUCCESS, Outcome.ERROR)]
SPLIT_COLUMNS = {
    "passed\nfrom view": cell("from_view", percent),
    "passed after\na fetch": cell("after_fetch", percent),
}


def _survival_rows(measures: Measures, scope: Scope, categories: list[str]) -> list[Row]:
    return [
        {
            **scope.row,
            "condition": condition,
            "category": category,
            **estimate(measures.survived(scope, condition, category)).row("survived"),
            "verbatim": mean(measures.verbatim(scope, condition, category)),
        }
        for condition in measures.conditions
        for category in categories
    ]


def survival_tables(measures: Measures, scope: Scope) -> list[Table]:
    kept = _survival_rows(measures, scope, measures.kept(scope))
    gone = _survival_rows(measures, scope, [name for name in measures.categories(scope) if name not in KEPT])
    judge = (
        f"{measures.roles['judge']} judges meaning."
        if "judge" in measures.roles
        else "The offline judge decides meaning (error rates: docs/judge.md)."
    )
    legend = f"A pointer is not survival. {judge}"
    if any(row["condition"] == ORACLE and row["survived"] is None for row in kept):
        legend += " The oracle is left out where it is no upper bound."
    grid = Pivot(["condition"], "category", _verbatim_and_in_meaning)
    return [
        Table(
            "survival",
            "Survival when needed, % of items (verbatim/in meaning, where they differ)",
            kept,
            grid,
            [legend],
        ),
        Table("exclusion", "Rightly left out, % of items (an empty view scores 100)", gone, grid),
    ]


def task_table(measures: Measures, scope: Scope) -> Table:
    rows = [
        {
            **scope.row,
            "condition": condition,
            **estimate(measures.success(scope, condition)).row("success"),
            **measures.success_split(scope, condition),
            **{outcome.value: mean(measures.outcomes[outcome](scope, condition)) for outcome in ANSWERED},
            "errors": measures.error_counts.get((*scope.row.values(), condition), 0),
        }
        for condition in measures.on_tasks(scope)
    ]
    shown = {
        "condition": cell("condition"),
        "success": estimate_cell("success", share_text),
        **SPLIT_COLUMNS,
        **{outcome.value: cell(outcome.value, percent) for outcome in ANSWERED},
        "errors": cell("errors", number),
    }
    notes = [
        "Destroyed: the evidence was gone. Unused: it was there. Unrecovered: only a pointer or path was. "
        "Guessed: right without it."
    ]
    return Table("tasks", "Task outcomes, % of tasks (errors are a count)", rows, shown, notes)


def token_table(measures: Measures, scope: Scope) -> Table:
    rows = [
        {
            **scope.row,
            "condition": condition,
            "budget_tokens": mean(measures.budget_tokens(scope, condition)),
            "view_tokens": mean(measures.view_tokens(scope, condition)),
            "fetched_tokens": mean(measures.fetched_tokens(scope, condition)),
        }
        for condition in measures.conditions
    ]
    shown = {
        "condition": cell("condition"),
        "budget": cell("budget_tokens", number),
        "in a view": cell("view_tokens", number),
        "fetched by a task": cell("fetched_tokens", number),
    }
    return Table("tokens", "Tokens, on average", rows, shown)


def _verbatim_and_in_meaning(row: Row) -> str:
    verbatim, in_meaning = percent(row["verbatim"]), percent(row["survived"])
    return in_meaning if verbatim == in_meaning else f"{verbatim}/{in_meaning}"
