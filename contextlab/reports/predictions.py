"""The chapter's predictions, judged by the margins in predictions.yaml."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import inf
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from contextlab.bundles.bundle import Category
from contextlab.context.yaml_file import read_yaml
from contextlab.reports.measures import ORACLE, TRUNCATION, TYPED, TYPED_NO_STORE, Measures, Scope
from contextlab.reports.output import Pivot, Row, Table
from contextlab.reports.statistics import MIN_SEEDS, Estimate, difference, estimate, mean
from contextlab.reports.wording import cell, listed, percent, points_text, share_text
from contextlab.retention.item import RetentionClass
from contextlab.scoring.tasks import Outcome

SUMMARY = "uniform-summary"
TITLE = "Predictions fixed before the run"
EXTRACTIVE = "Offline, uniform-summary is an extractive summariser, so rewording is tested only with --model."
UNMEASURED = Estimate(None, None, None, 0)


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


@dataclass(frozen=True)
class Judgement:
    evidence: str
    standing: Standing = Standing.NOT_TESTED
    found: Estimate = UNMEASURED


@cache
def registered() -> Registered:
    return read_yaml(Path(__file__).with_suffix(".yaml"), Registered)


def verdict_table(measures: Measures, scope: Scope) -> Table:
    shown = {"verdict": cell("verdict"), "prediction": lambda row: f"{row['claim']}.\n{row['evidence']}"}
    return Table("verdicts", TITLE, _rows(measures, scope), shown, _notes(measures))


def verdicts_in_brief(measures: Measures) -> Table:
    """One line for each prediction."""
    scopes = measures.settings
    rows = [row for scope in scopes for row in _rows(measures, scope)]
    lines = []
    for claim in dict.fromkeys(row["claim"] for row in rows):
        counts = Counter(row["verdict"] for row in rows if row["claim"] == claim)
        verdicts = [f"{one} in {count}" for one, count in counts.items()] if len(counts) > 1 else counts
        lines.append(f"{claim}: {', '.join(verdicts)}.")
    title = TITLE if len(scopes) == 1 else f"{TITLE}, on {len(scopes)} pairs of bundle and budget"
    return Table("verdicts", title, rows, None, lines + _notes(measures))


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
        judgement = _judge(name, measures, scope)
        judged = {"verdict": judgement.standing.value, "evidence": judgement.evidence}
        claimed = {"prediction": name, **prediction.model_dump()}
        rows.append(scope.row | claimed | judged | judgement.found.row("value"))
    return rows


def _places(rows: list[Row], measures: Measures) -> str:
    budgets: dict[str, list[str]] = {}
    for row in rows:
        budgets.setdefault(row["bundle"], []).append(row["budget"])
    return "; ".join(
        name if own == measures.budgets else f"{name} at {listed(own)}" for name, own in budgets.items()
    )


def _notes(measures: Measures) -> list[str]:
    return [EXTRACTIVE] if SUMMARY in measures.conditions and "summariser" not in measures.roles else []


def _judge(name: str, measures: Measures, scope: Scope) -> Judgement:
    test, conditions = _TESTS[name]
    if absent := [one for one in conditions if one not in measures.conditions]:
        return Judgement(f"There is no run of {listed(absent)}.")
    if mean(measures.over_budget(scope, conditions[0])) == 0:
        return Judgement("The budget holds the whole transcript, so nothing was compacted.")
    for condition in conditions:
        errors = mean(measures.errors(scope, condition)) or 0
        if errors > registered().max_errors:
            return Judgement(f"{percent(errors)}% of the tasks of {condition} ended in an error.")
    prediction = registered().predictions[name]
    judgement = test(measures, scope, prediction.margin)
    if prediction.needs_rewording and "summariser" not in measures.roles:
        return Judgement(f"With the extractive stand-in: {judgement.evidence}", found=judgement.found)
    return judgement


def reader_check(measures: Measures, scope: Scope) -> Row:
    """How the reader does with all the evidence and with none. `doubt` says why that rules out a verdict."""
    oracle = mean(measures.success(scope, ORACLE))
    empty = mean(measures.success(scope, "empty") + measures.outcomes[Outcome.GUESSED](scope, "empty"))
    weak, doubt = "The reader is too weak to support a verdict on tasks", ""
    if oracle is not None and oracle < registered().reader_floor:
        doubt = f"{weak}: given just the evidence, it passes {percent(oracle)}%."
    elif oracle is None or empty is None:
        doubt = "The reader is untested, so tasks support no verdict. Run oracle and empty too."
    elif oracle - empty < registered().reader_lead:
        doubt = f"{weak}: it gets {percent(empty)}% right with no context at all."
    return {**scope.row, "oracle": oracle, "empty": empty, "doubt": doubt}


def _loses_rules(measures: Measures, scope: Scope, margin: float) -> Judgement:
    lost = estimate(1 - measures.verbatim(scope, SUMMARY, Category.RULES))
    evidence = f"It loses {share_text(lost)} in 100; the claim needs over {percent(margin)}."
    return _judged(lost, "a rule", evidence, above=margin)


def _matches_on_narrative(measures: Measures, scope: Scope, margin: float) -> Judgement:
    typed, summary = (measures.survived(scope, name, Category.NARRATIVE) for name in (TYPED, SUMMARY))
    gap = difference(typed, summary)
    evidence = f"Typed's lead is {points_text(gap)} points; a match is within ±{percent(margin)}."
    return _judged(gap, "narrative", evidence, above=-margin, below=margin)


def _loses_by_position(measures: Measures, scope: Scope, margin: float) -> Judgement:
    judgements = []
    for kind in RetentionClass:
        near, far = (measures.truncated(scope, TRUNCATION, kind, side) for side in (True, False))
        if kind is not RetentionClass.DISCARDABLE and (mean(near), mean(far)) != (None, None):
            gap = difference(near, far)
            evidence = (
                f"Recent items lead old ones by {points_text(gap)} points in the least clear class, "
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
    lead = difference(measures.success(scope, TYPED_NO_STORE), measures.success(scope, SUMMARY))
    evidence = (
        f"With no store, it leads by {points_text(lead)} points; the claim needs over {percent(margin)}."
    )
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
