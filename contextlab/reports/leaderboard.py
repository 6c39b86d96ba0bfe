"""The tables that compare conditions: their ranking, typed retention's rivals, survival, tasks and tokens."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from contextlab.bundles.bundle import Category
from contextlab.reports.measures import KEPT, ORACLE, TRUNCATION, TYPED, TYPED_NO_STORE, Measures, Scope
from contextlab.reports.output import Pivot, Table
from contextlab.reports.statistics import MIN_SEEDS, difference, estimate, mean
from contextlab.reports.wording import Row, listed, percent, with_interval
from contextlab.scoring.tasks import Outcome

NOT_PASSED = [outcome.value for outcome in Outcome if outcome not in (Outcome.SUCCESS, Outcome.ERROR)]
SPLIT = {"passed\nfrom view": "{from_view:percent}", "passed after\na fetch": "{after_fetch:percent}"}
LEAD = with_interval("lead", "points")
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
        and (share := measures.mean("failed", scope, name)) is not None
    }
    if not failed:
        return ""
    best, *others = sorted(failed, key=failed.__getitem__)
    opening = f"{'With' if store else 'Without'} a store, {best} fails {percent(failed[best])}% of tasks"
    if not others:
        return f"{opening}. No other policy ran {'with' if store else 'without'} one."
    lead = measures.lead("success", scope, best, others[0])
    doubt = "" if (lead.low or 0) > 0 else ", which may be chance"
    ending = f"a lead of {lead:points} points{doubt}" if lead.value else "a tie"
    return f"{opening} and the next best, {others[0]}, {percent(failed[others[0]])}%: {ending}."


def leaderboard(measures: Measures, scope: Scope) -> Table:
    rows = [
        _row(measures, scope, name, "failed", "from_view", "after_fetch", "unprompted_failed")
        | {"rules_kept": measures.mean("survived", scope, name, category=Category.RULES)}
        for name in measures.on_tasks(scope)
    ]
    rows.sort(key=lambda row: 2 if row["failed"] is None else row["failed"])
    shown = {"condition": "{condition}", "failed": with_interval("failed", "percent"), **SPLIT}
    shown |= {"unprompted\nfailed": "{unprompted_failed:percent}", "rules\nkept": "{rules_kept:percent}"}
    notes = ["In an unprompted task, nothing tells the reader to look something up."]
    return Table("leaderboard", f"Tasks and rules at {scope.budget}, % (best first)", rows, shown, notes)


def in_brief(measures: Measures) -> Table:
    """The leaderboards of several budgets in one grid, in the order of the tightest."""
    if len(measures.pooled) == 1:
        return leaderboard(measures, measures.scope())
    rows = [row for scope in measures.pooled for row in leaderboard(measures, scope).rows]
    split = "{failed:percent} [{from_view:percent}+{after_fetch:percent}]"
    title = "Failed tasks by budget, % [passed from the view + after a fetch]"
    return Table("leaderboard", title, rows, Pivot(["condition"], "budget", split, measures.budgets))


def best_rival_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    rows = []
    for duel in _duels(measures, "success", scopes):
        ours, theirs = 1 - duel["typed"], 1 - duel["best_rival"]
        ratio = ours / theirs if theirs else None
        rows.append({**duel, "typed": round(ours, 6), "best_rival": round(theirs, 6), "ratio": ratio})
    shown = {
        "budget": "{budget}",
        "condition": "{condition}",
        "fails": "{typed:percent}",
        "best rival": "{rival}",
        "it\nfails": "{best_rival:percent}",
        "ratio": "{ratio:.2f}",
        "lead": LEAD,
    }
    unequal = any(row["condition"] in measures.stores and row["rival"] not in measures.stores for row in rows)
    notes = ["A lead over a rival with no store may be the store's, and not the classes'."] if unequal else []
    return Table("best_rival", "Typed retention against the best rival, % of tasks", rows, shown, notes)


def loss_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    """Tasks on each bundle; then tasks and survival in each category, over the scope's bundles."""
    behind: list[Row] = []

    def add(label: str, column: str, where: Sequence[Scope], **only: str) -> None:
        duels = _duels(measures, column, where, **only)
        behind.extend({"measure": label, **duel} for duel in duels if duel["lead"] < 0)

    bundles = scopes[0].bundles
    for bundle in bundles:
        alone = [Scope((bundle,), scope.budget) for scope in scopes]
        add(f"tasks on {bundle}" if len(bundles) > 1 else "tasks overall", "success", alone)
    for name in measures.categories(scopes[0]):
        add(f"tasks on {name}", "success", scopes, category=name)
        add(f"survival of {name}" if name in KEPT else name, "survived", scopes, category=name)
    rows = [row for row in behind if row["high"] is None or row["high"] < 0]
    notes = [] if behind else ["No rival is ahead on any bundle or category."]
    if unclear := dict.fromkeys(row["measure"] for row in behind if row not in rows):
        notes.append(f"It is behind, by no more than chance explains, on {listed(unclear)}.")
    if any(row["high"] is None for row in rows):
        notes.append(f"A loss on fewer than {MIN_SEEDS} seeds is listed, though it may be chance.")
    show = LEAD if len(scopes) == 1 else "{lead:points}"
    shown = Pivot(["condition", "measure", "rival"], "budget", show, [scope.budget for scope in scopes])
    title = "Where typed retention loses, in points behind the best rival there"
    return Table("losses", title, rows, shown, notes)


def gap_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    """The distance to the oracle, and what the ablations and controls that ran attribute it to."""
    rows = [
        {**scope.row, "gap": label, "condition": ahead, "against": behind}
        | measures.lead("success", scope, ahead, behind).row("lead")
        for label, (ahead, behind) in GAPS.items()
        for scope in scopes
        if {ahead, behind} <= set(measures.on_tasks(scope))
    ]
    return Table("gaps", "Gaps in task success, in points", rows, Pivot(["gap"], "budget", LEAD))


def _duels(measures: Measures, column: str, scopes: Sequence[Scope], **only: str) -> list[Row]:
    """Typed retention against the rival that it leads least, on the seeds that the two share.

    Without a store, it meets only the rivals that have none.
    """
    duels: list[Row] = []
    storeless = [name for name in measures.rivals if name not in measures.stores]
    for scope, (condition, rivals) in product(
        scopes, [(TYPED, measures.rivals), (TYPED_NO_STORE, storeless)]
    ):
        ours = measures(column, scope, condition, **only)
        theirs = {name: measures(column, scope, name, **only) for name in rivals}
        if leads := {name: lead for name, one in theirs.items() if (lead := mean(ours - one)) is not None}:
            rival = min(leads, key=leads.__getitem__)
            shared = ~np.isnan(ours - theirs[rival])
            scores = {"typed": mean(ours[shared]), "best_rival": mean(theirs[rival][shared])}
            lead_row = difference(ours, theirs[rival]).row("lead")
            duels.append({**scope.row, "condition": condition, "rival": rival, **scores, **lead_row})
    return duels


def survival_tables(measures: Measures, scope: Scope) -> list[Table]:
    rows = [
        _row(measures, scope, condition, "survived", "verbatim", category=category)
        for condition, category in product(measures.conditions, measures.categories(scope))
    ]
    kept, gone = ([row for row in rows if (row["category"] in KEPT) == side] for side in (True, False))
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
    tasks = measures.tasks
    errors = tasks.condition[tasks.error & tasks.bundle.isin(scope.bundles) & (tasks.budget == scope.budget)]
    rows = [
        _row(measures, scope, name, "success", "from_view", "after_fetch", *NOT_PASSED)
        | {"errors": int((errors == name).sum())}
        for name in measures.on_tasks(scope)
    ]
    shown = {"condition": "{condition}", "success": with_interval("success", "percent"), **SPLIT}
    shown |= {outcome: f"{{{outcome}:percent}}" for outcome in NOT_PASSED} | {"errors": "{errors:,}"}
    notes = [
        "Destroyed: the evidence was gone. Unused: it was there. Unrecovered: only a pointer or path was. "
        "Guessed: right without it."
    ]
    return Table("tasks", "Task outcomes, % of tasks (errors are a count)", rows, shown, notes)


def token_table(measures: Measures, scope: Scope) -> Table:
    columns = {"budget": "budget_tokens", "in a view": "view_tokens", "fetched by a task": "fetched_tokens"}
    rows = [
        {**scope.row, "condition": name, **{one: measures.mean(one, scope, name) for one in columns.values()}}
        for name in measures.conditions
    ]
    shown = {"condition": "{condition}"} | {heading: f"{{{one}:,.0f}}" for heading, one in columns.items()}
    return Table("tokens", "Tokens, on average", rows, shown)


def _row(
    measures: Measures, scope: Scope, name: str, first: str, *others: str, **only: str
) -> dict[str, Any]:
    """A condition's first measure with its interval, and the means of the others."""
    found = estimate(measures(first, scope, name, **only)).row(first)
    means = {column: measures.mean(column, scope, name, **only) for column in others}
    return {**scope.row, "condition": name, **only, **found, **means}


def _verbatim_and_in_meaning(row: Row) -> str:
    verbatim, in_meaning = percent(row["verbatim"]), percent(row["survived"])
    return in_meaning if verbatim == in_meaning else f"{verbatim}/{in_meaning}"
