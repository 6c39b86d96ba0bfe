"""The tables that compare conditions: their ranking, typed retention's rivals, survival, tasks and tokens."""

from collections.abc import Sequence

import numpy as np

from contextlab.bundles.bundle import Category
from contextlab.reports.measures import (
    KEPT,
    ORACLE,
    TRUNCATION,
    TYPED,
    TYPED_NO_STORE,
    Measure,
    Measures,
    Scope,
)
from contextlab.reports.output import Pivot, Row, Table
from contextlab.reports.statistics import MIN_SEEDS, difference, estimate, mean
from contextlab.reports.wording import (
    MISSING,
    cell,
    estimate_cell,
    listed,
    number,
    percent,
    points,
    points_text,
    share_text,
)
from contextlab.scoring.tasks import Outcome

ANSWERED = [outcome for outcome in Outcome if outcome not in (Outcome.SUCCESS, Outcome.ERROR)]
SPLIT_COLUMNS = {
    "passed\nfrom view": cell("from_view", percent),
    "passed after\na fetch": cell("after_fetch", percent),
}
KNOWN_CLASSES = "typed-known-classes"
TRUNCATION_WITH_STORE = "truncation-with-recall"
GAPS = {
    "oracle over typed": (ORACLE, TYPED),
    "lost to classifier error": (KNOWN_CLASSES, TYPED),
    "lost to the policy's own limit": (ORACLE, KNOWN_CLASSES),
    "the store's worth to typed": (TYPED, TYPED_NO_STORE),
    "the store's worth to truncation": (TRUNCATION_WITH_STORE, TRUNCATION),
    "the classes' worth with a store": (TYPED, TRUNCATION_WITH_STORE),
    "the classes' worth without one": (TYPED_NO_STORE, TRUNCATION),
}


def best_policy(measures: Measures, scope: Scope, store: bool) -> str:
    """A sentence on which policy fails fewest tasks, among those with a store or those without."""
    failed = {
        name: share
        for name in measures.contenders
        if (name in measures.stores) == store
        and name != KNOWN_CLASSES
        and (share := mean(1 - measures.success(scope, name))) is not None
    }
    if not failed:
        return ""
    best, *others = sorted(failed, key=failed.__getitem__)
    opening = f"{'With' if store else 'Without'} a store, {best} fails {percent(failed[best])}% of tasks"
    if not others:
        return f"{opening}. No other policy ran {'with' if store else 'without'} one."
    lead = difference(measures.success(scope, best), measures.success(scope, others[0]))
    doubt = "" if (lead.low or 0) > 0 else ", which may be chance"
    ending = f"a lead of {points_text(lead)} points{doubt}" if lead.value else "a tie"
    return f"{opening} and the next best, {others[0]}, {percent(failed[others[0]])}%: {ending}."


def leaderboard(measures: Measures, scope: Scope) -> Table:
    rows: list[Row] = [
        {
            **scope.row,
            "condition": name,
            **estimate(1 - measures.success(scope, name)).row("failed"),
            **measures.success_split(scope, name),
            "unprompted_failed": mean(1 - measures.unprompted_success(scope, name)),
            "rules_kept": mean(measures.survived(scope, name, Category.RULES)),
        }
        for name in measures.on_tasks(scope)
    ]
    rows.sort(key=lambda row: 2 if row["failed"] is None else row["failed"])
    shown = {
        "condition": cell("condition"),
        "failed": estimate_cell("failed", share_text),
        **SPLIT_COLUMNS,
        "unprompted\nfailed": cell("unprompted_failed", percent),
        "rules\nkept": cell("rules_kept", percent),
    }
    notes = ["In an unprompted task, nothing tells the reader to look something up."]
    return Table("leaderboard", f"Tasks and rules at {scope.budget}, % (best first)", rows, shown, notes)


def leaderboard_by_budget(measures: Measures) -> Table:
    """The leaderboards of several budgets in one grid, in the order of the tightest."""
    rows = [row for scope in measures.pooled for row in leaderboard(measures, scope).rows]

    def split(row: Row) -> str:
        return f"{percent(row['failed'])} [{percent(row['from_view'])}+{percent(row['after_fetch'])}]"

    title = "Failed tasks by budget, % [passed from the view + after a fetch]"
    return Table("leaderboard", title, rows, Pivot(["condition"], "budget", split, measures.budgets))


def best_rival_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    rows = []
    for scope in scopes:
        for duel in _duels(measures, measures.success, scope):
            ours, theirs = 1 - duel["typed"], 1 - duel["best_rival"]
            ratio = ours / theirs if theirs else None
            rows.append({**duel, "typed": round(ours, 6), "best_rival": round(theirs, 6), "ratio": ratio})
    shown = {
        "budget": cell("budget"),
        "condition": cell("condition"),
        "fails": cell("typed", percent),
        "best rival": cell("rival"),
        "it\nfails": cell("best_rival", percent),
        "ratio": lambda row: MISSING if row["ratio"] is None else f"{row['ratio']:.2f}",
        "lead": estimate_cell("lead", points_text),
    }
    unequal = any(row["condition"] in measures.stores and row["rival"] not in measures.stores for row in rows)
    notes = ["A lead over a rival with no store may be the store's, and not the classes'."] if unequal else []
    return Table("best_rival", "Typed retention against the best rival, % of tasks", rows, shown, notes)


def loss_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    """Tasks on each bundle; then tasks and survival in each category, over the scope's bundles."""
    duels: list[Row] = []

    def add(label: str, measure: Measure, bundles: tuple[str, ...], *further: str) -> None:
        for scope in scopes:
            found = _duels(measures, measure, Scope(bundles, scope.budget), *further)
            duels.extend({"measure": label, **duel} for duel in found)

    bundles = scopes[0].bundles
    for bundle in bundles:
        add(f"tasks on {bundle}" if len(bundles) > 1 else "tasks overall", measures.success, (bundle,))
    for category in measures.categories(scopes[0]):
        add(f"tasks on {category}", measures.success_by_category, bundles, category)
        add(f"survival of {category}" if category in KEPT else category, measures.survived, bundles, category)
    behind = [duel for duel in duels if duel["lead"] < 0]
    rows = [row for row in behind if row["high"] is None or row["high"] < 0]
    notes = [] if behind else ["No rival is ahead on any bundle or category."]
    if unclear := dict.fromkeys(row["measure"] for row in behind if row not in rows):
        notes.append(f"It is behind, by no more than chance explains, on {listed(unclear)}.")
    if any(row["high"] is None for row in rows):
        notes.append(f"A loss on fewer than {MIN_SEEDS} seeds is listed, though it may be chance.")
    show = estimate_cell("lead", points_text) if len(scopes) == 1 else cell("lead", points)
    shown = Pivot(["condition", "measure", "rival"], "budget", show, [scope.budget for scope in scopes])
    title = "Where typed retention loses, in points behind the best rival there"
    return Table("losses", title, rows, shown, notes)


def gap_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    """The distance to the oracle, and what the ablations and controls that ran attribute it to."""
    rows = [
        {
            **scope.row,
            "gap": label,
            "condition": ahead,
            "against": behind,
            **difference(measures.success(scope, ahead), measures.success(scope, behind)).row("lead"),
        }
        for label, (ahead, behind) in GAPS.items()
        for scope in scopes
        if {ahead, behind} <= set(measures.on_tasks(scope))
    ]
    shown = Pivot(["gap"], "budget", estimate_cell("lead", points_text))
    return Table("gaps", "Gaps in task success, in points", rows, shown)


def _duels(measures: Measures, measure: Measure, scope: Scope, *further: str) -> list[Row]:
    """Typed retention against the rival that it leads least, on the seeds that the two share.

    Without a store, it meets only the rivals that have none.
    """
    duels: list[Row] = []
    storeless = [name for name in measures.rivals if name not in measures.stores]
    for condition, rivals in ((TYPED, measures.rivals), (TYPED_NO_STORE, storeless)):
        ours = measure(scope, condition, *further)
        theirs = {name: measure(scope, name, *further) for name in rivals}
        if leads := {name: lead for name, one in theirs.items() if (lead := mean(ours - one)) is not None}:
            rival = min(leads, key=leads.__getitem__)
            shared = ~np.isnan(ours - theirs[rival])
            scores = {"typed": mean(ours[shared]), "best_rival": mean(theirs[rival][shared])}
            lead_row = difference(ours, theirs[rival]).row("lead")
            duels.append({**scope.row, "condition": condition, "rival": rival, **scores, **lead_row})
    return duels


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
    title = "Survival when needed, % of items (verbatim/in meaning, where they differ)"
    return [
        Table("survival", title, kept, grid, [legend]),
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
