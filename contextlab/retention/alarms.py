"""Finding the lines of a log that report a failure."""

import re
from collections.abc import Iterator

from contextlab.context.memo import remembered
from contextlab.context.text import ANSI

STAMP = re.compile(r"(?m)^(?:(?:[^\t\n]{1,120}\t){2})?\ufeff?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6,9}Z ?")
_CARET_COLOUR = re.compile(r"\^\[\[[0-9;]{0,20}m")  # how `gh run view --log` spells them
_CERTAIN_KEYWORDS = (
    "err", "fail", "panic", "exception", "fatal", "traceback", "fault", "exit", "not ok", "critical",
    "conflict", "___ ", "\ne  ", "\ne0", "\ne1", "✕", "✗", "✖", "×", "●", "❌",
)  # fmt: skip
_LIKELY_KEYWORDS = (
    "assert", "denied", "timed out", "abort", "killed", "not found", "cannot", "could not", "unable",
    "expected", "refused", "no such", "undefined", "invalid",
)  # fmt: skip
_CERTAIN = re.compile(
    r"""\#\#\[error\] | \b(?:error|Error|ERROR|fatal|FATAL|panic)(?:\[\w+\]|\ [A-Z]{1,5}\d+)?:
      | [a-z](?:Error|Exception): | \b(?:FAIL|FAILED|FAILURE|ERROR|FATAL|CRITICAL|CONFLICT)\b | ERR[!_]
      | \w\ Error\ (?:in|at)\ | panicked\ at | Traceback\ \( | [Ss]egmentation\ fault
      | level"?[=:]\ ?"?(?:error|fatal) | ^E\d{4}\ \d | \.{3}Failed | ^_{3,200}\ \w
      | \b[1-9]\d{0,8}\ (?:\w+\ )?(?:[Ff]ailed|failing|failures?|errors?)\b
      | [Ee]xit(?:ed\ with)?\ (?:code|status):?\ [1-9]
      | ^E\ {2,}\S | ^not\ ok | ^\s{0,40}(?:[✕✗✖×●❌]|error\ ) | \d\s{1,8}error\s""",
    re.VERBOSE,
)
_LIKELY = re.compile(
    r"""(?<![\w/.-])(?:errors?|fail(?:ed|ure|ures|ing|s)?|fatal|panic|exception|assert(?:ion)?|denied
      | timed\ out|aborted|killed|not\ found|cannot|could\ not|unable\ to|(?:un)?expected|refused|no\ such
      | undefined|invalid|exit\ [1-9])(?![\w/=-]|\.\w) | [a-z](?:error|exception)\b""",
    re.VERBOSE,
)
_BENIGN = re.compile(
    r"""\bPASS(?:ED)?\b(?!\ *[|,]) | \bX(?:FAIL|PASS)\b | \bSKIP | \.\.\.\ ok\b
      | ^\s{0,40}(?:[✓✔√]|ok\ |===\ RUN)
      | (?:Failures|Errors|ERROR|[Ff]ailed|errors)[:=]\ ?0\b
      | \b(?:0|[Nn]o)\ (?:errors|failures)\b""",
    re.VERBOSE,
)
_COUNTED = re.compile(
    r"\b[1-9]\d{0,8} (?:failed|failing|failures?|errors?)\b"
    r"|(?:Failures|Errors|Failed|ERROR)[:=] *[1-9]\d*(?![\w:.])"
)
_WARNING = re.compile(r"\bwarn(?:ing)?\b|\bdebug\b|^\s{2,40}(?:assert|raise|expected =|if )")
MAX_LINE_CHARS = 1000
CERTAIN = 1.0
LIKELY = 0.5
FAINT = 0.2


def plain_log(text: str) -> str:
    """Without colour codes and the timestamps that a CI service puts before every line."""
    if "\x1b" in text:
        text = ANSI.sub("", text)
    if "^[[" in text:
        text = _CARET_COLOUR.sub("", text)
    return STAMP.sub("", text) if STAMP.search(text, 0, 2000) else text


def alarms(plain: str) -> Iterator[tuple[int, float]]:
    """The index of each line that may report a failure, and how surely."""
    for index, line in _lines_with(_CERTAIN_KEYWORDS + _LIKELY_KEYWORDS, plain):
        if strength := _strength(line):
            yield index, strength


def _lines_with(keywords: tuple[str, ...], text: str) -> Iterator[tuple[int, str]]:
    lowered = text.lower()
    starts = set()
    for keyword in keywords:  # str.find is tens of times faster than one pattern with alternatives
        at = lowered.find(keyword)
        while at >= 0:
            starts.add(lowered.rfind("\n", 0, at + 1) + 1)
            end = lowered.find("\n", at + 1)
            at = lowered.find(keyword, end) if end >= 0 else -1
    lines = text.split("\n") if starts else []
    index = counted = 0
    for start in sorted(starts):
        index, counted = index + lowered.count("\n", counted, start), start
        yield index, lines[index][:MAX_LINE_CHARS]


def _is_certain(line: str) -> bool:
    return bool(_CERTAIN.search(line) and (not _BENIGN.search(line) or _COUNTED.search(line)))


def _strength(line: str) -> float:
    if _is_certain(line):
        return CERTAIN
    lowered = line.lower()
    if not _LIKELY.search(lowered) or _BENIGN.search(line):
        return 0.0
    return FAINT if _WARNING.search(lowered) else LIKELY


@remembered
def reports_failure(text: str) -> bool:
    return any(_is_certain(line) for _, line in _lines_with(_CERTAIN_KEYWORDS, plain_log(text)))
