"""When to compact, and how far."""

from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

from contextlab.context.errors import ContextLabError, check_type


class BadTrigger(ContextLabError, ValueError):
    """A ValueError too, so that a condition file's reader can name the place."""


@dataclass(frozen=True)
class Trigger:
    """Shares are of the room: the window less both reserves."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    share: float = 0.9
    """Compact when the view passes this share. It applies whatever else is set."""
    low_water: float = 0.5
    """Compact down to this share."""
    every: int | None = None
    """Also compact after this many model turns."""
    boundaries: bool = False
    """Also compact when the user opens a new task."""
    reserve_tools: int = 0
    """Tokens set aside for tool definitions."""
    reserve_reply: int = 0
    """Tokens set aside for the reply."""
    hold_for: tuple[str, ...] = ()
    """Tools that ask for approval or have side effects, as glob patterns. Compaction waits until the model
    has answered such a call's result."""
    least_freed: float = 0.1
    """A compaction must end this far under `share`, or the compactor is exhausted."""
    stop: bool = True
    """Whether exhaustion is final. If not, the best partial view is used, and protected items may be lost."""

    def __post_init__(self) -> None:
        for name in ("share", "low_water", "least_freed", "reserve_tools", "reserve_reply"):
            check_type(f"trigger's {name}", getattr(self, name), Real, "a number")
        check_type("trigger's every", self.every, Real | None, "a number")
        if not 0 < self.low_water < self.share <= 1:
            raise BadTrigger(
                f"a trigger needs 0 < low_water < share <= 1, not {self.low_water} and {self.share}."
            )
        if not 0 <= self.least_freed < self.share:
            raise BadTrigger(f"least_freed must be from 0 to under share, not {self.least_freed}.")
        if self.every is not None and self.every < 1:
            raise BadTrigger(f"every must be 1 or more, not {self.every}.")
        if min(self.reserve_tools, self.reserve_reply) < 0:
            raise BadTrigger("a reserve cannot be negative.")
        if isinstance(self.hold_for, str):
            raise BadTrigger(f"hold_for is a list of tool names, such as [{self.hold_for!r}].")

    def room(self, window: int) -> int:
        reserved = self.reserve_tools + self.reserve_reply
        if window <= reserved:
            raise BadTrigger(f"a window of {window:,} tokens leaves no room after {reserved:,} reserved.")
        return window - reserved

    def reason(self, tokens: int, room: int, turns: int, at_boundary: bool) -> str | None:
        """Why to compact now, if at all. `turns` counts from the last compaction."""
        if tokens > self.share * room:
            return "share"
        if tokens <= self.low_water * room:
            return None
        if self.boundaries and at_boundary:
            return "boundary"
        return "turns" if self.every and turns >= self.every else None

    def marks(self, room: int) -> list[int]:
        """The sizes to try in turn: the low-water mark, up to the most that still frees enough."""
        highest = max(self.share - self.least_freed, self.low_water)
        return sorted({int(room * s) for s in (self.low_water, (self.low_water + highest) / 2, highest)})
