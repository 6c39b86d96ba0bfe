"""The chapter's predictions, judged by the margins in predictions.yaml."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import inf
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from contextlab.bundles.bundle import Category
from contextlab.context.yaml_file import read_yaml
from contextlab.reports.measures import TRUNCATION, TYPED, Measures, Scope
from contextlab.reports.output import Row
from contextlab.reports.statistics import FEWEST_SEEDS, Estimate, difference, estimate, mean
from contextlab.reports.wording import listed, percent, points_text, share_text
from contextlab.retention.item import RetentionClass
from contextlab.scoring.tasks import Outcome

SUMMARY = "uniform-summary"
UNMEASURED = Estimate(None, None, None, 0)


class Standing(StrEnum):
    SUPPORTED = "supported"
    INCONCLUSIVE = "inconclusive"
    REFUTED = "refuted"


class Prediction(BaseModel, frozen=True, extra="forbid"):
    claim: str
    margin: float


class Registered(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1]
    predictions: dict[str, Prediction]
    reader_floor: float
    reader_lead: float
    most_errors: float


@dataclass(frozen=True)
class Finding:
    evidence: str
    standing: Standing = Standing.INCONCLUSIVE
    found: Estimate = UNMEASURED


@cache
def registered() -> Registered:
    return read_yaml(Path(__file__).with_suffix(".yaml"), Registered)


def judge_prediction(name: str, measures: Measures, scope: Scope) -> Finding:
    test, conditions = _TESTS[name]
    if absent := [one for one in conditions if one not in measures.conditions]:
        return Finding(f"Not tested: there is no run of {listed(absent)}.")
    for condition in conditions:
        errors = mean(measures.errors(scope, condition)) or 0
        if errors > registered().most_errors:
            return Finding(f"Not tested: {percent(errors)}% of the tasks of {condition} ended in an error.")
    return test(measures, scope, registered().predictions[name].margin)


def reader_check(measures: Measures, scope: Scope) -> Row:
    """How the reader does with all the evidence and with none. `doubt` says why that rules out a verdict."""
    oracle = mean(measures.success(scope, "oracle"))
    empty = mean(measures.success(scope, "empty") + measures.outcomes[Outcome.GUESSED](scope, "empty"))
    weak, doubt = "The reader is too weak to support a verdict on tasks", ""
    if oracle is not None and oracle < registered().reader_floor:
        doubt = f"{weak}: given just the evidence, it passes {percent(oracle)}%."
    elif oracle is None or empty is None:
        doubt = "The reader is untested, so tasks support no verdict. Run oracle and empty too."
    elif oracle - empty < registered().reader_lead:
        doubt = f"{weak}: it gets {percent(empty)}% right with no context at all."
    return {**scope.row, "oracle": oracle, "empty": empty, "doubt": doubt}


def _loses_rules(measures: Measures, scope: Scope, margin: float) -> Finding:
    lost = estimate(1 - measures.verbatim(scope, SUMMARY, Category.RULES))
    evidence = f"It loses {share_text(lost)} in 100; the claim needs over {percent(margin)}."
    return _judged(lost, "a rule", evidence, above=margin)


def _matches_on_narrative(measures: Measures, scope: Scope, margin: float) -> Finding:
    typed, summary = (measures.survived(scope, name, Category.NARRATIVE) for name in (TYPED, SUMMARY))
    gap = difference(typed, summary)
    evidence = f"Typed's lead is {points_text(gap)} points; a match is within ±{percent(margin)}."
    return _judged(gap, "narrative", evidence, above=-margin, below=margin)


def _loses_by_position(measures: Measures, scope: Scope, margin: float) -> Finding:
    findings = []
    for kind in RetentionClass:
        near, far = (measures.truncated(scope, TRUNCATION, kind, side) for side in (True, False))
        if kind is not RetentionClass.DISCARDABLE and (mean(near), mean(far)) != (None, None):
            gap = difference(near, far)
            evidence = (
                f"Recent items lead old ones by {points_text(gap)} points in the least clear class, "
                f"{kind}; the claim needs over {percent(margin)}."
            )
            findings.append(_judged(gap, f"both a recent and an old {kind} item", evidence, above=margin))
    return max(
        findings,
        key=lambda finding: (list(Standing).index(finding.standing), -(finding.found.value or 0)),
        default=Finding("Not tested: no seed has an item that should be kept."),
    )


def _beats_summary(measures: Measures, scope: Scope, margin: float) -> Finding:
    if "reader" in measures.seats and (doubt := reader_check(measures, scope)["doubt"]):
        return Finding(doubt)
    lead = difference(measures.success(scope, TYPED), measures.success(scope, SUMMARY))
    evidence = f"Its lead is {points_text(lead)} points; the claim needs over {percent(margin)}."
    return _judged(lead, "tasks under both", evidence, above=margin)


def _judged(found: Estimate, needs: str, evidence: str, above: float, below: float = inf) -> Finding:
    """The claim is that the true value lies between `above` and `below`."""
    if not found.seeds:
        return Finding(f"Not tested: no seed has {needs}.")
    if found.low is None or found.high is None:
        return Finding(
            f"{evidence} A verdict takes {FEWEST_SEEDS} seeds that test it, not {found.seeds}.", found=found
        )
    if above < found.low and found.high < below:
        return Finding(evidence, Standing.SUPPORTED, found)
    refuted = found.high <= above or found.low >= below
    return Finding(evidence, Standing.REFUTED if refuted else Standing.INCONCLUSIVE, found)


_TESTS: dict[str, tuple[Callable[[Measures, Scope, float], Finding], Sequence[str]]] = {
    "loses_rules": (_loses_rules, [SUMMARY]),
    "matches_on_narrative": (_matches_on_narrative, [SUMMARY, TYPED]),
    "loses_by_position": (_loses_by_position, [TRUNCATION]),
    "beats_summary": (_beats_summary, [SUMMARY, TYPED]),
}
