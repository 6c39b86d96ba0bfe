"""A model's price and window, from the table that ships inside genai-prices. Nothing is downloaded."""

import math
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import genai_prices
from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import ModelInfo, Provider

from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Usage

UNLISTED_HOSTED_WINDOW_TOKENS = 128_000
UNLISTED_WINDOW_TOKENS = 8192
TIER_STEP_TOKENS = 1000  # some rates rise with the size of the prompt, at whole thousands of tokens


class _Rates(NamedTuple):
    """Dollars for one token."""

    input: float
    cache_read: float
    cache_write: float
    output: float


class Pricing:
    def __init__(self, endpoint: Endpoint) -> None:
        self._entry = entry = _look_up(endpoint)
        self.priced = entry is not None
        listed = entry[1].context_window if entry else None
        self.window = listed or (UNLISTED_HOSTED_WINDOW_TOKENS if endpoint.hosted else UNLISTED_WINDOW_TOKENS)
        # Asking the library for each call took a third as much CPU time as the call.
        self._rates = cache(self._rates_at)

    @property
    def charges_cache_writes(self) -> bool:
        return self.priced and self._rates(TIER_STEP_TOKENS).cache_write > self._rates(TIER_STEP_TOKENS).input

    def cost(self, usage: Usage) -> float | None:
        """In US dollars."""
        if not self.priced:
            return None
        rates = self._rates(max(math.ceil(usage.input_tokens / TIER_STEP_TOKENS), 1) * TIER_STEP_TOKENS)
        read = min(usage.cached_tokens, usage.input_tokens)
        written = min(usage.cache_write_tokens, usage.input_tokens - read)
        counts = (usage.input_tokens - read - written, read, written, usage.output_tokens)
        return sum(rate * count for rate, count in zip(rates, counts, strict=True))

    def _rates_at(self, prompt: int) -> _Rates:
        assert self._entry
        provider, model = self._entry
        extras = [{}, *({f"{kind}_tokens": prompt} for kind in ("cache_read", "cache_write", "output"))]
        fresh, read, written, with_output = (
            model.calc_price(genai_prices.Usage(input_tokens=prompt, **more), provider).total_price
            for more in extras
        )
        return _Rates(*(float(price / prompt) for price in (fresh, read, written, with_output - fresh)))


def _look_up(endpoint: Endpoint) -> tuple[Provider, ModelInfo] | None:
    """A server that the table does not know may be a gateway to the provider, and so cost what that does."""
    for provider, url in ((None, endpoint.url), (endpoint.provider, None)):
        with suppress(LookupError):
            return get_snapshot().find_provider_model(endpoint.name, None, provider, url)
    return None
