"""One trial: a condition on one seed of a bundle at one budget, through every round and both stages."""

import gc
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from contextlab.bundles.bundle import Task
from contextlab.compactor.protocol import LedgerEntry, Resources, View
from contextlab.context.messages import text_of
from contextlab.context.store import POINTER, Store
from contextlab.context.text import squeeze
from contextlab.context.tokens import token_counter
from contextlab.experiment.code_version import same_code
from contextlab.experiment.history import ItemHistory, TaskHistory, entries_of
from contextlab.experiment.manifest import Memory
from contextlab.experiment.plan import RunPlan
from contextlab.experiment.records import PolicyFault, Status, Trial, TrialRecord
from contextlab.experiment.roles import Roles
from contextlab.experiment.rounds import Reduction, reductions
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Verdict
from contextlab.models.protocol import ModelError
from contextlab.readers.offline import read_offline
from contextlab.retention.item import RetentionClass
from contextlab.scoring.survival import Survival, score_survival
from contextlab.scoring.tasks import Outcome, TaskResult, run_task

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def checked_trial(plan: RunPlan, trial: Trial, roles: Roles | None = None) -> TrialRecord:
    """Raises if the code is not the version that the plan was made with."""
    with same_code(plan.manifest.code_hash, plan.conditions[trial.condition].file_hashes):
        return run_trial(plan, trial, roles)


def run_trial(
    plan: RunPlan, trial: Trial, roles: Roles | None = None, with_histories: bool = False
) -> TrialRecord:
    """A trial that the manifest alone cannot reproduce keeps its items' histories in any case."""
    condition = plan.conditions[trial.condition]
    unrepeatable = bool(roles or plan.host or condition.own)
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # a trial makes many small objects and few cycles
    try:
        return _Trial(plan, trial, roles or Roles(), with_histories or unrepeatable).run()
    finally:
        if usual[0] != OBJECTS_BETWEEN_COLLECTIONS:  # or else another thread's trial restores it
            gc.set_threshold(*usual)


class _Trial:
    def __init__(self, plan: RunPlan, trial: Trial, roles: Roles, with_histories: bool) -> None:
        self.setup, self.condition = plan.manifest.setup, plan.conditions[trial.condition]
        self.drawn = plan.bundle_of(trial.bundle, trial.seed)
        self.bundle, self.budget = self.drawn.bundle, self.drawn.budgets[trial.budget]
        self.counter = token_counter(self.setup.tokenizer)
        self.store = Store() if self.condition.store else None
        self.roles, self.judge = roles, roles.judge or examine_all
        self.record = TrialRecord(trial)
        self.items = {item.id: item for item in self.bundle.key.items}
        self.rows = {item: row for row, item in enumerate(self.items)}
        self.histories = {item.id: ItemHistory.of(item) for item in self.items.values() if with_histories}
        self.unclassified = dict(self.items)
        self.round, self.carried, self.generation = 1, 0, 0

    def run(self) -> TrialRecord:
        roles, seed = self.roles, self.record.trial.seed
        resources = Resources(self.store, self.counter, roles.summariser, roles.classifier, seed)
        rounds = reductions(self.condition, self.bundle, self.budget, resources, self.setup)
        try:
            with closing(rounds):
                for reduction in rounds:
                    self._score(reduction)
                    self.round += 1
        except PolicyFault as fault:
            self._abandon(fault.status, fault.detail, fault.status, fault.tokens)
            self._lose_all()
        except ModelError as error:
            self._abandon(Status.MODEL_ERROR, str(error), error.cause)
            self.record.retry = True
        self._sum_up()
        return self.record

    def _score(self, reduction: Reduction) -> None:
        messages, ledger = reduction.view.messages, list(reduction.view.ledger)
        text = text_of(messages)
        survival = score_survival(self.bundle, self.round, messages, self.store, self.judge)
        self._add_survival(survival, ledger)
        self._add_classes(ledger)
        self._add_event(reduction, survival, text)
        attempt = partial(
            run_task,
            self.bundle,
            # The offline reader sees only the text, and would take the messages apart again for each task.
            view=messages if self.roles.reader else [{"role": "user", "content": text}],
            survival=survival,
            budget=self.budget,
            counter=self.counter,
            store=self.store,
            reader=self.roles.reader or read_offline,
            judge=self.judge,
        )
        due = self.bundle.key.due(self.round)
        with ThreadPoolExecutor(self.roles.concurrency) as pool:
            for task, result in zip(due, (pool.map if self.roles.reader else map)(attempt, due), strict=True):
                self.record.retry |= result.outcome is Outcome.ERROR
                self._add_task(task, result)

    def _add_survival(self, survival: Sequence[Survival], ledger: Sequence[LedgerEntry]) -> None:
        sent = squeeze(" ".join(self.roles.shown))
        for row in survival:
            item = self.items[row.item]
            shown = not sent or any(squeeze(line) in sent for line in item.evidence)
            self._add_row(row, shown=shown)
            if self.histories:
                self.histories[row.item].add_step(item, row, ledger, shown)

    def _add_row(self, row: Survival, **columns: bool) -> None:
        self.record.add(
            "survival",
            row,
            item=self.rows[row.item],
            position=round(row.position, 3),
            distance=round((1 - row.position) * sum(self.drawn.sizes[: row.round])),
            length=0 if row.verdict is Verdict.LOST else len(row.passage),
            **columns,
        )

    def _add_classes(self, ledger: Sequence[LedgerEntry]) -> None:
        """The class that the policy gave each item when it first met it."""
        for item in [item for item in self.unclassified.values() if item.round <= self.round]:
            entry = next(entries_of(item, ledger), None)
            if entry and entry.retention_class:
                self.record.add("classes", item=self.rows[item.id], predicted_class=entry.retention_class)
                del self.unclassified[item.id]

    def _add_event(self, reduction: Reduction, survival: Sequence[Survival] = (), text: str = "") -> None:
        sizes, after = self.drawn.sizes[: self.round], reduction.view.tokens
        rebuilt = self.setup.memory is Memory.REBUILD
        before = sum(sizes) if rebuilt else self.carried + sizes[-1]
        if reduction.events:
            self.generation, trigger = reduction.events[-1].generation, reduction.events[-1].trigger
        elif reduction.status.scored and after != before:
            self.generation, trigger = 1 if rebuilt else self.generation + 1, "round"
        else:
            trigger = ""
        pinned = [row for row in survival if row.retention_class == RetentionClass.PIN]
        self.record.add(
            "events",
            reduction,
            round=self.round,
            budget_tokens=self.budget,
            tokens_before=before,
            tokens_after=after,
            trigger=trigger,
            protected=len(pinned),
            pointers=len(set(POINTER.findall(text))),
            generation=self.generation,
            preserved=reduction.status.scored and all(row.verbatim for row in pinned),
        )
        for event in reduction.events:
            counts = {name: len(getattr(event, name)) for name in ("held", "protected", "lost", "pointers")}
            self.record.add("compactions", event, round=self.round, **counts)
        self.carried = after

    def _add_task(self, task: Task, result: TaskResult) -> None:
        question, cause = task.question, result.error
        about = {"round": task.due, "skill": task.skill, "unprompted": question.unprompted}
        self.record.add("tasks", result, item=self.rows[task.item], cause=cause, **about)
        if self.histories:
            asked = task.id, task.due, question.text, task.answer
            self.histories[task.item].tasks.append(TaskHistory(*asked, result.answer, result.outcome, cause))

    def _abandon(self, status: Status, detail: str, cause: str, tokens: int = 0) -> None:
        """With no view there is nothing to go on from."""
        self._add_event(Reduction(View([], tokens), status, detail))
        for task in self.bundle.key.tasks:
            if task.due >= self.round:
                self._add_task(task, TaskResult(task.id, Outcome.ERROR, "", 0, 0, cause))

    def _lose_all(self) -> None:
        """A policy that breaks keeps nothing from then on. Left unscored, its hard cases would not count."""
        for number in range(self.round, self.setup.rounds + 1):
            for row in score_survival(self.bundle, number, []):
                self._add_row(row, survived=False, verbatim=False, shown=True)

    def _sum_up(self) -> None:
        due = {task.item: task.due for task in sorted(self.bundle.key.tasks, key=lambda task: task.due)}
        for item in self.items.values():
            self.record.add(
                "items", item, item=item.id, planted=item.round, due=due.get(item.id, self.setup.rounds)
            )
        calls, costs = [used for used, _ in self.roles.calls], [cost for _, cost in self.roles.calls]
        self.record.add(
            "trials",
            status=max(self.record.tables["events"]["status"], key=list(Status).index),
            calls=len(calls),
            input_tokens=sum(call.input_tokens for call in calls),
            output_tokens=sum(call.output_tokens for call in calls),
            dollars=None if None in costs else math.fsum(filter(None, costs)),
        )
        if calls:
            self.record.notes["shown"] = self.roles.shown
        if self.histories:
            self.record.notes["stories"] = self.histories
