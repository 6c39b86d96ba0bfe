"""A model in the classifier's seat."""

from collections.abc import Sequence

from contextlab.models.prompts import labelled_lines, load_prompts, numbered
from contextlab.models.protocol import Model, Request

BATCH_SENTENCES = 25
MAX_SENTENCE_CHARS = 500
LINE_TOKENS = 12


class ModelScorer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._prompts = load_prompts(__file__)
        self._known: dict[str, float] = {}

    def __call__(self, sentences: Sequence[str]) -> list[float]:
        """A sentence is paid for once, although it comes back in every round."""
        batches = _batches([sentence for sentence in sentences if sentence not in self._known])
        for batch, reply in zip(
            batches, self._model([self._request(batch) for batch in batches]), strict=True
        ):
            self._known |= zip(batch, self._scores(reply.or_raise().text, len(batch)), strict=True)
        return [self._known[sentence] for sentence in sentences]

    def requests(self, sentences: Sequence[str]) -> list[Request]:
        """The calls for these sentences, for an estimate."""
        return [self._request(batch) for batch in _batches(sentences)]

    def _request(self, batch: Sequence[str]) -> Request:
        count = len(batch)
        user = self._prompts["user"].format(
            sentences=numbered(s[:MAX_SENTENCE_CHARS] for s in batch), count=count
        )
        most = LINE_TOKENS * (count + 5)
        return Request.of(
            self._prompts["system"], user, most, check=lambda text: bool(self._scores(text, count))
        )

    def _scores(self, reply: str, count: int) -> list[float]:
        scores = self._prompts["scores"]
        return [scores[label] for label, _ in labelled_lines(reply, scores, count)]


def _batches(sentences: Sequence[str]) -> list[list[str]]:
    distinct = list(dict.fromkeys(sentences))
    return [distinct[start : start + BATCH_SENTENCES] for start in range(0, len(distinct), BATCH_SENTENCES)]
