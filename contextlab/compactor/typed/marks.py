"""The fixed words by which a view shows what left it, and how to know them again in the next round."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from contextlab.context.messages import Message
from contextlab.context.store import POINTER

NOTICE = "[Earlier context was compacted.]"
REPEAT, GONE = "[cut; repeat the call for all]", "[cut; the rest is gone]"
RECALL, REPEAT_OR_RECALL = "[cut; recall {}]", "[cut; repeat the call, or recall {}]"
_ARCHIVE, _FILES = "[Recall {} with a search to find what left]", "[Files read or changed, on disk]"
_BETWEEN_FILES = " | "


def _pattern(mark: str) -> str:
    return re.escape(mark).replace(re.escape("{}"), f"({POINTER.pattern})")


_HEADER = re.compile(f"(?:{'|'.join(map(_pattern, (REPEAT, GONE, RECALL, REPEAT_OR_RECALL)))})(?:\n|$)")
_INDEX = re.compile(rf"(?:{_pattern(_ARCHIVE)}([^\[\n]*))?(?:{_pattern(_FILES)} (.*))?")


def split_header(text: str) -> tuple[str, str | None, str]:
    """The header that an earlier compaction gave the text, if any; its pointer, if any; and the rest."""
    found = _HEADER.match(text)
    return (found[0].rstrip(), found[1] or found[2], text[found.end() :]) if found else ("", None, text)


def notice() -> Message:
    """A user's turn, because a request must open with one. It holds no text from the transcript."""
    return {"role": "user", "content": NOTICE}


class Index(NamedTuple):
    """The ways back to what has left. It is the agent's own note, so its words carry no authority.

    The files stand with the pointer, because the archive has them as they were, should they change or go.
    """

    archive: str | None = None
    topics: Sequence[str] = ()
    files: Sequence[str] = ()

    def messages(self) -> list[Message]:
        words = [_ARCHIVE.format(self.archive), *self.topics] if self.archive else []
        words += [_FILES, _BETWEEN_FILES.join(self.files)] if self.files else []
        return [{"role": "assistant", "content": " ".join(words)}] if words else []


def without_marks(messages: Sequence[Message]) -> tuple[list[Message], Index]:
    """The messages less an earlier compaction's notice and index, and that index."""
    rest, index = [], Index()
    for message in messages:
        content = message.get("content")
        is_note = (
            message["role"] == "assistant" and isinstance(content, str) and not message.get("tool_calls")
        )
        if is_note and content and (found := _INDEX.fullmatch(content)):
            index = Index(
                found[1], (found[2] or "").split(), found[3].split(_BETWEEN_FILES) if found[3] else ()
            )
        elif (message["role"], content) != ("user", NOTICE):
            rest.append(message)
    return rest, index
