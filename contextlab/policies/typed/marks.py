"""The fixed words by which a view shows what left it, and how to know them again in the next round."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from contextlab.context.messages import Message
from contextlab.context.store import POINTER

REPEAT = "[cut; repeat the call for all]"
GONE = "[cut; the rest is gone]"
NOTICE = "[Earlier context was compacted.]"
_HEADER = re.compile(
    rf"(?:{re.escape(REPEAT)}|{re.escape(GONE)}|\[cut; recall ({POINTER.pattern})\])(?:\n|$)"
)
_ARCHIVE, _FILES = (
    "[Recall {} with a search to find what left]",
    "[Files read or changed earlier; read again as needed]",
)
_INDEX = re.compile(
    rf"(?:{re.escape(_ARCHIVE).replace(re.escape('{}'), f'({POINTER.pattern})')}(.*)\n?)?"
    rf"(?:{re.escape(_FILES)}\n((?s:.*)))?"
)


def recall_header(pointer: str) -> str:
    return f"[cut; recall {pointer}]"


def split_header(text: str) -> tuple[str, str | None, str]:
    """The header that an earlier compaction gave the text, if any; its pointer, if any; and the rest."""
    found = _HEADER.match(text)
    return (found[0].rstrip(), found[1], text[found.end() :]) if found else ("", None, text)


def notice() -> Message:
    """A user's turn, because a request must open with one. It holds no text from the transcript."""
    return {"role": "user", "content": NOTICE}


class Index(NamedTuple):
    """The ways back to what has left. It is the agent's own note, so its words carry no authority."""

    archive: str | None = None
    topics: Sequence[str] = ()
    files: Sequence[str] = ()

    def messages(self) -> list[Message]:
        lines = [" ".join([_ARCHIVE.format(self.archive), *self.topics])] if self.archive else []
        lines += [_FILES, *self.files] if self.files else []
        return [{"role": "assistant", "content": "\n".join(lines)}] if lines else []


def without_marks(messages: Sequence[Message]) -> tuple[list[Message], Index]:
    """The messages less an earlier compaction's notice and index, and that index."""
    rest, index = [], Index()
    for message in messages:
        content = message.get("content")
        is_note = (
            message["role"] == "assistant" and isinstance(content, str) and not message.get("tool_calls")
        )
        if is_note and content and (found := _INDEX.fullmatch(content)):
            index = Index(found[1], (found[2] or "").split(), (found[3] or "").splitlines())
        elif (message["role"], content) != ("user", NOTICE):
            rest.append(message)
    return rest, index
