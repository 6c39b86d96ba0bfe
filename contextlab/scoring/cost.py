"""What a series of model calls costs, with a prefix cache."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from contextlab.context.messages import Message
from contextlab.context.tokens import TokenCounter
from contextlab.context.yaml_file import read_yaml

MILLION = 1_000_000
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Prices(BaseModel, frozen=True, extra="forbid"):
    """Dollars for a million tokens, and the cache's terms."""

    input: Amount
    output: Amount
    cache_read: Amount
    cache_write: Amount
    summariser_input: Amount
    summariser_output: Amount
    cache_seconds: Amount
    cache_minimum: Amount


def load_prices(path: str | PathLike[str] | None = None) -> Prices:
    return read_yaml(Path(path) if path else Path(__file__).with_name("prices.yaml"), Prices)


@dataclass(frozen=True, slots=True)
class BilledCall:
    """The tokens of one call, by the price that they are charged at."""

    kind: str
    """turn, refetch or summary."""
    uncached: int = 0
    read: int = 0
    written: int = 0
    output: int = 0
    rewritten: int = 0
    """Of `written`, the tokens lost to churn: as many as had been cached and no longer matched."""
    expired: bool = False

    @property
    def input(self) -> int:
        return self.uncached + self.read + self.written

    def dollars(self, prices: Prices) -> float:
        if self.kind == "summary":
            shown, written = self.uncached * prices.summariser_input, self.output * prices.summariser_output
            return (shown + written) / MILLION
        cached = self.read * prices.cache_read + self.written * prices.cache_write
        return (self.uncached * prices.input + cached + self.output * prices.output) / MILLION


class PrefixCache:
    """Holds the last request. The next one hits as far as its messages are the same."""

    def __init__(self, prices: Prices, counter: TokenCounter) -> None:
        self._prices, self._counter = prices, counter
        self._messages: list[Message] = []
        self._totals = [0]  # the tokens of each prefix of those messages

    def call(
        self, kind: str, messages: Sequence[Message], output: int, idle_seconds: float = 0
    ) -> BilledCall:
        shared = len(self._messages)
        if messages[:shared] != self._messages:
            pairs = enumerate(zip(messages, self._messages, strict=False))
            shared = next((at for at, (new, old) in pairs if new != old), len(messages))
        cached, matched = self._cacheable(self._totals[-1]), self._cacheable(self._totals[shared])
        del self._totals[shared + 1 :]
        for message in messages[shared:]:
            self._totals.append(self._totals[-1] + self._counter.messages([message]))
        self._messages, tokens = list(messages), self._totals[-1]
        if not self._cacheable(tokens):
            return BilledCall(kind, uncached=tokens, output=output)
        if cached and idle_seconds > self._prices.cache_seconds:
            return BilledCall(kind, written=tokens, output=output, expired=True)
        rewritten = min(cached, tokens) - matched
        return BilledCall(kind, read=matched, written=tokens - matched, output=output, rewritten=rewritten)

    def _cacheable(self, tokens: int) -> int:
        return tokens if tokens >= self._prices.cache_minimum else 0
