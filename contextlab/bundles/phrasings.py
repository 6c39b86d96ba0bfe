"""The data files that bundles are written from. The two splits share only lists of single words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from contextlab.bundles.bundle import Split

DATA = Path(__file__).parent / "data"
_RARE_SLOT = re.compile(r"\{(?:number|port|ticket|version|date|commit|name|object|place)\}")
Form = Mapping[str, Any]
"""One way to plant a kind: its value's `type` or its `terms`, its task (`ask`), and statements by role."""


@dataclass(frozen=True)
class Phrasings:
    words: Mapping[str, list[str]]
    """For each slot of a template, the templates that can fill it."""
    steps: Mapping[str, Mapping[str, Any]]
    """Tool calls: the `tool`, its `arguments`, and the slot that its output's `lines` come from."""
    forms: Mapping[str, list[Form]]
    digressions: Mapping[str, list[str]]
    """For the slots `chat` and `remark`, sentences to be said seldom."""


def domain_names() -> list[str]:
    return sorted(path.stem for path in (DATA / "development" / "domains").glob("*.yaml"))


@cache
def load_phrasings(split: Split, domain: str) -> Phrasings:
    folder = DATA / split
    own = _read(folder / "domains" / f"{domain}.yaml")
    language, like = own.pop("language", "en"), own.pop("like", domain)
    tools = _read(folder / "tools.yaml")
    words = tools["words"] | _read(folder / "domains" / f"{like}.yaml")
    words |= _read(folder / language / "talk.yaml")
    forms, digressions = (_read(folder / language / f"{name}.yaml") for name in ("items", "digressions"))
    words |= {slot: listed.split() for slot, listed in _read(DATA / f"{language}.yaml").items()}
    words["term"] = [term for kind in forms.values() for form in kind for term in form.get("terms", ())]
    for slot, role in (("chat", "user"), ("remark", "assistant")):
        words[slot] = list(map(_with_aside, words[slot]))
        digressions[slot] += _unasked(forms, role)
    return Phrasings(words | own, tools["steps"], forms, digressions)


def _with_aside(template: str) -> str:
    """Small talk with nothing rare in it gets an aside that has, so that rarity marks no item."""
    return template if _RARE_SLOT.search(template) else f"{template[:-1]}{{aside}}{template[-1]}"


def _unasked(forms: Mapping[str, list[Form]], role: str) -> list[str]:
    """Statements worded as items are, about filler: most of a session's facts are never asked for."""
    return [
        template.replace("{value}", "{" + form["type"] + "}")
        for form in (*forms["state"], *forms["narrative"])
        for template in form["says"].get(role, ())
    ]


def _read(path: Path) -> dict[str, Any]:
    content: dict[str, Any] = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return content
