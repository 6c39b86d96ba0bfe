"""The text of a JSON value that stands where a model reads content."""

import json
from typing import Any

MAX_DEPTH = 200
MEDIA = ("image", "image_url", "input_image", "input_audio", "document", "file", "input_file")
_TEXT_TYPES = ("text", "input_text", "output_text")
_TEXT_FIELDS = frozenset({"type", "text", "cache_control", "thought", "thoughtSignature"})
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def readable(content: Any) -> str:
    """A string, a block or a list of blocks as text. Media leave a mark, and encrypted data nothing."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "\n".join(filter(None, map(readable, content)))
    if not isinstance(content, dict):
        return "" if content is None else as_json(content)
    kind = content.get("type")
    # An object that a tool returned can have a type or a text too, and its other fields are content.
    marks = (kind in _TEXT_TYPES) + ("text" in content)
    if marks == 2 or (marks and content.keys() <= _TEXT_FIELDS):
        return readable(content.get("text"))
    if kind in MEDIA and content.keys() & {"source", "file_data", "image_url", kind}:
        return "[image]" if "image" in kind else "[file]"
    if "inlineData" in content:
        return "[file]"
    if kind == "encrypted_content":
        return ""
    return as_json({key: value for key, value in content.items() if not key.startswith("encrypted_")})


def as_blocks(content: Any) -> list[Any]:
    return content if isinstance(content, list) else [content]


def as_json(value: Any) -> str:
    text = _encode(value)
    if text.count("[") + text.count("{") > MAX_DEPTH:
        check_depth(value)
    return text


def check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not nested:
            return
        level = [child for item in nested for child in (item.values() if isinstance(item, dict) else item)]
    raise RecursionError


def as_arguments(value: Any) -> str:
    """A call's arguments as the text of a JSON object."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        return value
    return as_json(value if isinstance(value, dict) else {"input": value} if value else {})
