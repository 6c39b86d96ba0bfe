"""What the agent's own calls show of a compaction: the names that it lacked, and what it fetched again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from contextlab.audit.findings import Reread
from contextlab.context.messages import Message
from contextlab.context.text import squeeze
from contextlab.context.tokens import count_tokens
from contextlab.retention.calls import Effect, arguments_of, describe_call
from contextlab.retention.hints import Hints
from contextlab.scoring.needs import InView, Need, lines, mentions, needs_of, texts_of
from contextlab.transcripts.transcript import Transcript

NEXT_CALLS = 30
REREAD_WITHIN_CALLS = 100
"""Later than this, an agent reads things again whether or not it was compacted."""
MIN_LINES = 5
MIN_TOKENS = 200
"""A smaller re-read counts only if what it brought back was used."""
MIN_FILE_SHARE = 0.25
MIN_SEARCH_SHARE = 0.6
"""How much of a result must be old for it to count, if its file was in the context before and if not."""


class Calls:
    """A session's tool traffic, indexed once for all of its compactions."""

    def __init__(self, transcript: Transcript) -> None:
        self._messages, self._lines = transcript.messages, transcript.lines
        self._needs = needs_of(self._messages)
        self._first_seen: dict[str, int] = {}
        self._first_touched: dict[str, int] = {}
        self._calls: dict[str, Message] = {}
        for at, message in reversed(list(enumerate(self._messages))):
            for text in texts_of([message]):
                self._first_seen |= dict.fromkeys(mentions(text), at)
            for call in message.get("tool_calls", ()):
                self._calls[call["id"]] = call["function"]
                self._first_touched |= {PurePath(file).name: at for file in _files(call["function"])}

    def names_used(self, start: int, end: int) -> list[Need]:
        """The names from before `start` that the next calls used."""
        used = (need for at in self._within(NEXT_CALLS, start, end) for need in self._needs.get(at, ()))
        earlier = (need for need in used if need.kind == "name" and self._first_seen[need.text] < start)
        return list({need.text: need for need in earlier}.values())

    def rereads(self, left: Sequence[Message], start: int, end: int) -> list[Reread]:
        """Those whose content was then used come first, and then the dearest."""
        view = InView(left)
        first_lines: dict[str, int] = {}
        tokens: dict[str, int] = defaultdict(int)
        needed: dict[str, dict[str, None]] = defaultdict(dict)
        came_from: dict[str, str] = {}
        for at in self._within(REREAD_WITHIN_CALLS, start, end):
            message = self._messages[at]
            for need in self._needs.get(at, ()):
                if need.text in came_from:
                    needed[came_from[need.text]][need.text] = None
            if message["role"] == "tool" and (found := self._reread(message, view, start)):
                target, restored, share = found
                first_lines.setdefault(target, self._lines[at])
                tokens[target] += round(share * count_tokens(message["content"]))
                came_from |= dict.fromkeys(restored, target)
            view.add(message)
        rereads = [
            Reread(line, target, tokens[target], list(needed[target]))
            for target, line in first_lines.items()
            if needed[target] or tokens[target] >= MIN_TOKENS
        ]
        return sorted(rereads, key=lambda reread: (not reread.needed, -reread.tokens))

    def call_of(self, result: Message) -> Message:
        return self._calls[result["tool_call_id"]]

    def _reread(self, result: Message, view: InView, start: int) -> tuple[str, set[str], float] | None:
        """What was read, the names and lines that came back, and their share of the result."""
        call, text = self.call_of(result), result["content"]
        # A build, a test run or git tells how things stand now, however much of that is as it was.
        if not is_read(call) or "git" in target_of(call).split():
            return None
        all_lines = lines(text)
        old = {one for one in mentions(text) - view.mentions if self._first_seen[one] < start}
        old -= {line for line in old & all_lines if line in view.text}
        files = _files(call)
        is_known = len(files) == 1 and self._first_touched[PurePath(files[0]).name] < start
        share = len(old & all_lines) / max(len(all_lines), 1)
        if len(old & all_lines) < MIN_LINES or share < (MIN_FILE_SHARE if is_known else MIN_SEARCH_SHARE):
            return None
        return (files[0] if len(files) == 1 else f"{call['name']} {target_of(call)}"), old, share

    def _within(self, calls: int, start: int, end: int) -> Iterator[int]:
        for at in range(start, end):
            if calls <= 0 and self._messages[at]["role"] != "tool":
                return
            calls -= len(self._messages[at].get("tool_calls", ()))
            yield at


def is_read(call: Message) -> bool:
    return describe_call(call["name"], call["arguments"], Hints()).effect is Effect.READS


def target_of(call: Message) -> str:
    """What a call ran or looked for."""
    fields = arguments_of(call["arguments"]).items()
    words = ("command", "cmd", "pattern", "query", "url", "path")
    named = (value for word in words for name, value in fields if word in name.lower())
    return squeeze(next((value for value in named if value and isinstance(value, str)), call["arguments"]))


def _files(call: Message) -> Sequence[str]:
    return describe_call(call["name"], call["arguments"], Hints()).files
