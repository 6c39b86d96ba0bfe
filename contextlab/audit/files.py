"""Auditing files one after another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from contextlab.audit.findings import Audit
from contextlab.audit.session import audit
from contextlab.context.errors import ContextLabError
from contextlab.context.messages import text_of
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Judge
from contextlab.transcripts.read import read_transcript
from contextlab.transcripts.transcript import Transcript


def audit_files(
    paths: Iterable[Path],
    refusals: dict[Path, str],
    index: int | None = None,
    budget: str | None = None,
    judge: Judge | None = None,
    with_spending: bool = True,
) -> Iterator[Audit]:
    """Each file's audit. A file that cannot be read adds its cause to `refusals` and stops no other."""
    read = _readable(paths, index, refusals)
    following = next(read, None)
    while following:
        (path, transcript), following = following, next(read, None)
        whole = _handed_over(transcript, following[1]) if following else transcript
        yield audit(str(path), whole, budget, judge or examine_all, with_spending)


def _readable(
    paths: Iterable[Path], index: int | None, refusals: dict[Path, str]
) -> Iterator[tuple[Path, Transcript]]:
    for path in paths:
        try:
            yield path, read_transcript(path, index)
        except ContextLabError as error:
            refusals[path] = str(error)


def _handed_over(transcript: Transcript, following: Transcript) -> Transcript:
    """Where a file ends in a compaction and the next starts with its outcome, that outcome is the summary.

    A trajectory names its continuation, but a path from inside a file is never opened.
    """
    copied = following.messages[: following.copied]
    if not (transcript.compactions and copied and copied[0] == transcript.messages[0]):
        return transcript
    *earlier, last = transcript.compactions
    if last.at < len(transcript.messages) or last.summary:
        return transcript
    summary = text_of([message for message in copied if message["role"] == "assistant"])
    kept = [message for message in copied if message["role"] == "user"]
    return replace(transcript, compactions=[*earlier, replace(last, summary=summary or None, kept=kept)])
