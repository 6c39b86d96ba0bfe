"""What became of the user's rules and values, the open request and the decisions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from contextlab.audit.findings import Concern, Fate
from contextlab.audit.wording import MIN_STEMS, WORDING, Passages, is_english, stems
from contextlab.context.messages import HARNESS, Message, parts_of, text_of
from contextlab.context.text import squeeze
from contextlab.judging.verdict import Finding, Judge, Verdict
from contextlab.retention.classifier import Classifier
from contextlab.retention.item import Item
from contextlab.transcripts.transcript import Transcript

SURE_CONFIDENCE = 0.8
TYPED_CHARACTERS = 2000
"""A longer turn is a pasted plan or log, whose commands lapse with the task."""
SAME_SHARE = 0.6
"""A passage with this share of a sentence's content words may well be that sentence in other words."""
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True, slots=True)
class Subject:
    category: Concern | None
    """None for a sentence of the user's that matters only if they have to say it again."""
    text: str
    message: int
    is_standing: bool = False


def is_dialogue(message: Message) -> bool:
    is_turn = message["role"] in ("user", "assistant") and message.get("name") != HARNESS
    return is_turn and bool(message["content"])


class Dialogue:
    """The sentences of a session that may matter. Each is classified only once."""

    def __init__(self, messages: Sequence[Message], with_system: bool = False) -> None:
        self._messages, self._with_system = messages, with_system
        self._classifier, self._read = Classifier(), 0
        self._newest: dict[str, tuple[Item, bool]] = {}
        """By its text, the newest of equal sentences, and whether it is a decision."""

    def subjects(self, end: int) -> list[Subject]:
        """Those before `end`, which must not decrease from one call to the next."""
        messages = self._messages[:end]
        for at in range(self._read, end):
            if is_dialogue(messages[at]) or (self._with_system and messages[at]["role"] == "system"):
                self._add(at)
        self._read = end
        is_open = bool(messages) and messages[-1]["role"] != "assistant"
        last_turn = next((at for at in reversed(range(end)) if messages[at]["role"] == "user"), None)
        found = []
        for text, (item, is_decision) in self._newest.items():
            at = item.message
            is_typed = item.role == "user" and len(messages[at]["content"]) <= TYPED_CHARACTERS
            if item.obsolete:
                continue
            if item.is_rule and item.role != "assistant":
                lasts = bool(WORDING["standing"].search(text)) and not WORDING["for_now"].search(text)
                is_confident = item.role == "system" or (is_typed and item.confidence >= SURE_CONFIDENCE)
                found.append(Subject(Concern.RULE, text, at, lasts and is_confident))
            elif is_decision:
                found.append(Subject(Concern.DECISION, text, at))
            elif is_typed and is_open and at == last_turn:
                found.append(Subject(Concern.REQUEST, text, at))
            elif is_typed:
                found.append(Subject(Concern.VALUE if _NUMBER.search(text) else None, text, at))
        return found

    def _add(self, at: int) -> None:
        parts = parts_of([{key: self._messages[at][key] for key in ("role", "content")}])
        for item in self._classifier.add([part._replace(message=at) for part in parts]):
            text = squeeze(item.text)
            is_decision = bool(WORDING["decision"].search(text)) and not text.endswith("?")
            is_users = item.role == "user" or (item.is_rule and item.role == "system")
            if (is_users or is_decision) and len(stems(text)) >= MIN_STEMS:
                self._newest[text] = item, is_decision


class Aftermath:
    """The messages that a compaction at `at` left, and the user's turns from there to `end`."""

    def __init__(self, transcript: Transcript, left: Sequence[Message], at: int, end: int) -> None:
        self._transcript, self._at, self._text = transcript, at, text_of(left)
        self._later = [one["content"] for one in transcript.messages[at:end] if one["role"] == "user"]

    def fates(self, subjects: Sequence[Subject], judge: Judge) -> Iterator[tuple[Subject, Fate]]:
        repeats = {subject: self._said_again(subject) for subject in subjects}
        judged = [subject for subject in subjects if subject.category or repeats[subject]]
        squeezed = squeeze(self._text)
        findings = judge([subject.text for subject in judged], self._text) if judged else []
        for subject, finding in zip(judged, findings, strict=True):
            message = self._transcript.messages[subject.message]
            if squeeze(message["content"]) in squeezed:  # whatever qualifies it there did so before
                finding = Finding(Verdict.VERBATIM, subject.text)
            category, passage, is_sure = subject.category, squeeze(finding.passage), False
            if finding.verdict is Verdict.ALTERED and self._has_new_number(subject.text, passage):
                is_sure = True
            elif not finding.verdict.survived and repeats[subject] and self._is_absent(subject.text):
                category, passage, is_sure = Concern.SAID_AGAIN, repeats[subject], True
            elif category is Concern.VALUE:  # most were only mentioned in passing
                continue
            elif subject.is_standing and not finding.verdict.survived:
                is_sure = self._is_absent(subject.text) or self._is_reversed(subject.text, finding)
            if category:
                line = self._transcript.lines[subject.message]
                fate = Fate(category, subject.text, message["role"], line, finding.verdict, passage, is_sure)
                yield subject, fate

    def _said_again(self, subject: Subject) -> str:
        """A routine request is typed often too, so it takes a rule, or words such as "I told you"."""
        if self._transcript.messages[subject.message]["role"] != "user":
            return ""
        turns = self._later_turns if subject.category is Concern.RULE else self._reminders
        share, said = turns.closest(stems(subject.text))
        return squeeze(said[0]) if share >= SAME_SHARE else ""

    def _is_absent(self, text: str) -> bool:
        """The judge misses some paraphrases, so most of the words must be gone too."""
        share = self._passages.closest(stems(text))[0]
        return share < SAME_SHARE and (is_english(self._earlier_turns) or not is_english(self._text))

    def _is_reversed(self, text: str, finding: Finding) -> bool:
        """A summary that quotes another turn of the user's has distorted nothing."""
        passage = squeeze(finding.passage).strip('-*•"“” ')
        flipped = bool(WORDING["restriction"].search(text)) != bool(WORDING["restriction"].search(passage))
        return finding.verdict is Verdict.CONTRADICTED and flipped and passage not in self._earlier_turns

    def _has_new_number(self, text: str, passage: str) -> bool:
        """One number has given way to another that the history never held."""
        ours, theirs = set(_NUMBER.findall(text)), set(_NUMBER.findall(passage))
        same_words = stems(_NUMBER.sub("", text)) <= stems(passage)
        return bool(same_words and ours - theirs and theirs - ours - self._earlier_numbers)

    @cached_property
    def _passages(self) -> Passages:
        return Passages([self._text])

    @cached_property
    def _later_turns(self) -> Passages:
        return Passages(turn for turn in self._later if len(turn) <= TYPED_CHARACTERS)

    @cached_property
    def _reminders(self) -> Passages:
        return Passages(turn for turn in self._later if WORDING["reminder"].search(turn[:TYPED_CHARACTERS]))

    @cached_property
    def _earlier_turns(self) -> str:
        return squeeze(
            text_of([one for one in self._transcript.messages[: self._at] if one["role"] == "user"])
        )

    @cached_property
    def _earlier_numbers(self) -> set[str]:
        earlier = [one["content"] for one in self._transcript.messages[: self._at] if is_dialogue(one)]
        return set(_NUMBER.findall("\n".join(earlier)))
