"""The library's one-call entry."""

from collections.abc import Sequence
from typing import Any

from contextlab.compactor.protocol import Resources, Summariser, View
from contextlab.compactor.registry import make_policy
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message, as_messages
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.retention.item import RuleScorer


def compact(
    messages: Sequence[Message],
    budget: int = 8000,
    policy: str = "typed",
    store: Store | None = None,
    *,
    tokenizer: str = DEFAULT_TOKENIZER,
    summariser: Summariser | None = None,
    classifier: RuleScorer | None = None,
    **options: Any,
) -> View:
    """A view of OpenAI or Anthropic `messages` within `budget` tokens, in the format that came in.

    With a `store`, all that leaves can be recalled. `options` go to the policy: typed takes `hints`.
    Raises BudgetExhausted if the pinned items alone do not fit.
    """
    if isinstance(budget, bool) or not isinstance(budget, int) or budget < 1:
        raise ContextLabError(f"the budget must be a whole number of tokens above 0, not {budget!r}.")
    if store is not None and not isinstance(store, Store):
        raise ContextLabError(f"the store must be a contextlab.Store, not {type(store).__name__}.")
    resources = Resources(store, token_counter(tokenizer), summariser, classifier)
    return make_policy(policy, resources, **options)(as_messages(messages), budget)
