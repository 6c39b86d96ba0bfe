"""Claude Code's session files."""

import re
from collections import OrderedDict
from typing import Any

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Source
from contextlab.transcripts.thread import Record, Thread, Turn
from contextlab.transcripts.turns import take_reply, take_results

NAME = "Claude Code"
CONTEXT_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
SHOWN_HOOKS = ("SessionStart", "UserPromptSubmit")
"""The events whose hooks' plain output reaches the model."""
AFTER_PLAN = "\n\nIf you need specific details from before exiting plan mode"
_COMMAND_NAME = re.compile(r"<command-name>([^<]*)<")


def recognises(record: Record) -> bool:
    return record.get("type") in ("user", "assistant") and isinstance(record.get("message"), dict)


def read(source: Source, thread: Thread) -> None:
    session = _Session(thread)
    thread.feed(source.records, session.take)
    if not thread.turns:  # a sub-agent's own file, where the side chain is the conversation
        del thread.skipped["sub-agent record"]
        thread.feed(session.side_chain, session.take_main)


class _Session:
    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.side_chain: list[tuple[int, Record]] = []
        self.queue: OrderedDict[str, list[Turn]] = OrderedDict()
        """What was typed while the agent worked. It stands there unless the file shows when it was read."""
        self.dequeued: list[Turn] = []
        self.delivered: set[str] = set()
        self.seen: dict[str, tuple[int, Any]] = {}
        """Each record's line and distinguishing marks, by its id."""
        self.is_rooted = False

    def take(self, record: Record) -> None:
        if record.get("isSidechain") or record.get("parent_tool_use_id"):
            self.thread.skip("sub-agent record")
            if not self.thread.turns:
                self.side_chain.append((self.thread.line, record))
        else:
            self.take_main(record)

    def take_main(self, record: Record) -> None:
        thread, kind = self.thread, record.get("type")
        if not self.is_rooted and "parentUuid" in record:
            self.is_rooted, thread.starts_late = True, record["parentUuid"] is not None
        if self._is_repeat(record):
            thread.skip("repeated record")
        elif kind == "assistant":
            self._assistant(record["message"])
        elif kind == "user":
            self._user(record)
        elif kind == "queue-operation":
            self._queue(record.get("operation"), readable(record.get("content")))
        elif kind == "attachment":
            self._attachment(record["attachment"])
        elif (subtype := record.get("subtype")) == "compact_boundary":
            self._boundary(record.get("compactMetadata") or {})
        elif subtype == "microcompact_boundary":
            facts = record.get("microcompactMetadata") or {}
            thread.compact(facts.get("trigger"), facts.get("preTokens"), facts.get("compactedToolIds") or ())
            if "tokensSaved" in facts:  # these two leave out what the provider's next count includes
                thread.usage(facts["preTokens"] - facts["tokensSaved"])
        else:
            thread.skip(subtype or kind)

    def deliver(self, text: str) -> None:
        """A queued message can be in the file as an operation, an attachment and a user record."""
        if turns := self.queue.pop(text, None):
            self.thread.line = turns[0].line
            _withdraw(turns)
        if text not in self.delivered:
            self.delivered.add(text)
            self.thread.user([text])

    def _is_repeat(self, record: Record) -> bool:
        """A resumed session can write records again. A redactor can give different ones the same id."""
        if "uuid" not in record:
            return False
        content = (record.get("message") or {}).get("content")
        block = content[0] if content and isinstance(content, list) else None
        if isinstance(block, dict):
            content = block.get("id") or block.get("tool_use_id") or block.get("text")
        here = self.thread.line, (record.get("timestamp"), record.get("type"), content)
        first = self.seen.setdefault(record["uuid"], here)
        return first is not here and first[1] == here[1]

    def _attachment(self, attachment: Record) -> None:
        """What the harness shows the model beside a turn. Listings and reminders are left out."""
        thread, kind, content = self.thread, attachment.get("type"), attachment.get("content")
        if kind == "queued_command":
            self.deliver(readable(attachment["prompt"]))
        elif kind in ("instructions", "nested_memory"):
            thread.add("system", readable([file["content"] for file in attachment.get("files") or [content]]))
        elif kind == "hook_additional_context" or (
            kind == "hook_success" and attachment.get("hookEvent", "SessionStart") in SHOWN_HOOKS
        ):
            thread.add(HARNESS, readable(content))
        elif kind in ("file", "compact_file_reference"):
            thread.attach(readable([attachment["filename"], (content or {}).get("file", {}).get("content")]))
        elif kind == "plan_file_reference":
            thread.attach(readable([attachment.get("planFilePath"), attachment["planContent"]]))
        elif kind == "invoked_skills":
            thread.attach(readable([skill["content"] for skill in attachment["skills"]]))
        else:
            thread.skip("attachment")

    def _boundary(self, facts: Record) -> None:
        self.thread.compact(facts.get("trigger"), facts.get("preTokens"))
        segment = facts.get("preservedSegment") or {}
        ends = segment.get("headUuid"), segment.get("tailUuid")
        ids = (facts.get("preservedMessages") or {}).get("uuids") or ends
        if lines := [self.seen[id][0] for id in ids if id in self.seen]:
            self.thread.keep(min(lines), max(lines))

    def _assistant(self, message: Record) -> None:
        if message.get("model") == "<synthetic>":
            self.thread.skip("synthetic reply")
            return
        self.delivered.clear()
        self.dequeued.clear()
        self.thread.reply(message.get("id"))
        take_reply(message["content"], self.thread)
        usage = message.get("usage") or {}
        # A reply that took several passes reports their sum. The context's size is that of the last.
        usage = [usage, *(one for one in usage.get("iterations") or () if one.get("type") == "message")][-1]
        self.thread.usage(sum([usage.get(key) or 0 for key in CONTEXT_TOKENS]))

    def _user(self, record: Record) -> None:
        thread = self.thread
        texts = take_results(record["message"]["content"], thread)
        if record.get("isCompactSummary"):
            last = thread.compactions[-1] if thread.compactions else None
            if not last or last.summary or last.tokens_after:  # early versions wrote no boundary
                thread.compact()
            thread.summary("\n".join(texts))
        elif record.get("isMeta"):
            thread.add(HARNESS, "\n".join(texts))
        elif texts:
            _withdraw(self.dequeued)
            for text in texts if self.queue else ():
                for queued in (text, *text.split("\n")):  # several can be sent as one
                    _withdraw(self.queue.pop(queued, []))
            pieces = [text.partition(AFTER_PLAN) for text in texts if text not in self.delivered]
            thread.add(HARNESS, "".join(mark + rest for _, mark, rest in pieces).strip())
            thread.user([_as_typed(text) for text, _, _ in pieces])

    def _queue(self, operation: Any, text: str) -> None:
        if operation == "enqueue" and text not in self.queue:
            self.queue[text] = self.thread.provisional(text)
        elif operation == "popAll":  # taken back for editing
            while self.queue:
                _withdraw(self.queue.popitem()[1])
        elif operation == "dequeue" and self.queue:  # a user record should follow
            self.dequeued += self.queue.popitem(last=False)[1]
        elif operation == "remove" and self.queue:  # shown to the model within the running turn
            self.deliver(text or next(iter(self.queue)))


def _withdraw(turns: list[Turn]) -> None:
    while turns:
        turns.pop().texts.clear()


def _as_typed(text: str) -> str:
    """A slash command that asks the model for something, as it was typed. Others stay the harness's."""
    name = _COMMAND_NAME.search(text) if text.startswith("<command-") else None
    if not name:
        return text
    arguments = text.partition("<command-args>")[2].rpartition("</command-args>")[0].strip()
    asks = text.startswith("<command-message>") or " " in arguments
    return f"{name[1]} {arguments}".strip() if asks else text
