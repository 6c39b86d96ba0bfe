"""Budgets and windows as people write them: 8000, 8,000, 8k or 10%."""

import re

from contextlab.context.errors import ContextLabError

MIN_BUDGET_TOKENS = 50
_BUDGET = re.compile(r"(?P<share>[0-9]{0,3}\.?[0-9]{1,6}) ?%|(?P<tokens>[0-9]{1,9})(?P<unit>[km]?)")
_UNITS = {"": 1, "k": 1000, "m": 1_000_000}


def budget_label(budget: str | int, name: str = "budget") -> str:
    """One spelling for each budget: "10%" or "8000". `name` is what an error calls it."""
    match = _BUDGET.fullmatch(re.sub(r"[,_](?=[0-9]{3}(?![0-9]))", "", str(budget).strip().lower()))
    if not match:
        raise ContextLabError(f"{name} {budget!r}: expected a share such as 10%, or tokens such as 8k.")
    if not match["share"]:
        return str(budget_tokens(str(int(match["tokens"]) * _UNITS[match["unit"]]), 0, name))
    if not 0 < float(match["share"]) <= 100:
        raise ContextLabError(f"{name} {budget}: a share must be above 0% and at most 100%.")
    return f"{float(match['share']):g}%"


def budget_tokens(label: str, whole: int, name: str = "budget") -> int:
    """A share refers to the `whole` transcript's tokens."""
    tokens = int(whole * float(label[:-1]) / 100) if label.endswith("%") else int(label)
    if tokens < MIN_BUDGET_TOKENS:
        raise ContextLabError(
            f"{name} {label} leaves {tokens} tokens, too few for any view. Give at least {MIN_BUDGET_TOKENS}."
        )
    return tokens


def window_tokens(window: str | int) -> int:
    """For a size that can be a share of nothing, such as a model's window."""
    if "%" in str(window):
        raise ContextLabError(f"window {window}: expected tokens, such as 128k.")
    return int(budget_label(window, "window"))
