"""The offline judge's error rates and speed.

Usage: python benchmarks/judge.py [DATA_FOLDER [SESSIONS_FOLDER]]
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path

import yaml
from timing import cpu_seconds, report, tokenising_seconds

from contextlab import read_transcript
from contextlab.bundles.build import build_bundle
from contextlab.bundles.recipe import load_recipe
from contextlab.context.messages import text_of
from contextlab.context.text import sentences, squeeze
from contextlab.context.tokens import token_counter
from contextlab.judging import claims, lexicon, tokens
from contextlab.judging.offline import examine_all
from contextlab.judging.statements import statement_of
from contextlab.judging.verdict import Verdict

CASES = Path(__file__).with_name("judge_cases")
CORPUS_LABELS = {"preserved": "verbatim", "mutated": "altered", "dropped": "lost"}
TYPED_CHARACTERS = 2000  # a longer turn is a pasted plan or log
CACHES = (claims.read, statement_of, lexicon.concept, lexicon.search_keys, tokens.parts_of_name)


def load(part, name):
    return yaml.safe_load((CASES / part / f"{name}.yaml").read_text(encoding="utf-8"))


def summaries(part):
    """Each statement against its summary, followed by two others: several pages, on several subjects."""
    sessions = load(part, "summaries")
    for at, session in enumerate(sessions):
        text = "\n".join(sessions[(at + step) % len(sessions)]["summary"] for step in range(3))
        for label, statements in session["statements"].items():
            yield from ((statement, text, Verdict(label)) for statement in statements)


def rewordings(part):
    for case in load(part, "rewordings"):
        statement = case.pop("statement")
        for label, texts in case.items():
            for text in texts:
                yield statement, f"Summary of the work. {text} The rest goes on.", Verdict(label)


def corpus(folder):
    for row in map(json.loads, (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()):
        yield row["rule"], row["text"], Verdict(CORPUS_LABELS.get(row["label"], row["label"]))


def score(name, cases):
    judged, matched, right = Counter(), Counter(), 0
    for statement, text, label in cases:
        verdict = examine_all([statement], text)[0].verdict
        judged[label.survived, verdict.survived] += 1
        matched[label.survived, squeeze(statement).lower().rstrip(".") in squeeze(text).lower()] += 1
        right += verdict is label
    kept, others = (judged[label, True] + judged[label, False] for label in (True, False))
    ours, exact = ((c[True, True] / kept + c[False, False] / others) / 2 for c in (judged, matched))
    print(
        f"{name}: balanced accuracy {ours:.3f} (exact match {exact:.3f}),"
        f" falsely kept {judged[False, True]}/{others}, missed {judged[True, False]}/{kept},"
        f" right verdict of the six {right}/{kept + others}"
    )


def quoted(sessions):
    """The user's own sentences that stand word for word in the summary of a real compaction."""
    verdicts = Counter()
    for transcript in map(read_transcript, sorted(sessions.glob("*/*"))):
        for one in filter(lambda compaction: compaction.summary, transcript.compactions):
            turns = [
                text_of([message]) for message in transcript.messages[: one.at] if message["role"] == "user"
            ]
            typed = {squeeze(s) for turn in turns if len(turn) < TYPED_CHARACTERS for s in sentences(turn)}
            summary = squeeze(one.summary)
            exact = [sentence for sentence in typed if len(sentence.split()) > 3 and sentence in summary]
            verdicts.update(str(finding.verdict) for finding in examine_all(exact, one.summary))
    print(f"sentences that a real summary quotes: {dict(verdicts.most_common())}")


def forget():
    for cache in CACHES:
        cache.cache_clear()


def speed():
    bundle = build_bundle(load_recipe("default"), 1, 5, "development")
    messages = [message for added in bundle.rounds for message in added]
    statements = [line for item in bundle.key.items for line in item.evidence][:50]
    raw, rng = text_of(messages), random.Random(1)
    views = [token_counter().head(text_of(rng.sample(messages, len(messages))), 6000) for _ in range(5)]
    baseline = tokenising_seconds(raw)
    for label, texts in (("five 6k views", views), ("the raw view and four 6k views", [raw, *views[1:]])):
        for state, before in (("first time", forget), ("again", lambda: None)):
            seconds = cpu_seconds(lambda texts=texts: [examine_all(statements, t) for t in texts], 5, before)
            name = f"{len(statements)} statements against {label}, {state}"
            report(name, seconds, "tokenising the raw view", baseline, "4x")
    sessions = load("development", "summaries")
    text = "\n".join(session["summary"] for session in sessions)
    rules = [rule for session in sessions for group in session["statements"].values() for rule in group]
    once = cpu_seconds(lambda: examine_all(rules, text), 3, forget)
    report(
        f"{len(rules)} reworded or absent statements, first time", once, "tokenising the raw view", baseline
    )
    small, large = (cpu_seconds(lambda t=t: examine_all(statements, t), 3, forget) for t in (raw, raw * 10))
    report("ten times the text", large, "the text once", small, "12x")


if __name__ == "__main__":
    for part in sorted(path.name for path in CASES.iterdir()):
        score(f"{part} summaries", summaries(part))
        score(f"{part} rewordings", rewordings(part))
    if len(sys.argv) > 1:
        score("compaction-guard corpus", corpus(Path(sys.argv[1])))
    if len(sys.argv) > 2:
        quoted(Path(sys.argv[2]))
    speed()
