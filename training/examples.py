"""The examples that the rule model is fitted on.

`statements-train.jsonl` is from ActPlane (eunomia-bpf/ActPlane at cce6540, MIT): statements from AGENTS.md
and CLAUDE.md files, labelled by its authors with a model. `user-rules.jsonl` holds turns from public agent
sessions, model-labelled. The files in this folder are model-written and model-labelled.
"""

import hashlib
import json
import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from contextlab import classify, read_transcript
from contextlab.context.text import squeeze
from contextlab.retention.rules.features import tokens, word
from contextlab.retention.rules.lexicon import classes_of, sections
from contextlab.retention.spans import split

HERE = Path(__file__).parent
TEACHER = HERE / "teacher.tsv"
FOLDS = 5
FILLINGS = 25
AGENT_SENTENCES = 500
LABELS = ("rule", "task", "request", "other")
STANDING = {"=not", "=never", "=always", "=must", "=only", "=prefer", "=each", "=forbidden", "=limit"}
_PROSE = re.compile(r"(?:[-*] |\d+\. )?([A-Z`](?:\S* ){5,45}\S*[^:,.])\.?")


class Example(NamedTuple):
    sentences: list[str]
    label: str
    """One of LABELS, or disputed. A rule or a task constraint may be in any one of the sentences."""
    kind: str
    """The body of data that it is from, which decides its weight."""
    source: str
    """A repository's owner, or the name of a file."""
    fold: int
    turn: str = ""
    """The same for examples that were said together."""
    taught: float | None = None
    """The teacher's log odds that it is a rule, if `teach.py` has scored it."""


def key_of(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def read_rows(path: Path) -> list[dict[str, Any]]:
    """Each row with its repository's owner, and a fold that all of that owner's rows share."""
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    for row in rows:
        row["owner"] = re.split("[/+]", row.get("repo") or row["file"])[0]
    owners = sorted({row["owner"] for row in rows})
    return [row | {"fold": owners.index(row["owner"]) % FOLDS} for row in rows]


def user_rows(folder: Path, sessions: Path) -> list[dict[str, Any]]:
    """The labelled turns with their line breaks, which only the sessions have kept.

    A row that a harness wrote may be no turn of its session, and stays as it is.
    """
    rows, typed = read_rows(folder / "user-rules.jsonl"), {}
    for name in sorted({row["file"] for row in rows}):
        for message in read_transcript(sessions / name).messages:
            if message["role"] == "user" and message["content"]:
                typed[name, squeeze(message["content"])] = message["content"]
    return [row | {"text": typed.get((row["file"], squeeze(row["text"])), row["text"])} for row in rows]


def load(folder: Path, sessions: Path) -> list[Example]:
    real = [*statements(folder / "statements-train.jsonl"), *user_turns(user_rows(folder, sessions))]
    made_up = [*pasted(), *beside_their_like(written(), real), *remarks()]
    return taught([*real, *narration(sessions, real), *made_up])


def remarks() -> list[Example]:
    """The fact model's reports and small talk. Its other sentences may be meant to bind.

    Those in `facts/more` are left out, because they lower the recall on held-out rules.
    """
    plain = (one for one in written(HERE / "facts") if one.label not in ("decision", "waiting", "dead-end"))
    return [one._replace(label="other", kind="typed") for one in plain]


def taught(examples: list[Example], path: Path = TEACHER) -> list[Example]:
    scores = {key: float(score) for key, score in map(str.split, path.read_text("utf-8").splitlines())}
    return [one._replace(taught=scores.get(key_of(" ".join(one.sentences)))) for one in examples]


def said_in(folder: Path) -> Iterator[tuple[str, str, str]]:
    """The owner, role and words of each sentence in the OWNER+REPOSITORY/ folders."""
    for path in sorted(folder.glob("*/*")):
        owner, items = path.parent.name.partition("+")[0], classify(read_transcript(path).messages)
        yield from ((owner, item.role, item.words) for item in items if item.is_sentence)


def narration(sessions: Path, real: list[Example]) -> Iterator[Example]:
    """Agents' sentences from each owner. They are real technical prose, and are taken to hold no rules."""
    folds, said = {one.source: one.fold for one in real if one.kind == "user"}, defaultdict(set)
    for owner, role, words in said_in(sessions):
        if role == "assistant" and owner in folds and 20 < len(words) < 300 and words[0].isalpha():
            said[owner].add(words)
    for owner, own in said.items():
        for words in random.Random(0).sample(sorted(own), min(len(own), AGENT_SENTENCES)):
            yield Example([words], "other", "agent", owner, folds[owner])


def beside_their_like(examples: list[Example], real: list[Example]) -> Iterator[Example]:
    """The `-hard` files imitate real errors, so a line is held out with the real sentence most like it."""
    bags = [(set(tokens(text)), one.fold) for one in real for text in one.sentences]
    counts = Counter(token for bag, _ in bags for token in bag)
    for one in examples:
        if one.source.endswith("-hard"):
            own = set(tokens(one.sentences[0]))
            likeness = [
                sum(counts[token] ** -0.5 for token in own & bag) / len(bag) ** 0.5 for bag, _ in bags
            ]
            yield one._replace(fold=bags[likeness.index(max(likeness))][1])
        else:
            yield one


def statements(path: Path) -> Iterator[Example]:
    for row in read_rows(path):
        label = "rule" if row["type"] == "directive" else "other"
        if sentences := _sentences(row["text"]):
            yield Example(sentences, label, "statement", row["owner"], row["fold"], row["repo"])


def user_turns(rows: list[dict[str, Any]]) -> Iterator[Example]:
    """Each sentence with the label of a passage that it overlaps, and then each labelled passage alone."""
    for row in rows:
        text, end, turn = squeeze(row["text"]), 0, row["file"] + row["turn"]
        passages = [(first, last, label.replace("standing", "rule")) for first, last, label in row["rules"]]
        for sentence in _sentences(row["text"]):
            start = text.find(squeeze(sentence), end)
            end = start + len(squeeze(sentence))
            labels = (label for first, last, label in passages if first < end and start < last)
            yield Example([sentence], next(labels, "other"), "user", row["owner"], row["fold"], turn)
        for first, last, label in passages:
            yield Example([text[first:last]], label, "passage", row["owner"], row["fold"])


def pasted() -> Iterator[Example]:
    for at, (name, lines) in enumerate(sections(HERE / "turns.txt")):
        for line in lines:
            label = {"!": "rule", "~": "task"}.get(line[0], "request")
            for sentence in _sentences(line.lstrip("!~")):
                yield Example([sentence], label, "pasted", "turns", at % FOLDS, name)


def written(folder: Path = HERE / "sentences") -> list[Example]:
    return [
        Example([line], label, "typed" if "typed" in path.stem else "written", path.stem, fold)
        for path in sorted(folder.glob("*.txt"))
        for label, lines in sections(path)
        for line in lines
        for fold in [zlib.crc32(line.encode()) % FOLDS]
    ]


def joined(examples: list[Example]) -> Iterator[Example]:
    """Sentences run together with small talk, as people type them. A rule stays a rule."""
    rng = random.Random(0)
    whole = [one for one in examples if one.kind == "written" and one.sentences[0].endswith((".", "。"))]
    talk = defaultdict(list)
    for one in whole:
        if one.label == "other":
            talk[one.source] += one.sentences
    for one in whole:
        first, second = rng.sample([*one.sentences, rng.choice(talk[one.source])], 2)
        yield one._replace(sentences=[first[:-1] + rng.choice([", ", "; ", " - "]) + second], kind="joined")


def framed(examples: list[Example]) -> list[Example]:
    """Each frame of `frames.txt`, filled many times."""
    rng = random.Random(0)
    parts = dict(sections(HERE / "frames.txt"))
    fillers = {name: "|".join(lines).split("|") for name, lines in parts.items() if name not in LABELS}
    single = [
        (one.sentences[0].lstrip("- "), one)
        for one in examples
        if len(one.sentences) == 1 and one.kind in ("statement", "written")
    ]
    chat = [(text, one.label) for text, one in single if one.source.startswith("en-chat")]
    fillers["rule"] = [text for text, label in chat if label == "rule"]
    fillers["fact"] = [text.rstrip(".") for text, label in chat if label == "other"]
    fillers["do"] = [text.rstrip(".") for text, one in single if one.label != "other" and _is_command(text)]
    return [
        Example(
            [re.sub(r"\{(\w+)\}", lambda slot: rng.choice(fillers[slot[1]]), frame)], label, "framed", "", 0
        )
        for label in LABELS
        for frame in parts.get(label, []) * FILLINGS
    ]


def _sentences(text: str) -> list[str]:
    return [span.words for span in split(text) if not span.quoted]


def _is_command(text: str) -> bool:
    """Whether it opens with a verb, and nothing in it would make a rule of any frame."""
    words = tokens(text)[1:]
    is_standing = any(word(token).part in STANDING for token in words)
    return "=verb" in classes_of(words[0]) and len(words) < 18 and not (is_standing or ":" in words)


def turns(examples: list[Example]) -> Iterator[tuple[str, list[Example]]]:
    """The examples in the company that they keep, with the speaker's role."""
    rng = random.Random(0)
    together, talk = defaultdict(list), defaultdict(list)
    for one in examples:
        if one.turn:
            together[one.kind, one.source, one.turn].append(one)
        if one.kind in ("statement", "written", "typed"):
            yield "user", [one]
        if one.kind == "written":
            talk[one.source, one.fold].append(one._replace(kind="talk"))
        elif one.kind == "statement" and (len(one.sentences) == 1 or one.label == "other"):
            prose = filter(None, map(_PROSE.fullmatch, (text.replace("**", "") for text in one.sentences)))
            talk["", one.fold] += [one._replace(sentences=[f"{found[1]}."], kind="prose") for found in prose]
    for (kind, _, _), said in together.items():
        if kind == "statement":
            yield from ((role, [one._replace(kind="file") for one in said]) for role in ("user", "tool"))
        else:
            yield "user", said
    for said in talk.values():
        rules = [one for one in said if one.label == "rule"]
        others = [one for one in said if one.label != "rule"]
        for rule in rules:
            yield (
                "user",
                sorted([rule, *rng.choices(others, k=rng.randint(1, 9))], key=lambda _: rng.random()),
            )
