"""Typed retention's standing on one bundle at one budget, in sentences in place of four tables."""

from contextlab.reports.instrument import confusion_table
from contextlab.reports.leaderboard import best_rival_table, gap_table, loss_table
from contextlab.reports.measures import TYPED, Measures, Scope
from contextlab.reports.output import Table
from contextlab.reports.wording import estimate_cell, listed, percent, points, points_text

_lead = estimate_cell("lead", points_text)


def typed_in_brief(measures: Measures, scope: Scope) -> Table:
    lines = []
    for duel in best_rival_table(measures, [scope]).rows:
        lines.append(
            f"It fails {percent(duel['typed'])}% of tasks and its best rival, {duel['rival']}, "
            f"{percent(duel['best_rival'])}%: a lead of {_lead(duel)}."
        )
        lines += _losses(loss_table(measures, [scope]))
    lines += [
        f"{row['gap'].capitalize()}, on tasks: {_lead(row)}." for row in gap_table(measures, [scope]).rows
    ]
    if classes := [row for row in confusion_table(measures).rows if row["condition"] == TYPED]:
        right = sum(row["count"] for row in classes if row["true_class"] == row["predicted"])
        share = percent(right / sum(row["count"] for row in classes))
        lines.append(f"It gives {share}% of items their true class; `compare --full` has the matrix.")
    return Table(
        "typed", "Typed retention (leads in points)", [{"text": line} for line in lines], None, lines
    )


def _losses(table: Table) -> list[str]:
    by_rival: dict[str, list[str]] = {}
    for row in table.rows:
        by_rival.setdefault(row["rival"], []).append(f"{row['measure']} ({points(row['lead'])})")
    return [*(f"It loses to {rival} on {listed(lost)}." for rival, lost in by_rival.items()), *table.notes]
