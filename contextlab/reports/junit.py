"""Checks as JUnit XML, which CI services display."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from contextlab.reports.output import plain, write_file


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


def write_junit(path: Path, condition: str, checks: Sequence[Check], broke: bool = False) -> None:
    """A check that did not pass is a failure of the policy, or an error if the check itself `broke`."""
    bad, tag = sum(not check.passed for check in checks), "error" if broke else "failure"
    counts = {"tests": str(len(checks)), "failures": "0", "errors": "0", f"{tag}s": str(bad)}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name="contextlab check")
    for check in checks:
        case = SubElement(suite, "testcase", classname=_text(condition), name=_text(check.name))
        detail = _text(check.detail)
        result = SubElement(case, "system-out") if check.passed else SubElement(case, tag, message=detail)
        result.text = detail
    indent(root)
    write_file(path, tostring(root, "utf-8", xml_declaration=True) + b"\n")


def _text(text: str) -> str:
    """XML has no way to write control characters or the two last code points of the basic plane."""
    return plain(text).translate({0xFFFE: None, 0xFFFF: None})
