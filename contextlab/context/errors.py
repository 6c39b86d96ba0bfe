"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class ContextLabError(Exception):
    """A fault in the input or the set-up. The command line prints it without a traceback."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ContextLabError:
    names = sorted(known)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return ContextLabError(f"unknown {kind} {name!r}. {advice}")


def missing_extra(feature: str, extra: str) -> ContextLabError:
    return ContextLabError(f"{feature} needs the {extra} extra: pip install '.[{extra}]' in the checkout.")
