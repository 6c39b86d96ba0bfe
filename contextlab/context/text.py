"""Sentences and search terms, in scripts with and without spaces."""

import re

ANSI = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")
_SENTENCE_END = re.compile(
    r"""[\n.!?。！？]
        (?: (?<=\n)\s*
          | (?<=[.!?])(?=["'”’)*]{0,3}[ \t])
            (?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\bz\.B\.)(?<!^\d\.)(?<!^\d\d\.)
            ["'”’)*]{0,3}\s+
          | (?<=[。！？])[」』）”]?\s* )""",
    re.VERBOSE | re.MULTILINE,
)
LIST_MARK = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s")
"""What opens an entry of a bulleted or numbered list."""
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[^\W_{UNSPACED}]+")
_ASCII_WORDS = bytes(byte if bytes([byte]).isalnum() else 32 for byte in range(256)).lower()
_PAIR = re.compile(rf"(?=([{UNSPACED}]{{2}}))")


def sentences(text: str) -> list[str]:
    """The text cut after each sentence and line. The pieces keep their white space and join to the text."""
    pieces, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        pieces.append(text[start : end.end()])
        start = end.end()
    return [*pieces, text[start:]] if start < len(text) else pieces


def words_of(text: str) -> list[str]:
    """The lower-case words of scripts that put spaces between them."""
    if text.isascii():  # several times faster than the pattern
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return _WORD.findall(text.lower())


def terms(text: str) -> list[str]:
    """Lower-case words, and pairs of characters for Chinese, Japanese and Korean."""
    return words_of(text) if text.isascii() else words_of(text) + _PAIR.findall(text)


def squeeze(text: str) -> str:
    """The text without colour codes, and with each run of white space as one space."""
    return " ".join(ANSI.sub("", text).split())


def fold(text: str) -> str:
    """Lower case, with the words of `snake_case`, `kebab-case` and `a/path` set apart."""
    return text.lower().replace("_", " ").replace("-", " ").replace("/", " ")
