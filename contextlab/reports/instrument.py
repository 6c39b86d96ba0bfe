"""How far the figures can be trusted: faults, the classifier, the reader, the spread between runs."""

import textwrap
from collections import Counter
from typing import Any

import pandas as pd

from contextlab.experiment.records import Status
from contextlab.reports.measures import KEPT, POLICY_FAULTS, SETTING, TYPED, Measures
from contextlab.reports.output import Pivot, Table
from contextlab.reports.predictions import reader_check
from contextlab.reports.statistics import mean
from contextlab.reports.wording import MISSING, Cell, Row, fill
from contextlab.retention.item import RetentionClass

MAX_DETAIL_CHARACTERS = 160


def trust_tables(measures: Measures) -> list[Table]:
    roles = _confusion_table(measures), reader_table(measures), _unseen_table(measures)
    return [*roles, *_spread_tables(measures), spending_table(measures), fault_table(measures)]


def fault_table(measures: Measures) -> Table:
    rounds, tasks = measures.rounds, measures.tasks
    errors = tasks[tasks.error].assign(detail="")
    statuses = rounds[rounds.status != Status.OK].rename(columns={"status": "cause"})
    rows: list[Row] = [
        {"condition": name, "cause": cause, "count": len(own), "of": int((whole.condition == name).sum())}
        | {"unit": unit, "example": own.detail.iloc[0]}
        for name in measures.conditions
        for faulty, whole, unit in ((statuses, rounds, "rounds"), (errors, tasks, "tasks"))
        for cause, own in faulty[faulty.condition == name].groupby("cause", observed=True)
    ]
    notes = []
    if errors.cause.isin(POLICY_FAULTS).any():
        notes.append(
            "A policy that leaves no valid view loses the trial's items and fails its tasks from then on."
        )
    if not errors.cause.isin(POLICY_FAULTS).all():
        notes.append(
            "A failed model call is no answer, and is in no rate. Running the same command retries it."
        )
    shown: dict[str, Cell] = {"condition": "{condition}", "cause": "{cause}", "how often": _how_often}
    return Table("faults", "Policy statuses and errors", rows, shown, notes)


def _how_often(row: Row) -> str:
    example = textwrap.shorten(row["example"], MAX_DETAIL_CHARACTERS)
    return fill("{count:,} of {of:,} {unit}", row) + (example and f": {example}")


def _confusion_table(measures: Measures) -> Table:
    classes, defined = measures.results.classes, measures.results.conditions
    judged = [name for name in defined if (classes.condition == name).any()]
    candidates = [name for name in judged if not defined[name].get("known_classes")]
    condition = TYPED if TYPED in candidates or not candidates else candidates[0]
    own = classes[classes.condition == condition]
    names = [one.value for one in RetentionClass]
    rows = [
        {"condition": condition, "true_class": true, "predicted": predicted}
        | {"count": given.count(predicted), "share": given.count(predicted) / len(given)}
        for true in names
        if (given := list(own.predicted_class[own.retention_class == true]))
        for predicted in dict.fromkeys([*names, *own.predicted_class.unique()])
    ]
    title = f"The class that {condition} gave each planted item, % of the true class"
    return Table("confusion", title, rows, Pivot(["true_class"], "predicted", "{share:percent}"))


def reader_table(measures: Measures) -> Table:
    rows = [reader_check(measures, scope) for scope in measures.pooled if "reader" in measures.roles]
    shown = {
        "budget": "{budget}",
        "passed on oracle": "{oracle:percent}",
        "right on empty": "{empty:percent}",
    }
    notes = list(dict.fromkeys(row["doubt"] for row in rows if row["doubt"]))
    return Table("reader", f"The reader, {measures.roles.get('reader')}, % of tasks", rows, shown, notes)


def _unseen_table(measures: Measures) -> Table:
    """A summariser cannot be blamed for what it was never shown."""
    spent = measures.results.trials.groupby("condition", observed=True).calls.sum()
    items = measures.when_due
    lost = items[~items.survived & items.category.isin(KEPT)]
    counts = Counter(zip(lost.condition, lost.shown, strict=True))
    rows = [
        {"condition": name, "never_shown": counts[name, False], "dropped": counts[name, True]}
        for name in measures.contenders
        if "summariser" in measures.roles and spent[name]
    ]
    notes = ["Never shown: the policy called the summariser without the item. Dropped: any other loss."]
    shown = {"condition": "{condition}", "never shown": "{never_shown}", "dropped": "{dropped}"}
    return Table("unseen", "Lost items and the summariser", rows, shown, notes)


def _spread_tables(measures: Measures) -> list[Table]:
    if measures.results.setup.repeats == 1:
        return []
    items = measures.when_due[measures.when_due.category.isin(KEPT)]
    survived, length = (_spread(items, column, ["category"]) for column in ("survived", "length"))
    views = _spread(measures.rounds, "view_tokens", [])
    conditions = [name for name in measures.conditions if name in views]
    cells = [(name, category) for name in conditions for category in KEPT if (name, category) in survived]
    rows = [
        {"condition": at[0], "category": at[1], "survival_sd": survived[at], "length_sd": length[at]}
        for at in cells
    ]
    shown = Pivot(["condition"], "category", "{survival_sd:percent}/{length_sd:,.0f}")
    notes = ["Survival in points/length of what stands for an item, in characters."]
    title = f"Run-to-run spread over {measures.results.setup.repeats} repeats, as a standard deviation"
    view_rows = [{"condition": name, "view_tokens_sd": views[name]} for name in conditions]
    view_shown = {"condition": "{condition}", "tokens": "{view_tokens_sd:,.0f}"}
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
    groups = [*((name, trials[trials.condition == name]) for name in measures.conditions), ("all", trials)]
    rows: list[Any] = [
        {"condition": name, **own[["calls", "input_tokens", "output_tokens"]].sum().to_dict()}
        | {"dollars": mean([own.dollars.sum(skipna=False)])}
        for name, own in groups
        if trials.calls.any()
    ]
    shown = {"condition": "{condition}", "calls": "{calls:,}", "tokens in": "{input_tokens:,}"}
    shown |= {"tokens out": "{output_tokens:,}", "dollars": "{dollars:,.4f}"}
    notes = [f"{MISSING} is a model with no known price."] if trials.dollars.isna().any() else []
    return Table("spending", "Model calls, those answered from the cache included", rows, shown, notes)
