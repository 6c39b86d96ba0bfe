"""The examples that the rule model is fitted on.

`statements-train.jsonl` is from ActPlane (eunomia-bpf/ActPlane at cce6540, MIT): statements from AGENTS.md
and CLAUDE.md files, labelled by its authors with a model. `sentences/`, `held-out/` and `frames.txt` are
model-written and model-labelled.
"""

import json
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from contextlab.retention.rules.features import tokens, word
from contextlab.retention.rules.lexicon import classes_of, sections
from contextlab.retention.spans import split

HERE = Path(__file__).parent
TARGETS = {"rule": 1.0, "request": 0.1, "other": 0.0}
JOINED_SHARE, FRAMED_SHARE, FILLINGS = 0.25, 0.3, 25
STANDING = {"=not", "=never", "=always", "=must", "=only", "=prefer", "=each", "=forbidden", "=limit"}


class Example(NamedTuple):
    sentences: list[str]
    target: float
    """The probability that at least one of the sentences is a rule."""
    source: str
    """A repository, or the name of a file of sentences."""
    text: str = ""
    weight: float = 1.0


def statements(path: Path) -> list[Example]:
    rows = map(json.loads, path.read_bytes().splitlines())
    return [
        Example(
            [span.words for span in split(row["text"]) if not span.quoted] or [""],
            float(row["type"] == "directive"),
            row["repo"],
            row["text"],
        )
        for row in rows
    ]


def written(folder: Path = HERE / "sentences") -> list[Example]:
    return [
        Example([line], TARGETS[label], path.stem, line)
        for path in sorted(folder.glob("*.txt"))
        for label, lines in sections(path)
        for line in lines
    ]


def joined(examples: list[Example]) -> list[Example]:
    """Sentences run together with small talk, as people type them. A rule stays a rule."""
    rng = random.Random(0)
    whole = [example for example in examples if example.text.endswith((".", "。"))]
    talk = defaultdict(list)
    for example in whole:
        if not example.target:
            talk[example.source].append(example.text)
    longer = []
    for example in whole:
        first, second = rng.sample([example.text, rng.choice(talk[example.source])], 2)
        text = first[:-1] + rng.choice([", ", "; ", " - "]) + second
        longer.append(example._replace(sentences=[text], text=text, weight=JOINED_SHARE))
    return longer


def framed(examples: list[Example]) -> list[Example]:
    """Each frame of `frames.txt`, filled many times."""
    rng = random.Random(0)
    parts = dict(sections(HERE / "frames.txt"))
    fillers = {name: "|".join(lines).split("|") for name, lines in parts.items() if name not in TARGETS}
    single = [(one.sentences[0].lstrip("- "), one) for one in examples if len(one.sentences) == 1]
    chat = [(text, one.target) for text, one in single if one.source.startswith("en-chat")]
    fillers["rule"] = [text for text, target in chat if target == 1]
    fillers["fact"] = [text.rstrip(".") for text, target in chat if target == 0]
    fillers["do"] = [text.rstrip(".") for text, one in single if one.target and _is_plain_command(text)]
    return [
        Example([text], target, "frames", text, FRAMED_SHARE)
        for label, target in TARGETS.items()
        for frame in parts[label] * FILLINGS
        for text in [re.sub(r"\{(\w+)\}", lambda slot: rng.choice(fillers[slot[1]]), frame)]
    ]


def _is_plain_command(text: str) -> bool:
    """Whether it opens with a verb, and nothing in it would make a rule of any frame."""
    words = tokens(text)[1:]
    is_standing = any(word(token).part in STANDING for token in words)
    return "=verb" in classes_of(words[0]) and len(words) < 18 and not (is_standing or ":" in words)
