"""Learning what a provider bills from the usage that its replies report."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from contextlab.context.errors import ContextLabError

CLAUDE_RATE = 1.65
"""The most that Claude models were seen to bill for one of our tokens of tool output."""
MAX_RATE = 3.0
PRIOR_TOKENS = 1000
MIN_STEP_TOKENS = 300
"""A smaller step says more about a message's overhead than about its text."""
RECENT_STEPS = 12


def prompt_tokens(usage: Any) -> int:
    """The size of a request, cached tokens included, from a number or any provider's usage."""
    if isinstance(usage, int):
        return usage
    fields = usage if isinstance(usage, Mapping) else dict(usage) if hasattr(usage, "model_dump") else {}
    # A request that the provider compacted, or that ran its tools, lists each of its steps.
    steps = [dict(step) for step in fields.get("iterations") or ()]
    fields = next((step for step in reversed(steps) if step.get("type") == "message"), fields)
    if not isinstance(sent := fields.get("prompt_tokens", fields.get("input_tokens")), int):
        raise ContextLabError("a usage must be a number of tokens, or have prompt_tokens or input_tokens.")
    if "prompt_tokens" in fields:
        return sent
    return sent + sum(fields.get(f"cache_{kind}_input_tokens") or 0 for kind in ("read", "creation"))


@dataclass
class Billing:
    """A request is billed a fixed part, such as tool definitions, and a rate for each token that we count."""

    prior: float = 1.0
    counted: int = 0
    billed: int = 0
    """The size of the last request with a known usage, by our count and by the provider's."""
    is_prefix: bool = False
    """Whether the view has only grown since that request."""
    steps: deque[tuple[int, int]] = field(default_factory=lambda: deque(maxlen=RECENT_STEPS))

    def observe(self, counted: int, billed: int) -> None:
        if billed <= 0:  # some servers report zeros
            return
        if self.is_prefix and counted - self.counted >= MIN_STEP_TOKENS:
            self.steps.append((counted - self.counted, billed - self.billed))
        self.counted, self.billed, self.is_prefix = counted, billed, True

    @property
    def rate(self) -> float:
        counted, billed = (sum(step[at] for step in self.steps) for at in (0, 1))
        rate = (billed + self.prior * PRIOR_TOKENS) / (counted + PRIOR_TOKENS)
        return max(min(rate, MAX_RATE, self.billed / self.counted if self.counted else rate), 1)

    @property
    def excess(self) -> float:
        """How much more than `rate` the text that the provider has not yet counted may cost."""
        highest = max((billed / counted for counted, billed in self.steps), default=self.prior)
        return max(min(highest, MAX_RATE) / self.rate - 1, 0)

    def room(self, room: int, reserved: int) -> int:
        """How many of our tokens fit in `room` of the provider's. `reserved` is set aside for tools."""
        fixed = max(self.billed - self.rate * self.counted - reserved, 0)
        return max(int((room - fixed) / self.rate), 0)
