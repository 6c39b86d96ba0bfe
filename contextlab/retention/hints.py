"""What the user knows and the classifier cannot."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from contextlab.context.errors import ContextLabError, check_type, unknown_name


@dataclass(frozen=True)
class Hints:
    pin: Sequence[str] = ()
    """Regular expressions. A sentence, or a line of tool output, that matches one is pinned."""
    protected_tools: Sequence[str] = ()
    """Tool names or globs. Their results are pinned whole."""
    repeatable_tools: Sequence[str] = ()
    """Tools that are safe to call again, and then give the same information."""
    side_effect_tools: Sequence[str] = ()
    """Tools that must not be called twice. Their results are receipts."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            check_type(f"hint {name}", value, Iterable, "a string or a list of strings")
            texts = (value,) if isinstance(value, str) else tuple(value)
            for text in texts:
                check_type(f"hint {name}", text, str, "a string or a list of strings")
            object.__setattr__(self, name, texts)
        for pattern in self.pin:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ContextLabError(
                    f"the pin pattern {pattern!r} is no regular expression: {error}."
                ) from None

    @classmethod
    def of(cls, declared: "Hints | Mapping[str, Sequence[str]] | None") -> "Hints":
        """From an argument, or the `hints` option of a condition file."""
        if isinstance(declared, Hints | None):
            return declared or cls()
        check_type("hints", declared, Mapping, "contextlab.Hints(...) or a dict")
        for name in declared:
            if name not in cls.__annotations__:
                raise unknown_name("hint", name, cls.__annotations__)
        return cls(**declared)

    def pins(self, text: str) -> bool:
        return any(re.search(pattern, text) for pattern in self.pin)


def names_tool(globs: Sequence[str], tool: str) -> bool:
    return any(fnmatchcase(tool.lower(), glob.lower()) for glob in globs)
