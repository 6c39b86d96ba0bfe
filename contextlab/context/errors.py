"""The errors that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral
from typing import Any


class ContextLabError(Exception):
    """A fault in the input or the set-up. The command line prints it without a traceback."""


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    """For an argument of a public function. `wanted` says in words what `kind` is."""
    if not isinstance(value, kind):
        shown = repr(value) if isinstance(value, str | int | float | None) else f"a {type(value).__name__}"
        raise ContextLabError(f"the {name} must be {wanted}, not {shown[:60]}.")


def check_count(name: str, value: object, least: int = 0) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ContextLabError(f"the {name} must be a whole number from {least}, not {repr(value)[:60]}.")


def unknown_name(kind: str, name: object, known: Iterable[str]) -> ContextLabError:
    names = sorted(known)
    nearest = get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return ContextLabError(f"unknown {kind} {name!r}. {advice}")


def missing_extra(feature: str, extra: str) -> ContextLabError:
    return ContextLabError(f"{feature} needs the {extra} extra: pip install '.[{extra}]' in the checkout.")
