"""What a run would cost, found by running one seed offline and counting the prompts that it would send."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from contextlab.baselines.extractive import Extractive
from contextlab.compactor.protocol import Passage
from contextlab.context.messages import Message
from contextlab.context.tokens import token_counter
from contextlab.experiment.plan import RunPlan
from contextlab.experiment.roles import ModelOptions, Models, Roles
from contextlab.experiment.trial import run_trial
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Finding
from contextlab.models.protocol import Request, Usage
from contextlab.readers.offline import read_offline
from contextlab.readers.protocol import Question, Tools
from contextlab.retention.rules.model import rule_scores

# A reply is taken to use this share of the cap on its length. A summary is taken to fill its budget.
USUAL_SHARE = {"reader": 0.1, "classifier": 0.3, "judge": 0.25}
COUNTS = ("calls", "input_tokens", "output_tokens")


@dataclass(frozen=True)
class CostEstimate:
    rows: list[dict[str, Any]]
    max_cost: float

    @property
    def cost(self) -> float | None:
        """Of the roles whose price is known."""
        known = [row["cost"] for row in self.rows if row["cost"] is not None]
        return sum(known) if known else None

    def __str__(self) -> str:
        calls, read, written = (sum(row[key] for row in self.rows) for key in COUNTS)
        line = f"Estimate, with nothing cached: {calls:,} calls, {read:,} tokens in, {written:,} out"
        if self.cost is not None:
            over = "it will stop early, at" if self.cost > self.max_cost else "it would stop at"
            decimals = 2 if self.cost >= 1 else 4
            line += f", about ${self.cost:,.{decimals}f}; {over} --max-cost {self.max_cost:g}"
        if unpriced := sorted({row["model"] for row in self.rows if row["cost"] is None}):
            line += f". No price is known for {', '.join(unpriced)}, so --max-cost does not limit it"
        return f"{line}."


def estimate(plan: RunPlan, options: ModelOptions, trials: int) -> CostEstimate:
    """For that many trials of the plan. Each role answers offline, and notes what a model would be sent."""
    counter, endpoints = token_counter(plan.manifest.setup.tokenizer), options.endpoints
    models = Models(replace(options, replay=bool(endpoints)))  # so that it needs no key and writes no file
    real: Any = models.for_trial(counter)
    totals: dict[str, dict[str, Any]] = {role: defaultdict(int) for role in endpoints}
    classified: set[str] = set()

    def note(role: str, requests: Sequence[Request], each: int | None = None) -> None:
        for request in requests:
            tools = json.dumps([asdict(tool) for tool in request.tools])
            read = counter.messages(request.messages) + counter.text(tools)
            written = round(request.max_tokens * USUAL_SHARE[role]) if each is None else each
            cost = models.caller.pricing[endpoints[role]].cost(Usage(read, written))
            for key, amount in zip((*COUNTS, "cost"), (1, read, written, cost), strict=True):
                totals[role][key] = None if amount is None else totals[role][key] + amount

    def classifier(sentences: Sequence[str]) -> Sequence[float]:
        note("classifier", real.classifier.requests([one for one in sentences if one not in classified]))
        classified.update(sentences)
        return rule_scores(sentences)

    def summariser(passages: Sequence[Passage]) -> list[str]:
        requests = real.summariser.requests(passages)
        written = sum(passage.budget for passage in passages if counter.text(passage.text) > passage.budget)
        note("summariser", requests, written // max(len(requests), 1))
        return Extractive(counter)(passages)

    def reader(view: Sequence[Message], question: Question, tools: Tools) -> str:
        answer = read_offline(view, question, tools)
        note("reader", [real.reader.request(view, question)] * (1 + getattr(tools, "fetches", 0)))
        return answer

    def judge(statements: Sequence[str], text: str) -> list[Finding]:
        note("judge", real.judge.requests(statements, text))
        return examine_all(statements, text)

    offline: Any = {"classifier": classifier, "summariser": summariser, "reader": reader, "judge": judge}
    first = [trial for trial in plan.manifest.trials() if trial.seed == trial.repeat == 0]
    for trial in first:
        classified.clear()
        run_trial(plan, trial, Roles(**{role: offline[role] for role in endpoints}))
    scale = trials / len(first)
    rows = [
        {"role": role, "model": endpoints[role].model, **{key: round(own[key] * scale) for key in COUNTS}}
        | {"cost": own["cost"] and round(own["cost"] * scale, 6)}
        for role, own in totals.items()
        if own
    ]
    return CostEstimate(rows, options.max_cost)
