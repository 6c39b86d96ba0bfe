"""Instructions that a summary credits to the user and that the user never gave."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate, groupby
from typing import NamedTuple

from contextlab.audit.wording import WORDING, stems
from contextlab.context.messages import HARNESS, Message
from contextlab.context.text import sentences, squeeze
from contextlab.judging.protocol import Judge
from contextlab.judging.verdict import Verdict
from contextlab.retention.cues import cues_in
from contextlab.retention.identifiers import identifiers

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


class _Credit(NamedTuple):
    """A sentence of a summary that credits the user with some words."""

    sentence: str
    words: str
    is_quote: bool
    permits: bool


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
        """Worst first: what goes against the user's words, then what is not among them."""
        claims = filter(None, (self._check(credit, judge) for credit in _credits(summary)))
        return sorted({claim.text: claim for claim in claims}.values(), key=lambda claim: not claim.closest)

    def _check(self, credit: _Credit, judge: Judge) -> Claim | None:
        wanted = stems(WORDING["reporting"].sub("", credit.words))
        if len(wanted) < FEWEST_STEMS:
            return None

        def share(missing: set[str]) -> float:
            return 1 - len(missing) / len(wanted)

        is_agreed = share(self._agreed.closest(wanted)[1]) >= CLOSE
        closest, missing = self._typed.closest(wanted)
        if share(missing) >= CLOSE:
            said = [max(sentences(passage), key=lambda one: len(wanted & stems(one))) for passage in closest]
            fault = None if is_agreed else _conflict(credit, closest, said, judge)
            return Claim(credit.sentence, fault, squeeze(said[0])) if fault else None
        # A summary may join what two turns said, and a long quotation spans many passages.
        for _ in range(1 + len(credit.words) // PASSAGE):
            missing = self._typed.closest(missing)[1]
        if is_agreed or share(missing) > (CLOSE if credit.is_quote else REPORTED):
            return None
        return Claim(credit.sentence, "in no user turn")


def _conflict(credit: _Credit, passages: list[str], said: list[str], judge: Judge) -> str | None:
    """How the credited words go against every passage of the user's on their topic, if they do."""
    verdicts = {judge([credit.words], passage)[0].verdict for passage in passages}
    if verdicts == {Verdict.CONTRADICTED}:
        return "the user said the opposite"
    if verdicts == {Verdict.ALTERED} and not set(identifiers(credit.words)) <= set(
        identifiers(" ".join(passages))
    ):
        return "the user gave another value"
    if credit.permits and not _restricts(credit.words) and all(map(_restricts, said)):
        return "the user restricted it"
    return None


def _restricts(sentence: str) -> bool:
    return bool(WORDING["restriction"].search(sentence)) and not cues_in(sentence) & {"permission", "leave"}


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


def _credits(summary: str) -> Iterator[_Credit]:
    listing = False
    for line in summary.splitlines():
        if WORDING["user_heading"].match(line):
            listing = True
            continue
        entry = _ENTRY.match(line)
        is_heading = line.startswith("#") or (not line[:1].isspace() and line.rstrip("* ").endswith(":"))
        listing = listing and not is_heading and bool(entry or not line or line[0].isspace())
        text = line[entry.end() :] if entry else line
        if listing and entry:
            yield from _credited(text, text)
            continue
        for sentence in _whole_quotes(text):
            if verb := WORDING["attribution"].search(sentence):
                rest = sentence[verb.end() :]
                words = rest if stems(rest) else sentence[: verb.start()]
                yield from _credited(sentence, "never" * bool(verb["forbids"]) + words, bool(verb["permits"]))


def _credited(sentence: str, words: str, permits: bool = False) -> Iterator[_Credit]:
    sentence, words = squeeze(sentence), words.lstrip(":*, ")[:LONGEST_CLAIM]
    if quote := _QUOTE.match(words):
        yield _Credit(sentence, quote[1], True, permits)
        return
    # In "**User asked for tests**: added three", what follows the label is the agent's doing.
    for instruction in WORDING["next_instruction"].split(words.partition("**:")[0]):
        yield _Credit(sentence, instruction, False, permits)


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
