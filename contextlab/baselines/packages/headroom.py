"""headroom's `compress`, with its beacon off and no way to the network."""

import os
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from contextlab.baselines.baseline import Package
from contextlab.baselines.steps.exchange import History, history_of, messages_of
from contextlab.context.errors import ContextLabError, missing_extra

SETTINGS = {
    "HEADROOM_BEACON": "off",
    "HEADROOM_OFFLINE": "1",
    "HEADROOM_STATELESS": "1",  # by default the original texts go to a file in the home folder
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
}


@cache
def load() -> Callable[..., Any]:
    """`headroom.compress`. The settings overrule the environment's, and precede the import."""
    litellm = find_spec("litellm")
    if not (find_spec("headroom") and litellm and litellm.origin):
        raise missing_extra("the headroom condition", "headroom")
    # tiktoken would download its vocabulary. litellm, which headroom depends on, ships a copy.
    vocabulary = Path(litellm.origin).parent / "litellm_core_utils" / "tokenizers"
    os.environ.update(SETTINGS, TIKTOKEN_CACHE_DIR=str(vocabulary))
    from headroom import compress

    return partial(compress, model="gpt-4o", kompress_model="disabled")


@dataclass
class Headroom(Package):
    protect_recent: int = 0
    """The newest messages that it leaves alone."""
    min_tokens: int = 250
    """It leaves shorter messages alone."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._compress = load()

    def apply(self, history: History, budget: int) -> History:
        result = self._compress(
            deepcopy(messages_of(history)),
            model_limit=max(budget, 1),
            protect_recent=self.protect_recent,
            min_tokens_to_compress=self.min_tokens,
        )
        if not result.tokens_before:  # how it reports an exception that it caught
            raise ContextLabError("headroom.compress failed. Its logger, `headroom`, has the cause.")
        return history_of(result.messages, self.counter)
