"""Instructions that a summary credits to the user and that the user never gave."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate, groupby

from contextlab.audit.wording import WORDING, stems
from contextlab.context.messages import Message
from contextlab.context.text import sentences, squeeze
from contextlab.judging.protocol import Judge
from contextlab.judging.verdict import Verdict
from contextlab.retention.cues import cues_in
from contextlab.transcripts.transcript import HARNESS

CLOSE, REPORTED = 0.7, 0.5
"""The share of its content words that a quotation, and reported speech, must have from the user."""
FEWEST_STEMS, MOST_TIES, PASSAGE, LONGEST_CLAIM = 2, 3, 400, 4000
_QUOTE = re.compile(r'["“]([^"“”]+)["”]')
_ENTRY = re.compile(r"\s{0,12}(?:[-*•]|\d{1,3}[.)])\s")


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    fault: str
    closest: str = ""
    """The user's words that come nearest."""


class UserWords:
    """All that the user has typed so far, and what they agreed to."""

    def __init__(self) -> None:
        self._typed, self._agreed = _Passages(), _Passages()
        self._proposal = ""
        self._after_command = False

    def add(self, messages: Sequence[Message]) -> None:
        for message in messages:
            text, role = message["content"] or "", message["role"]
            if role == "user":
                self._typed.add(text)
                if "reply" in cues_in(text[:PASSAGE]):  # "yes, do that" takes its sense from what it answers
                    self._agreed.add(self._proposal)
            elif message.get("name") == HARNESS:
                self._agreed.add(text if self._after_command else "")  # what a slash command stands for
            elif role == "tool" and WORDING["answer"].match(text):
                self._agreed.add(text)
            elif role == "assistant" and text:
                self._proposal = text
            self._after_command = role == "user" and text.startswith("/")

    def unsupported(self, summary: str, judge: Judge) -> list[Claim]:
        claims = (self._check(*attribution, judge) for attribution in _attributions(summary))
        return list({claim.text: claim for claim in claims if claim}.values())

    def _check(self, sentence: str, words: str, is_quote: bool, judge: Judge) -> Claim | None:
        wanted = stems(WORDING["reporting"].sub("", words))
        if len(wanted) < FEWEST_STEMS:
            return None

        def share(missing: set[str]) -> float:
            return 1 - len(missing) / len(wanted)

        closest, missing = self._typed.closest(wanted)
        if share(missing) >= CLOSE:
            opposite = all(judge([words], passage)[0].verdict is Verdict.CONTRADICTED for passage in closest)
            return Claim(sentence, "the user said the opposite", squeeze(closest[0])) if opposite else None
        # A summary may join what two turns said, and a long quotation spans many passages.
        for _ in range(1 + len(words) // PASSAGE):
            missing = self._typed.closest(missing)[1]
        if (
            share(missing) > (CLOSE if is_quote else REPORTED)
            or share(self._agreed.closest(wanted)[1]) >= CLOSE
        ):
            return None
        return Claim(sentence, "in no user turn")


class _Passages:
    """Texts in pieces of a few sentences, so that a long one does not seem to support everything."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._with_stem: dict[str, set[int]] = defaultdict(set)

    def add(self, text: str) -> None:
        pieces = sentences(text)
        ends = accumulate(map(len, pieces))
        for _, group in groupby(zip(ends, pieces, strict=True), lambda pair: pair[0] // PASSAGE):
            passage = "".join(piece for _, piece in group)
            for stem in stems(passage):
                self._with_stem[stem].add(len(self._texts))
            self._texts.append(passage)

    def closest(self, wanted: set[str]) -> tuple[list[str], set[str]]:
        """The newest few passages that have the most of the stems, and the stems that the first lacks."""
        shared = Counter(at for stem in wanted for at in self._with_stem.get(stem, ()))
        if not shared:
            return [], wanted
        most = max(shared.values())
        best = nlargest(MOST_TIES, (at for at, count in shared.items() if count == most))
        missing = {stem for stem in wanted if best[0] not in self._with_stem.get(stem, ())}
        return [self._texts[at] for at in best], missing


def _attributions(summary: str) -> Iterator[tuple[str, str, bool]]:
    """Each sentence that credits the user, the words credited, and whether they are given as a quotation."""
    listing = False
    for line in summary.splitlines():
        if WORDING["user_heading"].match(line):
            listing = True
            continue
        entry = _ENTRY.match(line)
        is_heading = line.startswith("#") or (not line[:1].isspace() and line.rstrip("* ").endswith(":"))
        listing = listing and not is_heading and bool(entry or not line or line[0].isspace())
        if listing and entry:
            yield from _credited(squeeze(line[entry.end() :]), line[entry.end() :])
            continue
        for sentence in _whole_quotes(line[entry.end() :] if entry else line):
            if credit := WORDING["attribution"].search(sentence):
                rest = sentence[credit.end() :]
                yield from _credited(squeeze(sentence), rest if stems(rest) else sentence[: credit.start()])


def _credited(sentence: str, words: str) -> Iterator[tuple[str, str, bool]]:
    words = words.lstrip(":*, ")[:LONGEST_CLAIM]
    quote = _QUOTE.match(words)
    # In "**User asked for tests**: added three", what follows the label is the agent's doing.
    yield sentence, quote[1] if quote else words.partition("**:")[0], bool(quote)


def _whole_quotes(line: str) -> Iterator[str]:
    """The line's sentences, not cut inside quotation marks."""
    held, marks = [], 0
    for piece in sentences(line):
        held.append(piece)
        marks += piece.count('"') + piece.count("“") + piece.count("”")
        if marks % 2 == 0:
            yield "".join(held)
            held = []
    yield "".join(held)
