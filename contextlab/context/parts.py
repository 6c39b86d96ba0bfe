"""The pieces that a message is read into, whatever its wire format."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

Message = dict[str, Any]
Place = tuple[str | int, ...]
Changes = Mapping[Place, str | None]
"""The new text at each place in one message, or None for what leaves."""
REMOVED = "[…]"


class Kind(StrEnum):
    TEXT = "text"
    CALL = "call"
    RESULT = "result"
    THINKING = "thinking"
    IMAGE = "image"
    MEDIA = "media"
    """A PDF, a recording or another file with no text that we can read."""
    OPAQUE = "opaque"


class Part(NamedTuple):
    """One piece of a message. A tool result with several blocks has one part for each."""

    message: int
    place: Place
    """The keys that lead from the message to this part's string or block."""
    role: str
    """Whose words these are: system, user, assistant or tool, whatever turn carries them."""
    kind: Kind
    text: str
    """The text; for a call its arguments; for an opaque block its JSON, less any encoded data."""
    tool: str = ""
    """The name of the tool called, of the turn's speaker, or of an opaque block's type."""
    call_id: str = ""
    is_error: bool = False
    encoded_tokens: int = 0
    """An estimate of what the provider bills beyond the text, for media and encrypted data."""
    fixed: bool = False
    """It must stay unedited and in place: a provider's own compaction, or a change to the tools."""
    signed: bool = False
    """It is thinking that the provider rejects once anything before it has changed."""
    atomic: bool = False
    """It cannot be shortened, so any edit removes it."""
    link: str = ""
    """Parts with the same link stay or leave together, as a server tool's call and result do."""
