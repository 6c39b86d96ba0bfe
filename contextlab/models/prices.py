"""A model's price and window, from the table that ships inside genai-prices. Nothing is downloaded."""

from contextlib import suppress

import genai_prices
from genai_prices.data_snapshot import get_snapshot

from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Usage

UNLISTED_HOSTED_WINDOW, UNLISTED_WINDOW = 128_000, 8192


class Listing:
    def __init__(self, endpoint: Endpoint) -> None:
        self._entry = None
        # A server that the table does not know may be a gateway to the provider, and so cost what that does.
        for provider, url in ((endpoint.provider, None), (None, endpoint.url)):
            with suppress(LookupError):
                self._entry = get_snapshot().find_provider_model(endpoint.name, None, provider, url)
        listed = self._entry and self._entry[1].context_window
        self.window = listed or (UNLISTED_HOSTED_WINDOW if endpoint.hosted else UNLISTED_WINDOW)

    @property
    def priced(self) -> bool:
        return self._entry is not None

    def cost(self, usage: Usage) -> float | None:
        """In US dollars."""
        if self._entry is None:
            return None
        provider, model = self._entry
        used = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cache_read_tokens=min(usage.cached_tokens, usage.input_tokens),
        )
        return float(model.calc_price(used, provider).total_price)
