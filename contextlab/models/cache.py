"""Replies on disk, one file a call, named by all that determines the call. Prompts are not stored."""

import hashlib
import os
import threading
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from contextlab.context.errors import ContextLabError
from contextlab.context.files import write_whole
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Reply

FORMAT_VERSION = 1
_REPLY = TypeAdapter(Reply)


def call_key(endpoint: Endpoint, body: bytes, repeat: int) -> str:
    """`body` holds the model, the parameters and the prompt."""
    return hashlib.sha256(f"{endpoint.provider} {endpoint.url} {repeat} ".encode() + body).hexdigest()


class CallCache:
    """Files appear whole or not at all, so processes can share a folder and a kill damages nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute() / f"calls-v{FORMAT_VERSION}"

    def create(self) -> None:
        """Find out now, and not after a paid call, whether replies can be kept."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._folder / ".gitignore", b"*\n")
        except OSError as error:
            raise ContextLabError(
                f"{self._folder.parent}: cannot hold the call cache: {error.strerror}. Change --cache."
            ) from None

    def get(self, key: str) -> Reply | None:
        """The call's answer, or else its latest failure. A damaged file counts as none."""
        try:
            reply = _REPLY.validate_json((self._folder / f"{key}.json").read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            return None
        return reply if reply.text or reply.calls or reply.failure else None

    def put(self, key: str, reply: Reply) -> Reply:
        """Keep `reply`, unless another process got an answer first. Returns the one that stands."""
        if (earlier := self.get(key)) and not earlier.failure:
            return earlier
        # No fsync, which took longer than all else: a power cut can only cost the newest calls again.
        scratch = self._folder / f".{key}.{os.getpid()}.{threading.get_ident()}"
        scratch.write_bytes(_REPLY.dump_json(reply, exclude_defaults=True))
        scratch.replace(self._folder / f"{key}.json")
        return reply
