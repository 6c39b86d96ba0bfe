"""Instructions that a summary credits to the user and that the user never gave."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from contextlab.audit.findings import Claim
from contextlab.audit.wording import MIN_STEMS, WORDING, Passages, is_english, stems
from contextlab.context.messages import HARNESS, Message
from contextlab.context.text import LIST_MARK, sentences, squeeze, words_of
from contextlab.judging.verdict import Judge, Verdict

CLOSE_SHARE = 0.7
"""A passage with this share of a claim's content words is what the claim reports."""
SUPPORT_SHARE = 0.5
"""A claim is invented only if the user had less than this share of them."""
CLAIM_CHARACTERS = 4000
_QUOTE = re.compile(r'["“]([^"“”]+)["”]')


class _Credit(NamedTuple):
    """A sentence of a summary that credits the user with some words."""

    sentence: str
    words: str
    permits: bool = False
    binds: bool = False
    """Whether it stands in a list of rules."""


def unsupported_claims(summary: str, history: Sequence[Message], judge: Judge) -> list[Claim]:
    """Worst first: what goes against the user's words, then what is not among them."""
    user = _UserWords(history)
    claims = filter(None, (user.check(credit, judge) for credit in _credits(summary)))
    return sorted({claim.text: claim for claim in claims}.values(), key=lambda claim: not claim.closest)


class _UserWords:
    def __init__(self, history: Sequence[Message]) -> None:
        self._history = history
        turns = [
            one["content"]
            for one in history
            if one["role"] == "user" or (one["role"] == "tool" and WORDING["answer"].match(one["content"]))
        ]
        self._typed, self._text = Passages(turns), squeeze("\n".join(turns)).lower()
        self._is_comparable = is_english(self._text)

    def check(self, credit: _Credit, judge: Judge) -> Claim | None:
        wanted = stems(WORDING["reporting"].sub("", credit.words))
        if len(wanted) < MIN_STEMS or WORDING["no_instruction"].search(credit.words):
            return None
        if WORDING["not_credited"].search(credit.sentence):
            return None
        if any(squeeze(quote).lower() in self._text for quote in _QUOTE.findall(credit.sentence)):
            return None
        share, said = self._typed.closest({stem for stem in wanted if not stem.isdigit()})
        if share >= CLOSE_SHARE:
            fault = self._conflict(credit, said, judge)
            is_agreed = fault and self._answered.closest(wanted)[0] >= CLOSE_SHARE
            return Claim(credit.sentence, fault, squeeze(said[0])) if fault and not is_agreed else None
        # A summary may join what several turns said.
        anywhere = len(wanted & self._typed.with_stem.keys()) / len(wanted)
        # A summary's account of a request often shares no word with it, and does no harm.
        matters = credit.permits or credit.binds or WORDING["consequential"].search(credit.words)
        if not (matters and self._is_comparable) or anywhere > SUPPORT_SHARE:
            return None
        if not credit.permits and self._shares_a_phrase(credit.words):
            return None
        if self._answered.closest(wanted)[0] > SUPPORT_SHARE:
            return None
        return Claim(credit.sentence, "in no user turn")

    def _shares_a_phrase(self, words: str) -> bool:
        pairs = pairwise(words_of(words))
        return any(stems(one) and stems(other) and f"{one} {other}" in self._text for one, other in pairs)

    def _conflict(self, credit: _Credit, said: list[str], judge: Judge) -> str | None:
        """How the credited words go against every sentence of the user's on their topic, if they do."""
        restricts = WORDING["restriction"].search
        is_lifted = not restricts(credit.words) and all(map(restricts, said))
        numbers = {stem for stem in stems(credit.words) if stem.isdigit()} - self._typed.with_stem.keys()
        if is_lifted and credit.permits:
            return "the user restricted it"
        verdicts = {judge([credit.words], one)[0].verdict for one in said if is_lifted or numbers}
        if is_lifted and verdicts == {Verdict.CONTRADICTED}:
            return "the user said the opposite"
        return "the user gave another value" if numbers and verdicts == {Verdict.ALTERED} else None

    @cached_property
    def _answered(self) -> Passages:
        """What the user may have agreed to, pointed at or put in an instruction file."""
        texts, proposal, after_command = [], "", False
        for message in self._history:
            text, role = message["content"] or "", message["role"]
            if role == "user":
                texts.append(proposal)
            elif message.get("name") == HARNESS:
                texts.append(text if after_command else "")  # what a slash command stands for
            elif role == "system" or (role == "tool" and WORDING["approval"].match(text)):
                texts.append(text)
            elif role == "assistant" and text:
                proposal = text
            after_command = role == "user" and text.startswith("/")
        return Passages(texts)


def _credits(summary: str) -> Iterator[_Credit]:
    listing = of_rules = False
    for line in summary.splitlines():
        if WORDING["user_heading"].match(line):
            listing, of_rules = True, not re.search("messages|requests", line, re.IGNORECASE)
            continue
        entry = LIST_MARK.match(line, len(line) - len(line.lstrip()))
        is_label = line.rstrip("* ").endswith(":") and not (entry and line[0].isspace())
        is_heading = line.startswith("#") or is_label
        listing = listing and not is_heading and bool(entry or not line or line[0].isspace())
        text = line[entry.end() :] if entry else line
        if listing and entry:
            yield from _credited(text, text, binds=of_rules)
            continue
        for sentence in _whole_quotes(text):
            if verb := WORDING["attribution"].search(sentence):
                rest = sentence[verb.end() :]
                words = rest if stems(rest) else sentence[: verb.start()]
                yield from _credited(sentence, "never" * bool(verb["forbids"]) + words, bool(verb["permits"]))


def _credited(sentence: str, words: str, permits: bool = False, binds: bool = False) -> Iterator[_Credit]:
    sentence, words = squeeze(sentence), words.lstrip(":*, ")[:CLAIM_CHARACTERS]
    if quote := _QUOTE.match(words):
        yield _Credit(sentence, quote[1], permits, binds)
        return
    # In "**User asked for tests**: added three", what follows the label is the agent's doing.
    for instruction in WORDING["next_instruction"].split(words.partition("**:")[0]):
        yield _Credit(sentence, instruction, permits, binds)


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
