"""The fixed words by which a view shows what left it, and how to know them again in the next round."""

import re

from contextlab.context.messages import Message
from contextlab.context.store import POINTER

REPEAT = "[cut; repeat the call for all]"
GONE = "[cut; the rest is gone]"
_HEADER = re.compile(
    rf"(?:{re.escape(REPEAT)}|{re.escape(GONE)}|\[cut; recall ({POINTER.pattern})\])(?:\n|$)"
)
_NOTICE = re.compile(
    rf"\[Earlier context was compacted\.(?: Search what left with recall: ({POINTER.pattern}))?\]"
)


def recall_header(pointer: str) -> str:
    return f"[cut; recall {pointer}]"


def split_header(text: str) -> tuple[str, str | None, str]:
    """The header that an earlier compaction gave the text, if any; its pointer, if any; and the rest."""
    found = _HEADER.match(text)
    return (found[0].rstrip(), found[1], text[found.end() :]) if found else ("", None, text)


def notice(pointer: str | None) -> Message:
    """A user's turn, because a request must open with one. It holds no text from the transcript."""
    where = f" Search what left with recall: {pointer}" if pointer else ""
    return {"role": "user", "content": f"[Earlier context was compacted.{where}]"}


def as_notice(message: Message) -> re.Match[str] | None:
    """The match, whose group is the pointer, if the message is an earlier notice."""
    content = message.get("content")
    return _NOTICE.fullmatch(content) if isinstance(content, str) and message["role"] == "user" else None
