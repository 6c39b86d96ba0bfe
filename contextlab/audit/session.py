"""Following a session through its compactions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from contextlab.audit.attribution import unsupported_claims
from contextlab.audit.findings import Audit, Cleared, Concern, Fate, Fit, Restored, Review, Spending
from contextlab.audit.rereads import Calls, is_read, target_of
from contextlab.audit.statements import Aftermath, Dialogue, Subject
from contextlab.compactor.compact import compact
from contextlab.compactor.protocol import BudgetExhausted, View
from contextlab.context.budgets import budget_tokens
from contextlab.context.messages import HARNESS, Kind, Message, calls_of, from_harness, is_reply, parts_of
from contextlab.context.tokens import count_tokens
from contextlab.integrations.hook.notes import OPENING, notes_on
from contextlab.integrations.hook.settings import FILES
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import WORST_FIRST, Judge
from contextlab.retention.classifier import classify
from contextlab.scoring.needs import InView
from contextlab.transcripts.transcript import RecordedCompaction, Transcript

CLEARED = "[cleared]"
HOOKED_FORMATS = {name for name, _ in FILES.values()}
HOOKED_COMPACTIONS = 3
"""The hook reads the whole history each time, so it is tried only at a session's first few summaries."""
SOURCES = {"system": "system prompt", "user": "user", "assistant": "agent's text"}


def audit(
    name: str,
    transcript: Transcript,
    budget: str | None = None,
    judge: Judge = examine_all,
    with_spending: bool = True,
) -> Audit:
    """`budget` is a label such as 8000 or 10%. Only a session with no compaction has its spending shown."""
    session = _Session(transcript, judge)
    reviews = list(map(session.review, transcript.compactions))
    return Audit(
        name,
        transcript.format,
        transcript.unit,
        len(transcript.messages),
        transcript.starts_late,
        transcript.skipped,
        reviews,
        _spending(transcript.messages) if with_spending and not reviews else {},
        session.fit(budget) if budget else None,
    )


class _Session:
    """The model's context as the file moves on."""

    def __init__(self, transcript: Transcript, judge: Judge) -> None:
        self.transcript, self.messages, self.judge = transcript, transcript.messages, judge
        self.dialogue = Dialogue(self.messages)
        self.start = 0
        """The first message after the last summary."""
        self.left: list[Message] = []
        self.cleared: set[int] = set()
        self.hooks_left = HOOKED_COMPACTIONS if transcript.format in HOOKED_FORMATS else 0
        self.gone: set[tuple[int, str]] = set()
        """The statements that an earlier compaction lost or hid, so that no loss is reported twice."""

    @cached_property
    def calls(self) -> Calls:
        return Calls(self.transcript)

    def review(self, compaction: RecordedCompaction) -> Review:
        at, summary = compaction.at, compaction.summary
        end = min((one.at for one in self.transcript.compactions if one.at > at), default=len(self.messages))
        before = self._context(at)
        if compaction.cleared is None:
            texts = filter(None, [summary, *compaction.attached])
            self.start, self.left = at, _conversation([*compaction.kept, *map(from_harness, texts)])
        else:
            self.cleared.update(compaction.cleared)
        # Hooks write, and instruction files come back, before the model's next reply.
        reply = next((place for place in range(at, end) if is_reply(self.messages[place])), end)
        after = self._context(at) + [one for one in self.messages[at:reply] if one.get("name") == HARNESS]
        in_view = self._prompt(reply) + after
        review = Review(
            compaction.line,
            compaction.trigger,
            "readable" if summary else "hidden" if compaction.cleared is None else "none made",
            count_tokens(before),
            count_tokens(after),
            compaction.tokens_before,
            compaction.tokens_after,
            self.calls.rereads(in_view, at, end),
            cleared=list(map(self._cleared, compaction.cleared or ())),
        )
        used, theirs = self.calls.names_used(at, end), InView(in_view)
        if used and review.summary != "hidden":
            typed = InView(self._prompt(reply) + _typed(before, review.tokens_after)[0].messages)
            review = replace(
                review,
                names_used=[need.text for need in used],
                names_lacked=[need.text for need in used if need not in theirs],
                typed_names_lacked=sum(need not in typed for need in used),
            )
        if summary:
            statements = self._statements(self.dialogue.subjects(at), in_view, at, end)
            review = replace(review, statements=statements)
        # In a file that starts late, the user may have said it before the file begins.
        if summary and not self.transcript.starts_late:
            review = replace(review, claims=unsupported_claims(summary, self.messages[:reply], self.judge))
        if compaction.cleared is None and self.hooks_left:
            self.hooks_left -= 1
            notes = notes_on(self.messages[:at])  # blind to the summary, as it is in Claude Code
            theirs.add(from_harness(notes))
            said = sum(one.is_sure and one.text in notes for one in review.statements)
            at_hand = sum(need in theirs for need in used)
            review = replace(review, restored=Restored(len(used), at_hand, said, count_tokens(notes)))
        return review

    def fit(self, label: str) -> Fit:
        end = len(self.messages)
        context = self._prompt(end) + self._context(end)
        size = count_tokens(context)
        budget = budget_tokens(label, size)
        view, exhausted = _typed(context, budget)
        actions: dict[str, tuple[int, int, int]] = {}
        for entry in view.ledger:
            items, before, after = actions.get(entry.action, (0, 0, 0))
            actions[entry.action] = items + 1, before + entry.tokens_before, after + entry.tokens_after
        subjects = Dialogue(self.messages, with_system=True).subjects(end)
        return Fit(
            budget, size, view.tokens, exhausted, actions, self._statements(subjects, view.messages, end, end)
        )

    def _statements(
        self, subjects: Sequence[Subject], left: Sequence[Message], at: int, end: int
    ) -> list[Fate]:
        live = [subject for subject in subjects if (subject.message, subject.text) not in self.gone]
        fates = dict(Aftermath(self.transcript, left, at, end).fates(live, self.judge))
        self.gone |= {(one.message, one.text) for one, fate in fates.items() if not fate.verdict.survived}
        return sorted(fates.values(), key=_rank)

    def _prompt(self, at: int) -> list[Message]:
        """The system's messages, each once. A harness sends them again after a compaction."""
        sent = (
            one
            for place, one in enumerate(self.messages[:at])
            # Codex gives the hook's notes this role too, but drops them at the next compaction.
            if one["role"] == "system" and (place >= self.start or not one["content"].startswith(OPENING))
        )
        return list({one["content"]: one for one in sent}.values())

    def _context(self, at: int) -> list[Message]:
        return self.left + _conversation(
            message | {"content": CLEARED} if place in self.cleared else message
            for place, message in enumerate(self.messages[self.start : at], self.start)
        )

    def _cleared(self, place: int) -> Cleared:
        call, tokens = self.calls.call_of(self.messages[place]), count_tokens(self.messages[place]["content"])
        return Cleared(self.transcript.lines[place], call["name"], target_of(call), tokens, is_read(call))


def _rank(one: Fate) -> tuple[int, ...]:
    harm = list(Concern).index(one.category), WORST_FIRST.index(one.verdict)
    return not one.is_sure, one.verdict.survived, *harm, -one.line


def _spending(messages: Sequence[Message]) -> Spending:
    """Tokens by source and retention class, the largest source first."""
    parts = parts_of(messages)
    call_of = calls_of(parts)
    tokens: Spending = defaultdict(Counter)
    for item in classify(messages):
        if item.part in call_of:
            source = f"{parts[call_of[item.part]].tool} results"
        elif parts[item.part].kind is Kind.CALL:
            source = "tool calls"
        else:
            message = messages[item.message]
            source = HARNESS if message.get("name") == HARNESS else SOURCES[message["role"]]
        tokens[source][item.retention_class] += item.tokens
    return dict(sorted(tokens.items(), key=lambda entry: -entry[1].total()))


def _conversation(messages: Iterable[Message]) -> list[Message]:
    return [message for message in messages if message["role"] != "system"]


def _typed(messages: list[Message], budget: int) -> tuple[View, bool]:
    try:
        return compact(messages, max(budget, 1)), False
    except BudgetExhausted as exhausted:
        return exhausted.partial, True
