"""Following a session through its compactions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from contextlab.audit.attribution import UserWords
from contextlab.audit.fate import fates
from contextlab.audit.findings import Audit, Cleared, Entry, Forecast, Review
from contextlab.audit.spending import spending
from contextlab.audit.subjects import Subject, open_turns, subjects_in
from contextlab.compactor.compact import compact
from contextlab.compactor.protocol import BudgetExhausted, View
from contextlab.context.messages import HARNESS, Message, calls_of, parts_of
from contextlab.context.tokens import count_tokens
from contextlab.judging.offline import examine_all
from contextlab.judging.protocol import Finding, Judge
from contextlab.retention.calls import arguments_of
from contextlab.retention.classifier import classify
from contextlab.transcripts.transcript import Compaction, Transcript

CLEARED = "[cleared]"


def audit(name: str, transcript: Transcript, budget: int | None = None, judge: Judge = examine_all) -> Audit:
    session = _Session(transcript, judge)
    reviews = [session.review(compaction) for compaction in transcript.compactions]
    forecast = None if budget is None else session.forecast(budget)
    return Audit(name, transcript, reviews, {} if reviews else spending(transcript.messages), forecast)


class _Session:
    """The model's context as the file moves on, and beside it the one that typed retention would make."""

    def __init__(self, transcript: Transcript, judge: Judge) -> None:
        self.transcript, self.judge = transcript, judge
        self.user = UserWords()
        self.start = 0
        """The first message after the last summary."""
        self.left: list[Message] = []
        self.typed_left: list[Message] = []
        self.carried: list[Subject] = []
        """What still mattered at the last summary, and came through it."""
        self.cleared: set[int] = set()

    def review(self, compaction: Compaction) -> Review:
        at, summary = compaction.at, compaction.summary
        subjects, before = self._subjects(at), self._context(at)
        if compaction.cleared is None:
            written = [{"role": "assistant", "name": HARNESS, "content": summary}] if summary else []
            after = _conversation([*compaction.kept, *written])
        else:
            self.cleared.update(compaction.cleared)
            after = self._context(at)
        size = count_tokens(after)
        history = self.typed_left + _conversation(self.transcript.messages[self.start : at])
        typed = _typed(history, size)[0] if size and history else None
        entries = self._entries(
            subjects, fates(subjects, after, self.judge, before if summary else ()), typed
        )
        review = Review(compaction, count_tokens(before), size, entries, typed.tokens if typed else None)
        if compaction.cleared is not None:
            return replace(review, cleared=self._cleared(compaction.cleared, at))
        self.user.add(self.transcript.messages[self.start : at])
        self.start, self.left, self.typed_left = at, after, typed.messages if typed else []
        self.carried = [entry.subject for entry in entries if entry.survived and entry.subject.at_stake]
        if summary is None:
            unseen = [e if e.survived else replace(e, verdict=None, passage="") for e in entries]
            return replace(review, entries=sorted(unseen, key=Entry.rank))
        if self.transcript.starts_late:  # the user may have said it before the file begins
            return review
        return replace(review, claims=self.user.unsupported(summary, self.judge))

    def forecast(self, budget: int) -> Forecast:
        end = len(self.transcript.messages)
        prompt = [place for place in range(end) if self.transcript.messages[place]["role"] == "system"]
        context = [self.transcript.messages[place] for place in prompt] + self._context(end)
        view, exhausted = _typed(context, budget)
        actions: dict[str, tuple[int, int, int]] = {}
        for entry in view.ledger:
            items, before, after = actions.get(entry.action, (0, 0, 0))
            actions[entry.action] = items + 1, before + entry.tokens_before, after + entry.tokens_after
        subjects = self._subjects(end, prompt)
        entries = self._entries(subjects, fates(subjects, view.messages, self.judge))
        return Forecast(budget, count_tokens(context), view.tokens, exhausted, actions, entries)

    def _context(self, at: int) -> list[Message]:
        return self.left + _conversation(
            message | {"content": CLEARED} if place in self.cleared else message
            for place, message in enumerate(self.transcript.messages[self.start : at], self.start)
        )

    def _subjects(self, at: int, prompt: Sequence[int] = ()) -> list[Subject]:
        """Those since the last summary, and those that came through it: no loss is reported twice."""
        messages = self.transcript.messages
        carried = {(subject.category, subject.text) for subject in self.carried}
        places = [*prompt, *sorted({subject.message for subject in self.carried})]
        places += [place for place in range(self.start, at) if messages[place]["role"] != "system"]
        return [
            subject
            for subject in subjects_in(messages, places, open_turns(messages, at))
            if subject.message >= self.start
            or subject.role == "system"
            or (subject.category, subject.text) in carried
        ]

    def _entries(
        self, subjects: Sequence[Subject], findings: Sequence[Finding], typed: View | None = None
    ) -> list[Entry]:
        others = [other.verdict for other in fates(subjects, typed.messages, self.judge)] if typed else []
        entries = (
            Entry(subject, self.transcript.lines[subject.message], finding.verdict, finding.passage, other)
            for subject, finding, other in zip_longest(subjects, findings, others)
        )
        return sorted(entries, key=Entry.rank)

    def _cleared(self, places: Sequence[int], at: int) -> list[Cleared]:
        window = self.transcript.messages[self.start : at]
        parts = parts_of(window)
        call_of = calls_of(parts)
        found: dict[int, Cleared] = {}
        for item in classify(window):
            if (place := self.start + item.message) in places:
                call, line = parts[call_of[item.part]], self.transcript.lines[place]
                target = _target(call.text)
                tokens = count_tokens(parts[item.part].text)
                found[place] = Cleared(line, call.tool, target, tokens, item.retention_class)
        return list(found.values())


def _target(arguments: str) -> str:
    """What a call ran or looked at."""
    fields = arguments_of(arguments).items()
    named = (value for word in ("command", "path") for name, value in fields if word in name.lower())
    return next((value for value in named if value and isinstance(value, str)), arguments)


def _conversation(messages: Iterable[Message]) -> list[Message]:
    """Without the system's messages, which a harness sends again after a compaction."""
    return [message for message in messages if message["role"] != "system"]


def _typed(messages: list[Message], budget: int) -> tuple[View, bool]:
    try:
        return compact(messages, budget), False
    except BudgetExhausted as exhausted:
        return exhausted.partial, True
