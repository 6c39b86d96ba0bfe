"""What the formats share: blocks of text, attachments and encoded data."""

import base64
import json
import re
import zlib
from contextlib import suppress
from typing import Any

from contextlab.context.memo import remembered
from contextlab.context.parts import REMOVED, Kind, Part

IMAGE_TOKENS = 1600  # about the most that either provider charges at default detail
PAGE_TOKENS = 2500  # a PDF page is sent as its text and as a picture
BYTES_PER_PAGE = 100_000  # for a file whose pages cannot be counted
BYTES_PER_AUDIO_TOKEN = 500  # 32 tokens a second at 128 kbit/s
CHARACTERS_PER_ENCRYPTED_TOKEN = 4
MAX_INFLATED_BYTES = 10_000_000

TEXT_KEYS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
IMAGES = frozenset({"image", "image_url", "input_image", "computer_screenshot"})
RECORDINGS = frozenset({"audio", "input_audio", "audio_url", "video", "input_video", "video_url"})
FILES = RECORDINGS | {"document", "file", "input_file"}
CACHE_MARKS = ("cache_control", "prompt_cache_breakpoint")
_DATA_URL = re.compile(r"data:([\w.+/-]*)[^,]{0,200};base64,")
_TEXT_FILE = re.compile(r"^text/|json$|xml$|yaml$")
_PAGE = re.compile(rb"/Type\s*/Page\b")
_OBJECT_STREAM = re.compile(rb"/ObjStm\b.{0,300}?stream\r?\n", re.DOTALL)


def block_part(blank: Part, block: dict[str, Any]) -> Part:
    """`blank`, which has the place and the speaker, filled in from the block."""
    kind = block["type"]
    if kind in TEXT_KEYS:
        return blank._replace(text=as_text(block[TEXT_KEYS[kind]]))
    if kind in IMAGES:
        return blank._replace(kind=Kind.IMAGE, encoded_tokens=IMAGE_TOKENS)
    part = opaque_part(blank, block)
    if kind not in FILES:
        return part
    source = block.get("source") or {}
    if source.get("type") == "text":
        return part._replace(text=as_text(source["data"]))
    if source.get("type") == "content":
        return part
    tokens = part.encoded_tokens or PAGE_TOKENS  # a file given by its URL or id
    return part._replace(kind=Kind.MEDIA, text="", encoded_tokens=tokens)


def opaque_part(blank: Part, block: dict[str, Any]) -> Part:
    costs: list[int] = []
    text = as_text(_without_encoded(block, costs))
    return blank._replace(kind=Kind.OPAQUE, text=text, tool=block["type"], encoded_tokens=sum(costs))


def edited_block(block: dict[str, Any], text: str) -> dict[str, Any]:
    """The block with a new text. Its citations go, since they point into the old one."""
    kind = block["type"]
    if kind in TEXT_KEYS:
        return uncited(block) | {TEXT_KEYS[kind]: text}
    if kind == "document" and block["source"]["type"] == "text":
        return block | {"source": block["source"] | {"data": text}}
    in_responses = kind.startswith("input_") and kind not in block  # Chat nests its audio under that name
    marks = {key: block[key] for key in CACHE_MARKS if key in block}
    return {"type": "input_text" if in_responses else "text", "text": text} | marks


def uncited(block: dict[str, Any]) -> dict[str, Any]:
    if block["type"] not in TEXT_KEYS:
        return block
    plain = {key: value for key, value in block.items() if key != "citations"}
    return plain | {key: [] for key in ("annotations", "logprobs") if key in block}


def custom_input(old: str, new: str) -> str:
    """A custom tool takes free text, which policies see and shorten as the argument `input`."""
    arguments = json_object(new)
    if arguments is None or json_object(old) is not None:
        return new
    return as_text(arguments.get("input", REMOVED))


def encrypted_tokens(data: str | None) -> int:
    return len(data or "") // CHARACTERS_PER_ENCRYPTED_TOKEN


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def json_object(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return None


def _without_encoded(value: Any, costs: list[int]) -> Any:
    """A copy without media, ciphertext and cache marks. What each costs is added to `costs`."""
    if isinstance(value, list):
        return [_without_encoded(entry, costs) for entry in value]
    if not isinstance(value, dict):
        return value
    plain = {}
    for key, entry in value.items():
        if isinstance(entry, str) and (tokens := _encoded_tokens(value, key, entry)) is not None:
            costs.append(tokens)
        elif key not in CACHE_MARKS:
            plain[key] = _without_encoded(entry, costs)
    return plain


def _encoded_tokens(holder: dict[str, Any], key: str, text: str) -> int | None:
    if key == "signature":
        return 0
    if key.startswith("encrypted_"):
        return encrypted_tokens(text)
    if url := _DATA_URL.match(text):
        return _file_tokens(text, url[1])
    if key == "result" and holder.get("type") == "image_generation_call":
        return IMAGE_TOKENS
    media_type = holder.get("media_type") or holder.get("mime_type") or holder.get("mimeType")
    if key in ("file_data", "base64") or (key == "data" and media_type and holder.get("type") != "text"):
        return _file_tokens(text, str(media_type))
    return _file_tokens(text, "audio/") if key == "data" and "format" in holder else None


def _file_tokens(encoded: str, media_type: str) -> int:
    size = len(encoded) * 3 // 4
    if media_type.startswith("image/"):
        return IMAGE_TOKENS
    if media_type.startswith(("audio/", "video/")):
        return size // BYTES_PER_AUDIO_TOKEN + 1
    if _TEXT_FILE.search(media_type):
        return size // 3 + 1  # as dense as code
    return PAGE_TOKENS * (_pages(encoded) or size // BYTES_PER_PAGE or 1)


@remembered
def _pages(encoded: str) -> int:
    """The page objects of a PDF, which newer files keep in compressed streams."""
    pages = 0
    with suppress(ValueError, zlib.error):
        data = base64.b64decode(encoded.rpartition(",")[2])
        pages, room = len(_PAGE.findall(data)), MAX_INFLATED_BYTES
        for stream in _OBJECT_STREAM.finditer(data):
            objects = zlib.decompressobj().decompress(memoryview(data)[stream.end() :], max(room, 1))
            pages, room = pages + len(_PAGE.findall(objects)), room - len(objects)
    return pages
