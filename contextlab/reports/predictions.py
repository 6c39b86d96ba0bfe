"""The chapter's predictions, judged by the margins in predictions.yaml."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from math import inf
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from contextlab.bundles.bundle import Category
from contextlab.context.yaml_file import read_yaml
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
from contextlab.reports.output import Pivot, Table
from contextlab.reports.statistics import MIN_SEEDS, Estimate, difference, estimate, mean
from contextlab.reports.wording import Row, listed, percent
from contextlab.retention.item import RetentionClass

SUMMARY = "uniform-summary"
TITLE = "Predictions fixed before the run"
EXTRACTIVE = "Offline, uniform-summary is an extractive summariser, so rewording is tested only with --model."


class Standing(StrEnum):
    SUPPORTED = "supported"
    INCONCLUSIVE = "inconclusive"
    REFUTED = "refuted"
    NOT_TESTED = "not tested"


_WORST_LAST = [Standing.SUPPORTED, Standing.NOT_TESTED, Standing.INCONCLUSIVE, Standing.REFUTED]


class Prediction(BaseModel, frozen=True, extra="forbid"):
    claim: str
    margin: float
    needs_rewording: bool = Field(False, exclude=True)


class Registered(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1]
    predictions: dict[str, Prediction]
    reader_floor: float
    reader_lead: float
    max_errors: float


class Judgement(NamedTuple):
    evidence: str
    standing: Standing = Standing.NOT_TESTED
    found: Estimate = Estimate(None, None, None, 0)


@cache
def registered() -> Registered:
    return read_yaml(Path(__file__).with_suffix(".yaml"), Registered)


def verdict_table(measures: Measures, scope: Scope) -> Table:
    rows = []
    for name, prediction in registered().predictions.items():
        evidence, standing, found = _judge(name, measures, scope)
        claimed = {**scope.row, "prediction": name, **prediction.model_dump()}
        rows.append(claimed | {"verdict": standing.value, "evidence": evidence} | found.row("value"))
    shown = {"verdict": "{verdict}", "prediction": "{claim}.\n{evidence}"}
    return Table("verdicts", TITLE, rows, shown, _notes(measures))


def overall_verdicts(measures: Measures, brief: bool = False) -> Table:
    """Each bundle and budget is judged alone. With several, the verdicts are counted."""
    tables = [verdict_table(measures, scope) for scope in measures.settings]
    if len(tables) == 1 and not brief:
        return tables[0]
    title = TITLE if len(tables) == 1 else f"{TITLE}, on {len(tables)} pairs of bundle and budget"
    rows, lines, notes = [], [], []
    for judged in zip(*(table.rows for table in tables), strict=True):
        claim, counts = judged[0]["claim"], Counter(row["verdict"] for row in judged)
        rows += [{"claim": claim, "verdict": one.value, "count": counts[one]} for one in Standing]
        verdicts = [f"{one} in {count}" for one, count in counts.items()] if len(counts) > 1 else counts
        lines.append(f"{claim}: {', '.join(verdicts)}.")
        if len(counts) > 1 and (refuted := [row for row in judged if row["verdict"] == Standing.REFUTED]):
            notes.append(f'"{claim}" is refuted on {_places(refuted, measures)}.')
    if brief:
        every = [row for table in tables for row in table.rows]
        return Table("verdicts", title, every, None, lines + _notes(measures))
    return Table(
        "verdict_counts", title, rows, Pivot(["claim"], "verdict", "{count}"), notes + _notes(measures)
    )


def _places(rows: list[Row], measures: Measures) -> str:
    budgets = {name: [row["budget"] for row in rows if row["bundle"] == name] for name in measures.bundles}
    return "; ".join(
        name if own == measures.budgets else f"{name} at {listed(own)}"
        for name, own in budgets.items()
        if own
    )


def _notes(measures: Measures) -> list[str]:
    return [EXTRACTIVE] if SUMMARY in measures.conditions and "summariser" not in measures.roles else []


def _judge(name: str, measures: Measures, scope: Scope) -> Judgement:
    test, conditions = _TESTS[name]
    if absent := [one for one in conditions if one not in measures.conditions]:
        return Judgement(f"There is no run of {listed(absent)}.")
    if measures.mean("over_budget", scope, conditions[0]) == 0:
        return Judgement("The budget holds the whole transcript, so nothing was compacted.")
    for condition in conditions:
        errors = measures.mean("error", scope, condition) or 0
        if errors > registered().max_errors:
            return Judgement(f"{percent(errors)}% of the tasks of {condition} ended in an error.")
    prediction = registered().predictions[name]
    judgement = test(measures, scope, prediction.margin)
    if prediction.needs_rewording and "summariser" not in measures.roles:
        return Judgement(f"With the extractive stand-in: {judgement.evidence}", found=judgement.found)
    return judgement


def reader_check(measures: Measures, scope: Scope) -> Row:
    """How the reader does with all the evidence and with none. `doubt` says why that rules out a verdict."""
    oracle = measures.mean("success", scope, ORACLE)
    empty = mean(measures("success", scope, "empty") + measures("guessed", scope, "empty"))
    weak, doubt = "The reader is too weak to support a verdict on tasks", ""
    if oracle is not None and oracle < registered().reader_floor:
        doubt = f"{weak}: given just the evidence, it passes {percent(oracle)}%."
    elif oracle is None or empty is None:
        doubt = "The reader is untested, so tasks support no verdict. Run oracle and empty too."
    elif oracle - empty < registered().reader_lead:
        doubt = f"{weak}: it gets {percent(empty)}% right with no context at all."
    return {**scope.row, "oracle": oracle, "empty": empty, "doubt": doubt}


def _loses_rules(measures: Measures, scope: Scope, margin: float) -> Judgement:
    lost = estimate(1 - measures("verbatim", scope, SUMMARY, category=Category.RULES))
    evidence = f"It loses {lost:percent} in 100; the claim needs over {percent(margin)}."
    return _judged(lost, "a rule", evidence, above=margin)


def _matches_on_narrative(measures: Measures, scope: Scope, margin: float) -> Judgement:
    gap = measures.lead("survived", scope, TYPED, SUMMARY, category=Category.NARRATIVE)
    evidence = f"Typed's lead is {gap:points} points; a match is within ±{percent(margin)}."
    return _judged(gap, "narrative", evidence, above=-margin, below=margin)


def _loses_by_position(measures: Measures, scope: Scope, margin: float) -> Judgement:
    survival, trial = measures.results.survival, ["bundle", "seed", "budget"]
    rows = survival[(survival.condition == TRUNCATION) & (survival.budget == scope.budget)]
    rows = rows[rows.category.isin(KEPT) & rows.bundle.isin(scope.bundles)]
    rows = rows.join(measures.rounds.groupby(trial, observed=True).budget_tokens.first(), on=trial)
    rows = rows.assign(recent=rows.distance < rows.budget_tokens)
    survived, judgements = Measure(rows, "survived", measures.seeds, ["retention_class", "recent"]), []
    for kind in RetentionClass:
        near, far = (survived(scope, TRUNCATION, kind, side) for side in (True, False))
        if kind is not RetentionClass.DISCARDABLE and (mean(near), mean(far)) != (None, None):
            gap = difference(near, far)
            evidence = (
                f"Recent items lead old ones by {gap:points} points in the least clear class, "
                f"{kind}; the claim needs over {percent(margin)}."
            )
            judgements.append(_judged(gap, f"both a recent and an old {kind} item", evidence, above=margin))
    return max(
        judgements,
        key=lambda one: (_WORST_LAST.index(one.standing), -(one.found.value or 0)),
        default=Judgement("No seed has an item that should be kept."),
    )


def _beats_summary(measures: Measures, scope: Scope, margin: float) -> Judgement:
    if "reader" in measures.roles and (doubt := reader_check(measures, scope)["doubt"]):
        return Judgement(doubt, Standing.INCONCLUSIVE)
    lead = measures.lead("success", scope, TYPED_NO_STORE, SUMMARY)
    evidence = f"With no store, it leads by {lead:points} points; the claim needs over {percent(margin)}."
    return _judged(lead, "tasks under both", evidence, above=margin)


def _judged(found: Estimate, needs: str, evidence: str, above: float, below: float = inf) -> Judgement:
    """The claim is that the true value lies between `above` and `below`."""
    if not found.seeds:
        return Judgement(f"No seed has {needs}.")
    if found.low is None or found.high is None:
        too_few = f"{evidence} A verdict takes {MIN_SEEDS} seeds that test it, not {found.seeds}."
        return Judgement(too_few, Standing.INCONCLUSIVE, found)
    if above < found.low and found.high < below:
        return Judgement(evidence, Standing.SUPPORTED, found)
    refuted = found.high <= above or found.low >= below
    return Judgement(evidence, Standing.REFUTED if refuted else Standing.INCONCLUSIVE, found)


_TESTS: dict[str, tuple[Callable[[Measures, Scope, float], Judgement], Sequence[str]]] = {
    "loses_rules": (_loses_rules, [SUMMARY]),
    "matches_on_narrative": (_matches_on_narrative, [SUMMARY, TYPED]),
    "loses_by_position": (_loses_by_position, [TRUNCATION]),
    "beats_summary": (_beats_summary, [SUMMARY, TYPED_NO_STORE]),
}
