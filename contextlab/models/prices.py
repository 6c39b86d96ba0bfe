"""A model's price and window, from the table that ships inside genai-prices. Nothing is downloaded."""

import math
from contextlib import suppress
from functools import cache

import genai_prices
from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import ModelInfo, Provider

from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Usage

UNLISTED_HOSTED_WINDOW, UNLISTED_WINDOW = 128_000, 8192
TIER_STEP = 1000  # some rates rise with the size of the prompt, at whole thousands of tokens


class Listing:
    def __init__(self, endpoint: Endpoint) -> None:
        self._entry = entry = _look_up(endpoint)
        self.priced = entry is not None
        listed = entry[1].context_window if entry else None
        self.window = listed or (UNLISTED_HOSTED_WINDOW if endpoint.hosted else UNLISTED_WINDOW)
        # Asking the library for each call took a third as much CPU time as the call.
        self._rates = cache(self._rates_at)

    def cost(self, usage: Usage) -> float | None:
        """In US dollars."""
        if not self.priced:
            return None
        fresh, cached, written = self._rates(max(math.ceil(usage.input_tokens / TIER_STEP), 1) * TIER_STEP)
        reused = min(usage.cached_tokens, usage.input_tokens)
        return fresh * (usage.input_tokens - reused) + cached * reused + written * usage.output_tokens

    def _rates_at(self, prompt: int) -> tuple[float, float, float]:
        """Dollars for a token of input, of cached input and of output."""
        assert self._entry
        provider, model = self._entry
        fresh, cached, with_output = (
            model.calc_price(genai_prices.Usage(input_tokens=prompt, **more), provider).total_price
            for more in ({}, {"cache_read_tokens": prompt}, {"output_tokens": prompt})
        )
        return float(fresh / prompt), float(cached / prompt), float((with_output - fresh) / prompt)


def _look_up(endpoint: Endpoint) -> tuple[Provider, ModelInfo] | None:
    """A server that the table does not know may be a gateway to the provider, and so cost what that does."""
    for provider, url in ((None, endpoint.url), (endpoint.provider, None)):
        with suppress(LookupError):
            return get_snapshot().find_provider_model(endpoint.name, None, provider, url)
    return None
