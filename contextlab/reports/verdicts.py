"""The verdicts on the predictions, as tables."""

from contextlab.reports.measures import Measures, Scope
from contextlab.reports.output import Pivot, Row, Table
from contextlab.reports.predictions import SUMMARY, Standing, judge_prediction, registered
from contextlab.reports.wording import cell, listed

TITLE = "Predictions fixed before the run"
EXTRACTIVE = (
    "Offline, uniform-summary is an extractive summariser. It can drop a rule but cannot reword one, "
    "so rewording is tested only with --model."
)


def verdict_table(measures: Measures, scope: Scope) -> Table:
    shown = {"verdict": cell("verdict"), "prediction": lambda row: f"{row['claim']}.\n{row['evidence']}"}
    return Table("verdicts", TITLE, _rows(measures, scope), shown, _notes(measures))


def overall_verdicts(measures: Measures) -> Table:
    """Each bundle and budget is judged alone. With several, the verdicts are counted."""
    scopes = measures.settings
    if len(scopes) == 1:
        return verdict_table(measures, scopes[0])
    judged = [row for scope in scopes for row in _rows(measures, scope)]
    rows, notes = [], []
    for claim in dict.fromkeys(row["claim"] for row in judged):
        own = {
            one: [row for row in judged if (row["claim"], row["verdict"]) == (claim, one)] for one in Standing
        }
        rows += [{"claim": claim, "verdict": one.value, "count": len(own[one])} for one in Standing]
        if len(own[Standing.REFUTED]) not in (0, len(scopes)):
            notes.append(f'"{claim}" is refuted on {_places(own[Standing.REFUTED], measures)}.')
    title = f"{TITLE}, on {len(scopes)} pairs of bundle and budget"
    return Table(
        "verdict_counts", title, rows, Pivot(["claim"], "verdict", cell("count")), notes + _notes(measures)
    )


def _rows(measures: Measures, scope: Scope) -> list[Row]:
    rows: list[Row] = []
    for name, prediction in registered().predictions.items():
        finding = judge_prediction(name, measures, scope)
        judged = {"verdict": finding.standing.value, "evidence": finding.evidence}
        rows.append(
            {**scope.row, "prediction": name, **dict(prediction), **judged, **finding.found.row("value")}
        )
    return rows


def _places(rows: list[Row], measures: Measures) -> str:
    budgets: dict[str, list[str]] = {}
    for row in rows:
        budgets.setdefault(row["bundle"], []).append(row["budget"])
    return "; ".join(
        name if own == measures.budgets else f"{name} at {listed(own)}" for name, own in budgets.items()
    )


def _notes(measures: Measures) -> list[str]:
    return [EXTRACTIVE] if SUMMARY in measures.conditions and "summariser" not in measures.seats else []
