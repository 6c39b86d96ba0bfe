"""Learning what a provider bills from the usage that its replies report."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from contextlab.context.errors import ContextLabError

CLAUDE_RATE = 1.65
"""The most that Claude models were seen to bill for one of our tokens of tool output."""
SAME_TOKENIZER_RATE = 1.08
MAX_RATE = 3.0
MIN_STEP_TOKENS = 500
"""A smaller step says more about a message's overhead than about its text."""
RECENT_STEPS = 12


def prompt_tokens(usage: Any) -> int:
    """The size of a request, cached tokens included, from a number or any provider's usage."""
    if isinstance(usage, int):
        return usage
    is_mapping = isinstance(usage, Mapping) or hasattr(usage, "model_dump")
    fields = dict(usage) if is_mapping else getattr(usage, "__dict__", {})
    if not isinstance(sent := fields.get("prompt_tokens", fields.get("input_tokens")), int):
        raise ContextLabError("a usage must be a number of tokens, or have prompt_tokens or input_tokens.")
    if "prompt_tokens" in fields:
        return sent
    return sent + sum(fields.get(f"cache_{kind}_input_tokens") or 0 for kind in ("read", "creation"))


@dataclass(frozen=True)
class Billing:
    """A request is billed a fixed part, such as tool definitions, and a rate for each token that we count."""

    prior: float = 1.0
    """The rate until a usage is known."""
    counted: int = 0
    billed: int = 0
    """The size of the last request with a known usage, by our count and by the provider's."""
    fixed: int = 0
    is_prefix: bool = False
    """Whether the view has only grown since that request."""
    step_rates: tuple[float, ...] = ()
    """What the latest additions to a request were billed, for each of our tokens."""

    def after(self, counted: int, billed: int) -> "Billing":
        rates = self.step_rates
        if self.is_prefix and counted - self.counted >= MIN_STEP_TOKENS:
            rates = (*rates, (billed - self.billed) / (counted - self.counted))[-RECENT_STEPS:]
        new = Billing(self.prior, counted, billed, 0, True, rates)
        # The rate lies between 1 and the highest, which bounds the fixed part. It moves only when it must.
        fixed = min(self.fixed if self.billed else billed, billed - counted)
        return replace(new, fixed=max(fixed, billed - int(new.highest_rate * counted), 0))

    @property
    def rate(self) -> float:
        return max((self.billed - self.fixed) / self.counted, 1) if self.counted else self.prior

    @property
    def highest_rate(self) -> float:
        """Another tokenizer's rate depends on the text, so the next result may cost more than any so far."""
        seen = max(self.step_rates, default=CLAUDE_RATE if self.billed > self.counted else 1)
        if seen > SAME_TOKENIZER_RATE:
            seen = min(max(seen, CLAUDE_RATE), MAX_RATE)
        return max(seen, self.prior, 1)

    def at_most(self, tokens: int) -> int:
        """The most that a view of this many of our tokens is billed, less the fixed part."""
        known = self.counted * self.is_prefix
        return round(self.rate * known + self.highest_rate * (tokens - known))
