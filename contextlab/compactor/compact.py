"""The library's one-call entry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from contextlab.compactor.protocol import Resources, Summariser, View
from contextlab.compactor.registry import make_policy
from contextlab.compactor.turns import turn_break, turn_thinks
from contextlab.context.budgets import budget_label, budget_tokens
from contextlab.context.errors import check_count
from contextlab.context.messages import Message, as_messages
from contextlab.context.store import Store
from contextlab.context.tokens import DEFAULT_TOKENIZER, TokenCounter, token_counter
from contextlab.retention.item import RuleScorer


def compact(
    messages: Sequence[Message],
    budget: int | str = 8000,
    policy: str = "typed",
    store: Store | None = None,
    *,
    tokenizer: str = DEFAULT_TOKENIZER,
    summariser: Summariser | None = None,
    classifier: RuleScorer | None = None,
    **options: Any,
) -> View:
    """A view of the `messages` within `budget` tokens, in the format that came in.

    The budget may also be written as "8k", or as a share of the messages such as "10%".
    With a `store`, all that leaves can be recalled. `options` go to the policy: typed takes `hints`.
    Raises BudgetExhausted if the pinned items alone do not fit.
    """
    messages, counter = as_messages(messages), token_counter(tokenizer)
    resources = Resources(store, counter, summariser, classifier)
    reduce, tokens = make_policy(policy, resources, **options), budget_for(budget, messages, counter)
    ending = turn_break(messages) if turn_thinks(messages) else []
    cost = counter.messages(ending)
    if not ending or tokens <= 2 * cost or counter.messages(messages) <= tokens:
        return reduce(messages, tokens)
    view = reduce(messages, tokens - cost)
    return replace(view, messages=view.messages + ending, tokens=view.tokens + cost)


def budget_for(budget: int | str, messages: Sequence[Message], counter: TokenCounter) -> int:
    if isinstance(budget, str):
        return budget_tokens(budget_label(budget), counter.messages(messages))
    check_count("budget", budget, 1)
    return int(budget)
