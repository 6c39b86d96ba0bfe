"""Measure the rule model on unseen text: python -m training.evaluate DATA_FOLDER SESSIONS_FOLDER."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean, mode
from unittest.mock import patch

import numpy as np
from scipy.stats import mannwhitneyu

from contextlab import Compactor, Trigger, read_transcript
from contextlab.context.memo import forget
from contextlab.context.messages import text_of
from contextlab.context.text import squeeze
from contextlab.context.tokens import token_counter
from contextlab.retention import statements
from contextlab.retention.rules.model import THRESHOLD, Model, fitted
from training.examples import FOLDS, HERE, Example, load, read_rows, turns, user_rows, written
from training.fit import fit

Scores = dict[tuple[str, str], list[float]]
"""By what was measured, and by label."""
WINDOW = 64_000
LOW_WATER = 0.125
TURNS = "turns", "turns without the largest owner"


def measure(folder: Path, sessions: Path, examples: list[Example], models: list[Model]) -> Scores:
    """Each text is read by the model that saw nothing from its repository's owner."""

    def said(text: str, fold: int) -> list[statements.Statement]:
        with patch.object(statements, "fitted", lambda: models[fold]):
            return list(statements.statements(text, "user", None, token_counter()))

    scores: Scores = defaultdict(list)
    rows = user_rows(folder, sessions)
    largest = mode(row["owner"] for row in rows)
    for row in rows:
        text, end, inside, found = squeeze(row["text"]), 0, defaultdict(list), []
        for one in said(row["text"], row["fold"]):
            start = text.find(squeeze(one.words), end)
            end = start + len(squeeze(one.words))
            passages = [tuple(rule) for rule in row["rules"] if rule[0] < end and start < rule[1]]
            for passage in passages:
                inside[passage].append((one.confidence, one.standing))
            found += [] if passages else [("other", one.confidence)]
        for passage in row["rules"]:
            confidence, standing = max(inside[tuple(passage)], default=(0, 0))
            found.append((passage[2], confidence))
            scores["standing", passage[2]].append(standing)
        for name, (label, confidence) in product(TURNS[:1] if row["owner"] == largest else TURNS, found):
            scores[name, label].append(confidence)
    for row in read_rows(folder / "statements-train.jsonl"):
        scores["statements", row["type"]].append(
            max(one.confidence for one in said(row["text"], row["fold"]))
        )
    for role, turn in turns(examples):
        if turn[0].kind in ("prose", "pasted"):
            read = models[turn[0].fold].scores([one.sentences[0] for one in turn], role)
            for one, (confidence, standing) in zip(turn, read, strict=True):
                scores[one.kind, one.label].append(confidence)
                scores[f"{one.kind} standing", one.label].append(standing)
    for one in written(HERE / "held-out"):
        name = "held out, English" if one.source == "en" else "held out, other languages"
        scores[name, one.label].append(fitted().scores(one.sentences, "user")[0][0])
    return scores


def in_view(folder: Path, sessions: Path, models: list[Model]) -> Iterator[bool]:
    """For each standing rule that a compaction came after, whether the session's last view has it."""
    rules = defaultdict(list)
    for row in read_rows(folder / "user-rules.jsonl"):
        for start, end, label in row["rules"]:
            if label == "standing":
                turn = squeeze(row["text"])
                rules[row["file"], row["fold"]].append((turn, turn[start:end]))
    for (name, fold), own in rules.items():
        messages = read_transcript(sessions / name).messages
        messages = [message for message in messages if message["role"] not in ("system", "developer")]
        context, compacted = Compactor(WINDOW, trigger=Trigger(low_water=LOW_WATER, stop=False)), {}
        forget()
        with patch.object(statements, "fitted", return_value=models[fold]):
            for _ in context.replay(messages):
                compacted.setdefault(len(context.events), len(context.record))
            view = squeeze(text_of(context.view().messages))
        before = messages[: compacted[max(compacted)]] if max(compacted) else []
        said = {squeeze(message["content"] or "") for message in before}
        yield from (rule in view for turn, rule in own if turn in said)


def report(scores: Scores) -> None:
    above = Counter({key: sum(score >= THRESHOLD for score in own) for key, own in scores.items()})
    for (name, label), own in sorted(scores.items()):
        print(f"{name}, {label}: {above[name, label]} of {len(own)} reach the threshold")
    for name, threshold in product(TURNS, (0.2, 0.3, 0.4, THRESHOLD, 0.6, 0.7, 0.8)):
        rules, others = np.array(scores[name, "standing"] + scores[name, "task"]), scores[name, "other"]
        found, false = sum(rules >= threshold), sum(score >= threshold for score in others)
        print(
            f"{name} at {threshold}: recall {found / len(rules):.2f}, precision {found / (found + false):.2f}"
        )
    right = [
        fmean(np.array(scores["statements", label]) >= THRESHOLD) for label in ("directive", "description")
    ]
    print(f"statements: balanced accuracy {(right[0] + 1 - right[1]) / 2:.3f}")
    for name, high, low in [
        ("turns", "standing", "other"),
        ("standing", "standing", "task"),
        ("statements", "directive", "description"),
        ("prose", "rule", "other"),
    ]:
        first, second = scores[name, high], scores[name, low]
        area = mannwhitneyu(first, second).statistic / len(first) / len(second)
        print(f"{name}, {high} against {low}: area under the ROC curve {area:.3f}")


if __name__ == "__main__":
    data, sessions = map(Path, sys.argv[1:])
    examples = load(data, sessions)
    models = [Model(**fit([one for one in examples if one.fold != at])) for at in range(FOLDS)]
    report(measure(data, sessions, examples, models))
    kept = list(in_view(data, sessions, models))
    print(f"standing rules in the last view: {sum(kept)} of {len(kept)}")
