"""Collecting a file's turns, in whatever order it gives them, into a valid request."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from contextlab.context import harness
from contextlab.context.formats.chat import tool_call, tool_result
from contextlab.context.messages import HARNESS, Message
from contextlab.transcripts.content import as_arguments, readable
from contextlab.transcripts.transcript import RecordedCompaction, Transcript

NO_RESULT = "[no result was recorded]"
NO_OUTPUT = "[no output]"
MALFORMED = "malformed record"
UNKNOWN = "unknown"
MAX_PARALLEL_CALLS = 128
Record = dict[str, Any]
Records = Iterable[tuple[int, Record]]


@dataclass(slots=True)
class RecordedCall:
    id: str
    name: str
    arguments: str
    line: int
    """Where its result is; until then, where the call is."""
    result: str | None = None
    place: int = 0
    """The index of its result among the finished messages."""


@dataclass(slots=True)
class Turn:
    role: str
    line: int
    texts: list[str]
    calls: list[RecordedCall]
    usage: int | None = None


class Thread:
    """A format's reader calls these methods for each record; `finish` makes the transcript."""

    def __init__(self) -> None:
        self.line = 0
        self.turns: list[Turn] = []
        self.skipped: Counter[str] = Counter()
        self.compactions: list[RecordedCompaction] = []
        self.has_begun = False
        """Whether there is more than a system prompt."""
        self.in_command_loop = False
        """Whether the assistant's commands are answered in user turns."""
        self._shows_commands = False
        self.starts_late = False
        self.copied = 0
        self._reply: Turn | None = None
        self._reply_id: object = None
        self._last_reply: Turn | None = None
        """The newest reply since the last compaction."""
        self._calls: dict[str, list[RecordedCall]] = {}
        self._early: dict[str, Turn] = {}
        self._cleared: dict[int, list[RecordedCall]] = {}
        self._kept: dict[int, tuple[int, int]] = {}
        self._stamps: dict[int, object] = {}
        self._context: int | None = None

    def feed(self, records: Records, take: Callable[[Record], None]) -> None:
        for self.line, record in records:
            try:
                self._stamps[self.line] = record.get("timestamp")
                take(record)
            except (AttributeError, LookupError, TypeError):
                self.skipped[MALFORMED] += 1

    def skip(self, kind: object) -> None:
        self.skipped[kind[:60] if isinstance(kind, str) else "untyped record"] += 1

    def add(self, role: str, text: str) -> None:
        """A turn whose author is certain: system, user or `HARNESS`."""
        if text and not text.isspace():
            self._append(Turn(role, self.line, [text], []))
            if role == "user":
                self._reply = None

    def user(self, texts: Iterable[str]) -> None:
        """The blocks of a turn that was sent as the user's, each credited to its real author."""
        typed = []
        for text in texts:
            if text.startswith(harness.INSTRUCTIONS):
                self.add("system", text)
            else:
                words, notice = harness.separate(text)
                self.add(HARNESS, notice)
                if words:
                    typed.append(words)
        self.add("user", "\n".join(typed))

    def attach(self, text: str) -> None:
        """A file that the harness shows. Straight after a compaction it only repeats the history."""
        if self.compactions and not self._last_reply:
            self.amend(attached=[*self.compactions[-1].attached, text])
        else:
            self.add(HARNESS, text)

    def provisional(self, text: str) -> list[Turn]:
        """A user turn that stands unless its texts are cleared later. The reply in progress goes on."""
        start, reply = len(self.turns), self._reply
        self.user([text])
        self._reply = reply
        return self.turns[start:]

    def user_or_output(self, texts: Sequence[str]) -> None:
        """A user turn in a format whose agents may have no tool messages."""
        text, reply = "\n".join(texts), self._reply
        is_answered = reply and reply.calls and reply.calls[-1].result is not None
        if text and reply and not is_answered and self._is_output(text, reply):
            self.result("", text)
        else:
            self.user(texts)

    def reply(self, id: object = None) -> None:
        """Start an assistant turn, unless `id` is that of the one in progress."""
        if id is None or id != self._reply_id:
            self._reply, self._reply_id = None, id

    def say(self, text: str) -> None:
        if text and not text.isspace():
            self._current().texts.append(text)

    def call(self, id: object, name: object, arguments: Any) -> None:
        call = RecordedCall(str(id or ""), str(name or UNKNOWN), as_arguments(arguments), self.line)
        if early := self._early.pop(call.id, None):
            found = early.calls.pop()
            call.result, call.line = found.result, found.line
        self._current().calls.append(call)
        self._calls.setdefault(call.id, []).append(call)

    def tool_of(self, id: object) -> str:
        calls = self._calls.get(str(id))
        return calls[-1].name if calls else ""

    def result(self, id: object, content: Any, tool: str = "command", arguments: str = "") -> None:
        """Answer the call with this id. With no id, the turn's next open call, or a new one to `tool`."""
        key, text = str(id or ""), readable(content)
        calls = self._calls.get(key) if key else self._current().calls
        waiting = [call for call in calls[-MAX_PARALLEL_CALLS:] if call.result is None] if calls else []
        if waiting:  # ids get reused, so the nearest turn's first open call is meant
            call = next(call for call in waiting if not key or call.line == waiting[-1].line)
            call.result, call.line = text, self.line
        elif not key:
            self._current().calls.append(RecordedCall("", tool, as_arguments(arguments), self.line, text))
        elif calls and calls[-1].result == text:
            self.skip("repeated result")
        else:  # its call lies before the file's start, or is written after it
            self._append(
                Turn("assistant", self.line, [], [RecordedCall(key, UNKNOWN, "{}", self.line, text)])
            )
            if not calls:
                self._early[key] = self.turns[-1]

    def usage(self, tokens: object) -> None:
        """The size of the context that the provider reported for a reply."""
        if isinstance(tokens, int) and tokens > 0:
            self._context = tokens
            if self._last_reply:
                self._last_reply.usage = tokens
            if self.compactions and self.compactions[-1].tokens_after is None:
                self.amend(tokens_after=tokens)

    def compact(self, trigger: object = "", before: Any = None, cleared: Iterable[str] | None = None) -> None:
        before = before if isinstance(before, int) else self._context
        if cleared is not None:
            self._cleared[len(self.compactions)] = [
                self._calls[id][-1] for id in cleared if id in self._calls
            ]
        self.compactions.append(
            RecordedCompaction(len(self.turns), self.line, str(trigger or ""), tokens_before=before)
        )
        self._reply = self._last_reply = self._context = None

    def keep(self, first: int, last: int) -> None:
        """The turns between these lines stayed in the context through the last compaction."""
        start, end = (bisect(self.turns, line, key=lambda turn: turn.line) for line in (first - 1, last))
        self._kept[len(self.compactions) - 1] = start, end

    def amend(self, **facts: Any) -> None:
        """Add what a later record tells about the last compaction."""
        self.compactions[-1] = replace(self.compactions[-1], **facts)

    def summary(self, text: str) -> None:
        """The last compaction's summary. It repeats the history, so it is a turn only if that is missing."""
        self.amend(summary=text if text.strip() else None)
        if not self.has_begun:
            self.starts_late = True
            self.add(HARNESS, text)

    def finish(self, format: str, unit: str) -> Transcript:
        messages: list[Message] = []
        lines, starts, usage = [], [], {}
        ids: set[str] = set()
        for turn in self.turns:
            starts.append(len(messages))
            if not (turn.texts or turn.calls):
                continue
            message: Message = {"role": turn.role, "content": "\n".join(turn.texts) or None}
            if turn.role == HARNESS:
                message.update(role="assistant", name=HARNESS)
            usage[len(messages)] = turn.usage
            messages.append(message)
            lines.append(turn.line)
            for call in turn.calls:
                call.place, id = len(messages), call.id
                while not id or id in ids:
                    id = f"{id or 'call'}_{call.place}"
                ids.add(id)
                message.setdefault("tool_calls", []).append(tool_call(id, call.name, call.arguments))
                result = NO_RESULT if call.result is None else call.result or NO_OUTPUT
                messages.append(tool_result(id, result))
                lines.append(call.line)
        starts.append(len(messages))
        cleared = {number: [call.place for call in calls] for number, calls in self._cleared.items()}
        kept = {number: messages[starts[start] : starts[end]] for number, (start, end) in self._kept.items()}
        compactions = [
            replace(one, at=starts[one.at], cleared=cleared.get(number), kept=kept.get(number, one.kept))
            for number, one in enumerate(self.compactions)
        ]
        stamps, skipped, copied = list(map(self._stamps.get, lines)), dict(self.skipped), starts[self.copied]
        sizes = list(map(usage.get, range(len(messages))))
        return Transcript(
            format, messages, lines, unit, stamps, sizes, compactions, skipped, self.starts_late, copied
        )

    def _is_output(self, text: str, reply: Turn) -> bool:
        self.in_command_loop |= text.startswith(harness.LOOP_OUTPUTS)
        if not self.in_command_loop:
            return text.startswith(harness.OUTPUTS)
        if any(mark in said for said in reply.texts for mark in harness.COMMANDS):
            self._shows_commands = True
        elif self._shows_commands and not reply.calls:
            return text.startswith(harness.OUTPUTS + harness.LOOP_OUTPUTS)
        return not text.startswith(harness.INTERJECTIONS + harness.NOTICES)

    def _current(self) -> Turn:
        if self._reply is None:
            self._reply = self._last_reply = Turn("assistant", self.line, [], [])
            self._append(self._reply)
        return self._reply

    def _append(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.has_begun |= turn.role != "system"
