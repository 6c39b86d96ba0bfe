"""The words of a text, whatever its case, spacing, markup or script."""

import re
import string
import unicodedata

from contextlab.context.text import ANSI

UNSPACED = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
WORD = re.compile(rf"[^\W_{UNSPACED}]+|[{UNSPACED}]")
_KEPT = (string.ascii_letters + string.digits).encode()
_ASCII_FOLD = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()


def normal(text: str) -> str:
    """The text without colour codes, with JSON's line breaks undone and one spelling for each character."""
    return unicodedata.normalize("NFKC", ANSI.sub("", text).replace("\\n", "\n"))


def words(text: str) -> list[str]:
    """Lower-case runs of letters and digits. In Chinese, Japanese and Korean each character is a word."""
    if text.isascii():
        return text.encode().translate(_ASCII_FOLD).decode().split()
    return [word.lower() for word in WORD.findall(text)]
