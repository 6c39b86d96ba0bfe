"""What the summaries of real compactions keep of standing rules, decisions and the names used next.

Usage: python benchmarks/summaries.py DATA_FOLDER [FOLDS_FOLDER]

The folder holds `user-rules.jsonl`, and `sessions/OWNER+REPO/*` or its archive `sessions.tar.xz`. Only the
summary's own text counts. An item's generation is the number of compactions since it last stood in a turn.

It then sets the summary against typed retention and the hook. The shipped forecast was fitted on these
sessions, so give the weights that `training/forecast.py SESSIONS FOLDS_FOLDER` fits without each owner.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from contextlab import BudgetExhausted, compact, count_tokens, read_transcript
from contextlab.audit.rereads import Calls
from contextlab.audit.statements import is_dialogue
from contextlab.audit.wording import WORDING
from contextlab.context.text import sentences, squeeze
from contextlab.integrations.hook import notes
from contextlab.judging.offline import examine_all
from contextlab.retention.forecast.model import WEIGHTS
from contextlab.scoring.needs import mentions, names, texts_of

RULES, DECISIONS, CHOICES = "standing rules", "decisions in prose", "options that the user picked"
NAMES, NAMES_BY_SUMMARY = "names used next", "names used next, by the summary's number"
LABELS = {"standing": RULES, "task": "constraints on one task"}
CHOICE = re.compile(
    r'"="(.+?)(?: \(Recommended\))?"(?=[,. ])'
)  # in the result of Claude Code's question tool
MIN_REPOSITORIES = 5
MIN_NAMES_USED = 5
LONG_SESSION_FILES = 40
RESAMPLES = 10_000
MARGIN = 0.10
"""The share of exact rules that a summary must lose for the chapter's prediction to hold."""


def labelled_rules(folder):
    rules = defaultdict(dict)
    for row in map(json.loads, filter(None, (folder / "user-rules.jsonl").read_text("utf-8").split("\n"))):
        rules[row["file"]][row["text"]] = [
            (LABELS[label], row["text"][start:end]) for start, end, label in row["rules"] if label in LABELS
        ]
    return rules


def statements(messages, rules):
    """Each rule and decision, with the last message that has it."""
    found = {}
    for at, message in enumerate(messages):
        if message["role"] == "tool" and "answered" in message["content"][:40]:
            found |= {(CHOICES, squeeze(option)): at for option in CHOICE.findall(message["content"])}
        elif is_dialogue(message):
            if message["role"] == "user":
                found |= dict.fromkeys(rules.get(squeeze(message["content"]), ()), at)
            for sentence in map(squeeze, sentences(message["content"])):
                if WORDING["decision"].search(sentence) and not sentence.endswith("?"):
                    found[DECISIONS, sentence] = at
    return found


def outcomes(transcript, rules):
    """For each item at each readable summary: its kind, its generation, and whether it is exact and kept."""
    messages, calls = transcript.messages, Calls(transcript)
    compactions = [one for one in transcript.compactions if one.cleared is None]
    starts = [one.at for one in compactions]
    for number, (one, end) in enumerate(zip(compactions, [*starts[1:], len(messages)], strict=True), 1):
        if not one.summary:
            continue
        said, exact = statements(messages[: one.at], rules), squeeze(one.summary).lower()
        findings = examine_all([text for _, text in said], one.summary)
        for ((kind, text), at), finding in zip(said.items(), findings, strict=True):
            is_exact = text.lower().strip(" .!-*") in exact
            yield kind, number - bisect_right(starts, at), is_exact, is_exact or finding.verdict.survived
        last = {name: at for at in range(one.at) for t in texts_of([messages[at]]) for name in mentions(t)}
        held = names(one.summary)
        for need in calls.names_used(one.at, end):
            yield NAMES, number - bisect_right(starts, last[need.text]), need.text in held, None
            yield NAMES_BY_SUMMARY, number, need.text in held, None


def at_hand(transcript, weights):
    """At each readable summary, the share of the names used next that each contender holds."""
    messages, calls = transcript.messages, Calls(transcript)
    compactions = [one for one in transcript.compactions if one.cleared is None]
    for number, (one, following) in enumerate(zip(compactions, [*compactions[1:], None], strict=False)):
        used = {need.text for need in calls.names_used(one.at, following.at if following else len(messages))}
        if not one.summary or len(used) < MIN_NAMES_USED:
            continue
        before = [message for message in messages[: one.at] if message["role"] != "system"]
        summary = "\n".join([one.summary, *texts_of(one.kept)])
        try:
            view = compact(before, count_tokens(summary), forecast=weights)
        except BudgetExhausted as exhausted:
            view = exhausted.partial
        blind, seeing = (notes.notes_on(before, seen, weights) for seen in ("", summary))
        contenders = {
            "Summary": summary,
            "Typed, at its size": "\n".join(texts_of(view.messages)),
            "Summary and hook": f"{summary}\n{blind}",
            "Summary and a hook that sees it": f"{summary}\n{seeing}",
        }
        shares = {name: len(used & names(text)) / len(used) for name, text in contenders.items()}
        yield {"compaction": "later" if number else "first", "tokens": count_tokens(blind), **shares}


def hooked_rules(transcript, rules):
    """With a compaction at the session's end: its standing rules, those repeated, and all the lines."""
    standing = [text for kind, text in statements(transcript.messages, rules) if kind == RULES]
    section = notes.notes_on(transcript.messages).partition(notes.RULES)[2].partition("\n\n")[0]
    return len(standing), sum(text.strip(" .!-*") in section for text in standing), section.count("\n")


def time_hook(paths, scratch):
    """The whole command, on the largest Claude Code session and on many joined into one."""
    paths = sorted(paths, key=lambda path: -path.stat().st_size)
    for count in (1, LONG_SESSION_FILES):
        (joined := Path(scratch, "joined.jsonl")).write_bytes(b"\n".join(map(Path.read_bytes, paths[:count])))
        event = json.dumps(
            {"hook_event_name": "SessionStart", "source": "compact", "transcript_path": str(joined)}
        )
        start = sum(os.times()[2:4])
        assert subprocess.check_output(
            [sys.executable, "-m", "contextlab", "hook", "run"], input=event.encode()
        )
        seconds, tokens = sum(os.times()[2:4]) - start, count_tokens(read_transcript(joined).messages)
        print(f"The hook takes {seconds:.1f} s of CPU on {tokens:,} tokens.")


def report_hook(shares, counts):
    frame = pd.DataFrame(shares)
    contenders = frame.columns[3:]
    print("\n| Compaction | Repositories | Compactions |", " | ".join(contenders), "|")
    print("| --- " * (3 + len(contenders)) + "|")
    for which, own in [*frame.groupby("compaction"), ("all", frame)]:
        means = (f"{own[name].mean():.0%}" for name in contenders)
        print("|", *(f"{cell} |" for cell in (which, own.repository.nunique(), len(own), *means)))
    worst = frame.groupby("repository")["Summary and hook"].mean().min()
    print(f"\nThe hook adds {frame.tokens.mean():,.0f} tokens. Its worst repository has {worst:.0%}.")
    standing, repeated, lines = np.sum(counts, axis=0)
    print(f"In {len(counts)} sessions it repeats {lines} sentences, and {repeated} of {standing} rules.")


def interval(rows, column):
    """The 95% interval of a pooled share: Wilson's, widened by a bootstrap over enough repositories."""
    kept, count, z = rows[column].sum(), len(rows), 1.96
    reach = z * np.sqrt(kept * (count - kept) / count + z**2 / 4)
    ends = [(kept + z**2 / 2 + side * reach) / (count + z**2) for side in (-1, 1)]
    counts = rows.groupby("repository")[column].agg(["sum", "count"]).to_numpy(float)
    if len(counts) >= MIN_REPOSITORIES:
        drawn = np.random.default_rng(0).choice(counts, (RESAMPLES, len(counts))).sum(axis=1)
        ends += list(np.quantile(drawn[:, 0] / drawn[:, 1], [0.025, 0.975]))
    return max(min(ends), 0), min(max(ends), 1)


def share(rows, column):
    if rows[column].isna().any():
        return ""
    low, high = interval(rows, column)
    return f"{rows[column].sum():.0f} ({rows[column].mean():.0%}; {low:.0%} to {high:.0%})"


def main(folder, sessions, folds, scratch):
    rules, rows, summaries = labelled_rules(folder), [], 0
    held, counts, claude_files = [], [], []
    for path in sorted(sessions.glob("*/*")):
        transcript = read_transcript(path)
        own, repository = rules[f"{path.parent.name}/{path.name}"], path.parent.name
        if own:
            counts.append(hooked_rules(transcript, own))
        if transcript.format == "Claude Code":
            claude_files.append(path)
        if readable := sum(bool(one.summary) for one in transcript.compactions):
            summaries += readable
            rows += [(repository, *outcome) for outcome in outcomes(transcript, own)]
            weights = folds / f"{repository.partition('+')[0]}.json" if folds else WEIGHTS
            held += [{"repository": repository, **row} for row in at_hand(transcript, weights)]
    frame = pd.DataFrame(rows, columns=["repository", "kind", "generation", "exact", "kept"])
    frame["generation"] = np.where(frame.generation > 1, "2 or more", "1")
    print(f"{summaries} readable summaries\n")
    print("| Item | Generation | Repositories | Items | Word for word | In meaning, by the offline judge |")
    print("| --- " * 6 + "|")
    for kind in (*LABELS.values(), DECISIONS, CHOICES, NAMES, NAMES_BY_SUMMARY):
        for generation, own in frame[frame.kind == kind].groupby("generation"):
            shares = share(own, "exact"), share(own, "kept")
            print(
                "|",
                *(f"{cell} |" for cell in (kind, generation, own.repository.nunique(), len(own), *shares)),
            )
    low, high = interval(frame[(frame.kind == RULES) & (frame.generation == "1")], "exact")
    verdict = "supported" if 1 - high > MARGIN else "refuted" if 1 - low <= MARGIN else "inconclusive"
    print(f"\nOne summary loses {1 - high:.0%} to {1 - low:.0%} of exact standing rules.")
    print(f"The prediction that it loses more than {MARGIN:.0%} is {verdict}.")
    print("\nThe forecast", "never saw each owner." if folds else "was fitted on these very sessions.")
    report_hook(held, counts)
    time_hook(claude_files, scratch)


if __name__ == "__main__":
    data, folds = Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None
    with tempfile.TemporaryDirectory() as scratch:
        if not (is_unpacked := (data / "sessions").is_dir()):
            shutil.unpack_archive(data / "sessions.tar.xz", scratch, filter="data")
        main(data, Path(data if is_unpacked else scratch, "sessions"), folds, scratch)
