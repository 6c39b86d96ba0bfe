"""LLMLingua-2: a token classifier drops the words that matter least."""

from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any

from contextlab.baselines.baseline import Package
from contextlab.baselines.steps.cutting import split_tail
from contextlab.baselines.steps.exchange import History, size
from contextlab.context.errors import ContextLabError, missing_extra
from contextlab.context.messages import Kind, Part

MIN_TEXT_TOKENS = 8
MAX_CHUNK_TOKENS = 512
CHUNK_MARGIN_TOKENS = 8
MIN_RATE = 0.01
MARGINS = (1.0, 1.5, 2.0)
_ONE_AT_A_TIME = Lock()


@cache
def load(model: str) -> Any:
    try:
        from llmlingua import PromptCompressor
    except ImportError:
        raise missing_extra("the LLMLingua-2 condition", "llmlingua") from None
    try:
        return PromptCompressor(model, "cpu", {"trust_remote_code": False}, use_llmlingua2=True)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0][:200]
        raise ContextLabError(f"cannot load {model} and tiktoken's vocabulary: {cause}") from None


@dataclass
class Lingua(Package):
    model: str = "microsoft/llmlingua-2-xlm-roberta-large-meetingbank"
    least: float = 0.2
    """The smallest share of a text that one compaction keeps. Its authors report on 2 to 5 times."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._compressor = load(self.model)

    def apply(self, history: History, budget: int) -> History:
        older, tail = split_tail(history, budget, 0)
        texts = [
            {at: part.text for at, part in enumerate(one.parts) if self._is_prose(part)} for one in older
        ]
        tokens = sum(self.counter.text(text) for own in texts for text in own.values())
        rate, least, shorter = 1.0, max(self.least, MIN_RATE), older + tail
        # It keeps more than the rate that it is given, and another try does less harm than a blind cut.
        for margin in MARGINS:
            if (over := size(shorter) - budget) > 0 and rate > least:
                rate = max(rate - margin * over / max(tokens, 1), least)
                edits = ({at: self._compress(text, rate) for at, text in own.items()} for own in texts)
                shorter = [exchange.edited(own) for exchange, own in zip(older, edits, strict=True)] + tail
        return shorter

    def _is_prose(self, part: Part) -> bool:
        """A call's arguments have to stay JSON."""
        has_words = self.counter.text(part.text) >= MIN_TEXT_TOKENS and any(map(str.isalnum, part.text))
        return part.kind in (Kind.TEXT, Kind.RESULT) and has_words

    def _compress(self, text: str, rate: float) -> str:
        with _ONE_AT_A_TIME:
            # It pads every chunk to this length, which makes a short message cost as much as a full chunk.
            length = (
                len(self._compressor.tokenizer.tokenize(text)) + 2 * text.count("\n") + CHUNK_MARGIN_TOKENS
            )
            self._compressor.max_seq_len = min(length, MAX_CHUNK_TOKENS)
            result = self._compressor.compress_prompt(
                [text], rate=rate, force_tokens=["\n", "?"], force_reserve_digit=True, drop_consecutive=True
            )
        return str(result["compressed_prompt"])
