"""The losses that are most worth a look, and one item's way through the rounds of one trial."""

import shlex
from dataclasses import asdict
from typing import Any

from contextlab.bundles.bundle import Category
from contextlab.context.errors import unknown_name
from contextlab.experiment.history import ItemHistory, Step, TaskHistory
from contextlab.experiment.records import Trial
from contextlab.experiment.trace import Trace
from contextlab.judging.verdict import Verdict
from contextlab.reports.measures import TYPED, Measures
from contextlab.reports.output import Table
from contextlab.reports.wording import Cell, Row, counted, listed
from contextlab.scoring.tasks import Outcome

MEANINGS = {
    Outcome.SUCCESS: "The reader had the evidence and used it.",
    Outcome.DESTROYED: "The evidence was gone before the task came.",
    Outcome.UNUSED: "The evidence was there, and the reader did not use it.",
    Outcome.UNRECOVERED: "Only a pointer or path was left, and it did not bring the evidence back.",
    Outcome.GUESSED: "The reader was right without the evidence.",
    Outcome.ERROR: "The task could not be run.",
}
LOSSES = [Outcome.DESTROYED, Outcome.UNRECOVERED, Outcome.UNUSED]
WORST_OUTCOME_FIRST = [*LOSSES, Outcome.ERROR, Outcome.GUESSED, Outcome.SUCCESS]


def _severity(outcome: str, category: str) -> tuple[int, int]:
    """Sorts the worst first: by how the task failed, then by category, with rules leading."""
    return WORST_OUTCOME_FIRST.index(Outcome(outcome)), list(Category).index(Category(category))


def worst_losses(measures: Measures, count: int) -> list[Row]:
    """The worst failed task of the `count` worst conditions, and of typed retention wherever it ranks.

    Each is a row of the `tasks` frame, with the `count` of those that ended the same way in its category.
    """
    tasks = measures.results.tasks
    conditions = [name for name in measures.contenders if measures.policies[name] != "random"]
    failed = tasks[tasks.outcome.isin(LOSSES) & tasks.condition.isin(conditions)]
    groups = failed.groupby(["condition", "outcome", "category"], observed=True)
    examples = failed.assign(count=groups.item.transform("size"))[groups.cumcount() == 0].to_dict("records")
    worst: dict[str, Any] = {}
    for row in sorted(examples, key=lambda row: (_severity(row["outcome"], row["category"]), -row["count"])):
        worst.setdefault(row["condition"], row)
    return [loss for at, (name, loss) in enumerate(worst.items()) if at < count or name == TYPED]


def worst_loss_table(measures: Measures, at_most: int) -> Table:
    """That of typed retention comes first."""
    setup, rows, notes = measures.results.setup, [], []
    for loss in sorted(worst_losses(measures, 1), key=lambda loss: loss["condition"] != TYPED)[:at_most]:
        needed = {
            "bundle": len(setup.bundles) > 1,
            "budget": len(setup.budgets) > 1,
            "repeat": loss["repeat"],
        }
        words = ["contextlab", "explain", str(measures.results.folders[loss["condition"]])]
        for flag in ("condition", "seed", "item", *filter(needed.get, needed)):
            words += [f"--{flag}", str(loss[flag])]
        rows.append({key: loss[key] for key in (*Trial._fields, "item")} | {"command": shlex.join(words)})
        tasks = counted(loss["count"], "task")
        notes.append(f"{loss['condition']}: {tasks} on {loss['category']} ended as {loss['outcome']}.")
    commands = [row["command"] for row in rows]
    return Table("worst_loss", "A loss, and how to follow it", rows, None, notes, commands)


def explanation(trace: Trace, item: str | None = None) -> list[Table]:
    """Without an item: a list of them all, and the history of the worst loss."""
    trial = trace.trial
    heading = f"{trial.condition} on {trial.bundle} at {trial.budget}, seed {trial.seed}"
    notes = [f"The trial ended early: {trace.fault}"] if trace.fault else []
    notes += missing_text(trace)
    if item is not None and item.lower() not in trace.histories:
        raise unknown_name("item", item, trace.histories)
    if item is not None or not trace.histories:
        followed = history_tables(trace.histories[item.lower()]) if item else []
        return [Table("trial", heading, [trial._asdict()], None, notes), *followed]
    histories = list(trace.histories.values())
    shown: dict[str, Cell] = {"item": "{item}", "category": "{category}", "planted": "{planted}"}
    shown |= {"left the view": lambda row: str(row["lost_in"] or ""), "tasks": "{outcomes}"}
    notes.append("The worst of them follows; --item picks another.")
    items = Table("items", heading, list(map(_summary, histories)), shown, notes)
    return [items, *history_tables(min(histories, key=_rank))]


def missing_text(trace: Trace) -> list[str]:
    changed = trace.bundle_changed
    cause = "the bundle has changed since this run" if changed else "today's code gives another result"
    note = f"The record keeps no text, and {cause}, so only the recorded verdicts and outcomes are shown."
    return [] if trace.has_text else [f"{note} Run it again for the rest."]


def history_tables(history: ItemHistory) -> list[Table]:
    kind = f"{history.category}, true class {history.retention_class}"
    title = f"{history.item} ({kind}), planted in round {history.planted}"
    steps = [{"item": history.item, **asdict(step)} for step in history.steps]
    told = {step["round"]: _happening(step) for step in steps}
    told = {at: "the same" if text == told.get(at - 1) else text for at, text in told.items()}
    shown: dict[str, Cell] = {"round": "{round}", "verdict": "{verdict}"}
    if history.text:
        shown["what happened"] = lambda row: told[row["round"]]
    source = [{**_summary(history), "text": history.text}]
    return [
        Table("source", title, source, {"source text": "{text}"} if history.text else None),
        Table("rounds", "Round by round", steps, shown, [_fate(history)]),
        *(_task_table(history, task) for task in history.tasks),
    ]


def _task_table(history: ItemHistory, task: TaskHistory) -> Table:
    asked = [f"Question: {task.question}", f"Expected: {task.expected}", f"Answer: {task.answer or '(none)'}"]
    notes = [*(asked if task.question else ()), f"{MEANINGS[Outcome(task.outcome)]} {task.cause}".strip()]
    title = f"Its task in round {task.round}: {task.outcome}"
    return Table("tasks", title, [{"item": history.item, **asdict(task)}], None, notes)


def _happening(row: Row) -> str:
    lines = [f"{row['action']}: {row['reason']}"]
    if row["replacement"]:
        lines.append(f"In its place: {row['replacement']}")
    elif row["passage"]:
        lines.append(f"Closest in the view: {row['passage']}")
    if not row["shown"]:
        lines.append("The summariser was never shown it.")
    return "\n".join(lines)


def _first_loss(history: ItemHistory) -> Step | None:
    return next((step for step in history.steps if not Verdict(step.verdict).survived), None)


def _fate(history: ItemHistory) -> str:
    if not history.steps:
        return "The trial ended before any view of it was scored."
    if Category(history.category).is_exclusion:
        wrong = [str(step.round) for step in history.steps if not step.survived]
        if wrong:
            return f"It should have gone, and stayed in round {listed(wrong)}."
        return "It was rightly left out."
    loss = _first_loss(history)
    if loss is None:
        return "It was in every view that was scored."
    if loss.survived:
        return f"It left the view in round {loss.round}, and a working path stayed."
    trace = "" if loss.replacement or loss.passage or not history.text else " Nothing stood in its place."
    return f"It was {loss.verdict} in round {loss.round}.{trace}"


def _summary(history: ItemHistory) -> Row:
    loss = _first_loss(history)
    outcomes = ", ".join(dict.fromkeys(task.outcome for task in history.tasks))
    about = {"item": history.item, "category": history.category, "planted": history.planted}
    return about | {"lost_in": loss and loss.round, "outcomes": outcomes}


def _rank(history: ItemHistory) -> tuple[tuple[int, int], bool]:
    outcomes = [task.outcome for task in history.tasks] or [Outcome.SUCCESS]
    return min(_severity(outcome, history.category) for outcome in outcomes), _first_loss(history) is None
