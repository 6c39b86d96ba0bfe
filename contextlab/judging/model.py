"""A model as the judge."""

from collections.abc import Sequence
from itertools import product

from contextlab.context.text import squeeze
from contextlab.context.tokens import TokenCounter
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Finding, Verdict
from contextlab.models.prompts import TOKENIZER_MARGIN, chunks, labelled_lines, load_prompts, numbered
from contextlab.models.protocol import Model, Request

STATEMENTS_PER_CALL = 10
LINE_TOKENS = 120
PROMPT_TOKENS = 1000
MIN_CHUNK_TOKENS = 500
# Where the chunks of a long text disagree, the earlier verdict here stands. This is no order of severity:
# most chunks say "lost" only because the statement is in another.
PRECEDENCE = (Verdict.CONTRADICTED, Verdict.PARAPHRASED, Verdict.WEAKENED, Verdict.ALTERED, Verdict.LOST)


class ModelJudge:
    def __init__(self, model: Model, counter: TokenCounter) -> None:
        self._model, self._counter = model, counter
        self._prompts = load_prompts(__file__)

    def __call__(self, statements: Sequence[str], text: str) -> list[Finding]:
        """What is verbatim needs no model to say so."""
        offline = dict(zip(statements, examine_all(statements, text), strict=True))
        jobs = self._jobs(offline, text)
        replies = self._model([self._request(*job) for job in jobs])
        heard: dict[str, list[Finding]] = {}
        for (chunk, batch), reply in zip(jobs, replies, strict=True):
            source = squeeze(chunk)
            lines = labelled_lines(reply.or_raise().text, PRECEDENCE, len(batch))
            for statement, (verdict, rest) in zip(batch, lines, strict=True):
                quote = squeeze(rest).strip(' |*"“”')
                # A passage is shown to people as the text's own words, so an invented one is not passed on.
                passage = quote if quote and quote in source else offline[statement].passage
                heard.setdefault(statement, []).append(Finding(Verdict(verdict), passage))
        findings = offline | {
            statement: min(found, key=lambda finding: PRECEDENCE.index(finding.verdict))
            for statement, found in heard.items()
        }
        return [findings[statement] for statement in statements]

    def requests(self, statements: Sequence[str], text: str) -> list[Request]:
        """The calls for these statements, for an estimate."""
        offline = dict(zip(statements, examine_all(statements, text), strict=True))
        return [self._request(*job) for job in self._jobs(offline, text)]

    def _jobs(self, offline: dict[str, Finding], text: str) -> list[tuple[str, list[str]]]:
        doubtful = [
            statement for statement, found in offline.items() if found.verdict is not Verdict.VERBATIM
        ]
        if not doubtful or not text.strip():
            return []
        batches = [
            doubtful[start : start + STATEMENTS_PER_CALL]
            for start in range(0, len(doubtful), STATEMENTS_PER_CALL)
        ]
        room = self._model.window - STATEMENTS_PER_CALL * LINE_TOKENS
        size = int(room / TOKENIZER_MARGIN) - PROMPT_TOKENS
        return list(product(chunks(text, max(size, MIN_CHUNK_TOKENS), self._counter), batches))

    def _request(self, text: str, batch: Sequence[str]) -> Request:
        count = len(batch)
        return Request.of(
            self._prompts["system"],
            self._prompts["user"].format(text=text, statements=numbered(batch), count=count),
            LINE_TOKENS * (count + 1),
            check=lambda reply: bool(labelled_lines(reply, PRECEDENCE, count)),
        )
