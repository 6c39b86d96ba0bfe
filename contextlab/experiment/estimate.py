"""What a run would cost, found by running one seed offline and counting the prompts that it would send."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from contextlab.baselines.extractive import Extractive
from contextlab.baselines.model_summariser import ModelSummariser
from contextlab.compactor.protocol import Passage
from contextlab.context.messages import Message
from contextlab.context.tokens import TokenCounter
from contextlab.experiment.roles import ModelCall, ModelOptions, Roles, usage_by_role
from contextlab.judging.model import ModelJudge
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Finding
from contextlab.models.protocol import Reply, Request, Usage
from contextlab.readers.model import ModelReader
from contextlab.readers.offline import read_offline
from contextlab.readers.protocol import Question, Tools
from contextlab.retention.model_scorer import ModelScorer
from contextlab.retention.rules.model import rule_scores

# A reply is taken to use this share of the cap on its length. A summary is taken to fill its budget.
USUAL_SHARE = {"reader": 0.1, "classifier": 0.3, "judge": 0.25}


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
        calls, read, written = (
            sum(row[k] for row in self.rows) for k in ("calls", "input_tokens", "output_tokens")
        )
        line = f"Estimate, with nothing cached: {calls:,} calls, {read:,} tokens in, {written:,} out"
        if self.cost is not None:
            over = "it will stop early, at" if self.cost > self.max_cost else "it would stop at"
            decimals = 2 if self.cost >= 1 else 4
            line += f", about ${self.cost:,.{decimals}f}; {over} --max-cost {self.max_cost:g}"
        if unpriced := sorted({row["model"] for row in self.rows if row["cost"] is None}):
            line += f". No price is known for {', '.join(unpriced)}, so --max-cost does not limit it"
        return f"{line}."


def estimate(
    options: ModelOptions, counter: TokenCounter, trials: Iterable[Callable[[Roles], object]], scale: float
) -> CostEstimate:
    """Each of `trials` runs one trial with the roles that it is given. The run is `scale` times them all."""
    calls: list[ModelCall] = []
    for trial in trials:
        trial(_Counting(options, counter, calls).roles())
    rows = usage_by_role(calls)
    for row in rows:
        del row["errors"]
        row |= {key: round(row[key] * scale) for key in ("calls", "input_tokens", "output_tokens")}
        row["cost"] = row["cost"] and round(row["cost"] * scale, 6)
    return CostEstimate(rows, options.max_cost)


@dataclass(frozen=True)
class _Silent:
    """A model that is never called: writing a prompt needs only its window."""

    window: int

    def __call__(self, requests: Sequence[Request]) -> list[Reply]:
        raise NotImplementedError


class _Counting:
    """Each role answers as it does offline, and notes what a model would have been sent."""

    def __init__(self, options: ModelOptions, counter: TokenCounter, calls: list[ModelCall]) -> None:
        from contextlab.models.prices import Pricing  # the price table takes most of a second to load

        self._options, self._counter, self._calls = options, counter, calls
        self._listings = {role: Pricing(endpoint) for role, endpoint in options.endpoints.items()}
        self._models = {role: _Silent(options.window or one.window) for role, one in self._listings.items()}
        self._classified: set[str] = set()

    def roles(self) -> Roles:
        offline: dict[str, Any] = {role: getattr(self, f"_{role}") for role in self._models}
        return Roles(**offline)

    def _classifier(self, sentences: Sequence[str]) -> Sequence[float]:
        new = [sentence for sentence in sentences if sentence not in self._classified]
        self._classified.update(new)
        self._note("classifier", ModelScorer(self._models["classifier"]).requests(new))
        return rule_scores(sentences)

    def _summariser(self, passages: Sequence[Passage]) -> list[str]:
        requests = ModelSummariser(self._models["summariser"], self._counter, []).requests(passages)
        written = sum(
            passage.budget for passage in passages if self._counter.text(passage.text) > passage.budget
        )
        self._note("summariser", requests, written // max(len(requests), 1))
        return Extractive(self._counter)(passages)

    def _reader(self, view: Sequence[Message], question: Question, tools: Tools) -> str:
        answer = read_offline(view, question, tools)
        request = ModelReader(self._models["reader"], self._options.text_tools).request(view, question)
        self._note("reader", [request] * (1 + getattr(tools, "fetches", 0)))
        return answer

    def _judge(self, statements: Sequence[str], text: str) -> list[Finding]:
        self._note("judge", ModelJudge(self._models["judge"], self._counter).requests(statements, text))
        return examine_all(statements, text)

    def _note(self, role: str, requests: Sequence[Request], each: int | None = None) -> None:
        for request in requests:
            tools = json.dumps([asdict(tool) for tool in request.tools])
            read = self._counter.messages(request.messages) + self._counter.text(tools)
            written = round(request.max_tokens * USUAL_SHARE[role]) if each is None else each
            cost = self._listings[role].cost(Usage(read, written))
            self._calls.append(ModelCall(role, self._options.endpoints[role].model, read, written, cost))
