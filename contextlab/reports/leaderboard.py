"""Conditions ranked by the tasks they fail, and typed retention against its rivals."""

from collections.abc import Sequence

import numpy as np

from contextlab.reports.measures import KEPT, TRUNCATION, TYPED, Measure, Measures, Scope
from contextlab.reports.output import Pivot, Row, Table
from contextlab.reports.statistics import FEWEST_SEEDS, difference, estimate, mean
from contextlab.reports.wording import (
    MISSING,
    cell,
    estimate_cell,
    listed,
    percent,
    points,
    points_text,
    share_text,
)

KNOWN, NO_RECALL, RECALL = "typed-known-classes", "typed-no-recall", "truncation-with-recall"
GAPS = {
    "oracle over typed": ("oracle", TYPED),
    "lost to classifier error": (KNOWN, TYPED),
    "lost to the policy's own limit": ("oracle", KNOWN),
    "the store's worth to typed": (TYPED, NO_RECALL),
    "the store's worth to truncation": (RECALL, TRUNCATION),
    "the classes' worth with a store": (TYPED, RECALL),
    "the classes' worth without one": (NO_RECALL, TRUNCATION),
}


def leaderboard(measures: Measures) -> Table:
    rows = [
        {**scope.row, "condition": name, **estimate(1 - measures.success(scope, name)).row("failed")}
        for name in measures.conditions
        for scope in measures.pooled
    ]
    totals = dict.fromkeys(measures.conditions, 0.0)
    for row in rows:
        totals[row["condition"]] += 1 if row["failed"] is None else row["failed"]
    rows.sort(key=lambda row: totals[row["condition"]])
    notes = ["Each bundle weighs the same."] if len(measures.bundles) > 1 else []
    shown = Pivot(["condition"], "budget", estimate_cell("failed", share_text))
    return Table("leaderboard", "Failed tasks by budget, % (best first)", rows, shown, notes)


def best_rival_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    rows = []
    for scope in scopes:
        if duel := _duel(measures, measures.success, scope):
            ours, theirs = 1 - duel["typed"], 1 - duel["best_rival"]
            ratio = ours / theirs if theirs else None
            rows.append({**duel, "typed": round(ours, 6), "best_rival": round(theirs, 6), "ratio": ratio})
    shown = {
        "budget": cell("budget"),
        "best rival": cell("rival"),
        "it fails": cell("best_rival", percent),
        "typed fails": cell("typed", percent),
        "ratio": lambda row: MISSING if row["ratio"] is None else f"{row['ratio']:.2f}",
        "typed's lead": estimate_cell("lead", points_text),
    }
    return Table("best_rival", "Typed retention against the best rival, % of tasks", rows, shown)


def loss_table(measures: Measures, scopes: Sequence[Scope]) -> Table:
    """Tasks on each bundle; then tasks and survival in each category, over the scope's bundles."""
    duels: list[tuple[str, Row | None]] = []
    for bundle in scopes[0].bundles:
        label = f"tasks on {bundle}" if len(scopes[0].bundles) > 1 else "all tasks"
        duels += [(label, _duel(measures, measures.success, Scope((bundle,), one.budget))) for one in scopes]
    for category in measures.categories(scopes[0]):
        kept = f"survival of {category}" if category in KEPT else category
        for label, measure in (
            (f"tasks on {category}", measures.success_by_category),
            (kept, measures.survived),
        ):
            duels += [(label, _duel(measures, measure, one, category)) for one in scopes]
    behind = [{"measure": label, **duel} for label, duel in duels if duel and duel["lead"] < 0]
    rows = [row for row in behind if row["high"] is None or row["high"] < 0]
    notes = [] if behind else ["No rival is ahead on any bundle or category."]
    if unclear := dict.fromkeys(row["measure"] for row in behind if row not in rows):
        notes.append(f"It is behind, by no more than chance explains, on {listed(unclear)}.")
    if any(row["high"] is None for row in rows):
        notes.append(f"A loss on fewer than {FEWEST_SEEDS} seeds is listed, though it may be chance.")
    show = estimate_cell("lead", points_text) if len(scopes) == 1 else cell("lead", points)
    shown = Pivot(["measure", "rival"], "budget", show, [scope.budget for scope in scopes])
    return Table(
        "losses", "Where typed retention loses, in points behind the best rival there", rows, shown, notes
    )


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
        if {ahead, behind} <= set(measures.conditions)
        for scope in scopes
    ]
    shown = Pivot(["gap"], "budget", estimate_cell("lead", points_text))
    return Table("gaps", "Gaps in task success, in points", rows, shown)


def _duel(measures: Measures, measure: Measure, scope: Scope, *further: str) -> Row | None:
    """Typed retention against the rival that it leads least, on the seeds that the two share."""
    ours = measure(scope, TYPED, *further)
    theirs = {name: measure(scope, name, *further) for name in measures.rivals}
    leads = {name: lead for name, values in theirs.items() if (lead := mean(ours - values)) is not None}
    if not leads:
        return None
    rival = min(leads, key=leads.__getitem__)
    shared = ~np.isnan(ours - theirs[rival])
    scores = {"typed": mean(ours[shared]), "best_rival": mean(theirs[rival][shared])}
    return {**scope.row, "rival": rival, **scores, **difference(ours, theirs[rival]).row("lead")}
