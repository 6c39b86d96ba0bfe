"""The examples that the rule model is fitted on.

`statements-train.jsonl` is from ActPlane (eunomia-bpf/ActPlane at cce6540, MIT): statements from AGENTS.md and
CLAUDE.md files, labelled by its authors with a model. The files in `sentences/` are model-written and
model-labelled.
"""

import json
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from contextlab.retention.rules.lexicon import sections
from contextlab.retention.spans import split

HERE = Path(__file__).parent
TARGETS = {"rule": 1.0, "request": 0.15, "other": 0.0}
JOINED_SHARE = 0.25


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
