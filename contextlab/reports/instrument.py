"""How far the figures can be trusted: faults, the classifier, the reader, the spread between runs."""

import textwrap
from typing import Any

import pandas as pd

from contextlab.experiment.records import Status
from contextlab.reports.measures import KEPT, POLICY_FAULTS, SETTING, TYPED, Measures
from contextlab.reports.output import Pivot, Row, Table
from contextlab.reports.predictions import reader_check
from contextlab.reports.statistics import mean
from contextlab.reports.wording import MISSING, cell, number, percent
from contextlab.retention.item import RetentionClass
from contextlab.scoring.tasks import Outcome

MAX_DETAIL_CHARACTERS = 160


def fault_table(measures: Measures) -> Table:
    events, tasks = measures.results.events, measures.results.tasks
    errors = tasks[tasks.outcome == Outcome.ERROR].assign(detail="")
    rows = [
        *_faults(events[events.status != Status.OK], "status", events, "rounds"),
        *_faults(errors, "cause", tasks, "tasks"),
    ]
    rows.sort(key=lambda row: measures.conditions.index(row["condition"]))
    notes = []
    if errors.cause.isin(POLICY_FAULTS).any():
        notes.append(
            "A policy that leaves no valid view loses the trial's items and fails its tasks from then on."
        )
    if not errors.cause.isin(POLICY_FAULTS).all():
        notes.append(
            "A failed model call is no answer, and is in no rate. Running the same command retries it."
        )
    shown = {
        "condition": cell("condition"),
        "cause": cell("cause"),
        "how often": lambda row: (
            f"{row['count']:,} of {row['of']:,} {row['unit']}"
            + (f": {textwrap.shorten(row['example'], MAX_DETAIL_CHARACTERS)}" if row["example"] else "")
        ),
    }
    return Table("faults", "Policy statuses and errors", rows, shown, notes)


def _faults(faulty: pd.DataFrame, cause: str, everything: pd.DataFrame, unit: str) -> list[Row]:
    totals = everything.condition.value_counts().to_dict()
    return [
        {
            "condition": condition,
            "cause": name,
            "count": len(group),
            "of": totals[condition],
            "unit": unit,
            "example": group.detail.iloc[0],
        }
        for (condition, name), group in faulty.groupby(["condition", cause], observed=True)
    ]


def confusion_table(measures: Measures) -> Table:
    classes = measures.results.classes
    told = {name for name, condition in measures.results.conditions.items() if condition.get("known_classes")}
    candidates = [
        name for name in measures.conditions if name not in told and (classes.condition == name).any()
    ]
    condition = TYPED if TYPED in candidates or not candidates else candidates[0]
    own = classes[classes.condition == condition]
    counts = own.groupby(["retention_class", "predicted_class"], observed=True).size().to_dict()
    totals = own.retention_class.value_counts()
    names = [one.value for one in RetentionClass]
    rows = [
        {
            "condition": condition,
            "true_class": true,
            "predicted": predicted,
            "count": (count := counts.get((true, predicted), 0)),
            "share": count / int(totals[true]),
        }
        for true in names
        if totals.get(true)
        for predicted in dict.fromkeys([*names, *own.predicted_class.unique()])
    ]
    title = f"The class that {condition} gave each planted item, % of the true class"
    return Table("confusion", title, rows, Pivot(["true_class"], "predicted", cell("share", percent)))


def reader_table(measures: Measures) -> Table:
    rows = [reader_check(measures, scope) for scope in measures.pooled if "reader" in measures.roles]
    shown = {
        "budget": cell("budget"),
        "passed on oracle": cell("oracle", percent),
        "right on empty": cell("empty", percent),
    }
    notes = list(dict.fromkeys(row["doubt"] for row in rows if row["doubt"]))
    return Table("reader", f"The reader, {measures.roles.get('reader')}, % of tasks", rows, shown, notes)


def unseen_table(measures: Measures) -> Table:
    """A summariser cannot be blamed for what it was never shown."""
    spent = measures.results.trials.groupby("condition", observed=True).calls.sum()
    items = measures.when_due
    lost = items[~items.survived & items.category.isin(KEPT)]
    counts = lost.groupby(["condition", "shown"], observed=True).size().to_dict()
    rows = [
        {
            "condition": name,
            "never_shown": counts.get((name, False), 0),
            "dropped": counts.get((name, True), 0),
        }
        for name in measures.contenders
        if "summariser" in measures.roles and spent[name]
    ]
    notes = ["Never shown: the policy called the summariser without the item. Dropped: any other loss."]
    shown = {"condition": cell("condition"), "never shown": cell("never_shown"), "dropped": cell("dropped")}
    return Table("unseen", "Lost items and the summariser", rows, shown, notes)


def spread_tables(measures: Measures) -> list[Table]:
    if measures.results.setup.repeats == 1:
        return []
    items = measures.when_due[measures.when_due.category.isin(KEPT)]
    survived, length = (_spread(items, column, ["category"]) for column in ("survived", "length"))
    views = _spread(measures.views, "tokens_after", [])
    conditions = [name for name in measures.conditions if name in views]
    cells = [(name, category) for name in conditions for category in KEPT if (name, category) in survived]
    rows = [
        {"condition": at[0], "category": at[1], "survival_sd": survived[at], "length_sd": length[at]}
        for at in cells
    ]
    shown = Pivot(
        ["condition"], "category", lambda row: f"{percent(row['survival_sd'])}/{number(row['length_sd'])}"
    )
    notes = ["Survival in points/length of what stands for an item, in characters."]
    title = f"Run-to-run spread over {measures.results.setup.repeats} repeats, as a standard deviation"
    view_rows = [{"condition": name, "view_tokens_sd": views[name]} for name in conditions]
    view_shown = {"condition": cell("condition"), "tokens": cell("view_tokens_sd", number)}
    return [
        Table("spread", title, rows, shown, notes),
        Table("view_spread", "Run-to-run spread of a view's length", view_rows, view_shown),
    ]


def _spread(frame: pd.DataFrame, column: str, by: list[str]) -> dict[Any, float]:
    """The standard deviation between the repeats of one trial, pooled over trials."""
    trial = [*SETTING, "seed", *by]
    means = frame.groupby([*trial, "repeat"], observed=True)[column].mean()
    variances = means.groupby(trial, observed=True).var()
    return (variances.groupby(["condition", *by], observed=True).mean().dropna() ** 0.5).round(6).to_dict()


def spending_table(measures: Measures) -> Table:
    trials = measures.results.trials
    groups = [(name, trials[trials.condition == name]) for name in measures.conditions]
    rows = [
        {
            "condition": name,
            **{column: int(group[column].sum()) for column in ("calls", "input_tokens", "output_tokens")},
            "dollars": mean([group.dollars.sum(skipna=False)]),
        }
        for name, group in [*groups, ("all", trials)]
        if trials.calls.any()
    ]
    shown = {
        "condition": cell("condition"),
        "calls": cell("calls", number),
        "tokens in": cell("input_tokens", number),
        "tokens out": cell("output_tokens", number),
        "cost": lambda row: MISSING if row["dollars"] is None else f"${row['dollars']:,.4f}",
    }
    notes = (
        [f"{MISSING} is a model with no known price."] if any(row["dollars"] is None for row in rows) else []
    )
    return Table("spending", "Model calls, those answered from the cache included", rows, shown, notes)
