"""Lists of OpenAI chat or Anthropic messages, as APIs take them and as agents log them."""

from collections.abc import Sequence

from contextlab.context.messages import ROLES
from contextlab.transcripts.blocks import take_reply, take_results
from contextlab.transcripts.content import readable
from contextlab.transcripts.harness import INTERJECTIONS
from contextlab.transcripts.source import Conversation
from contextlab.transcripts.thread import Record, Thread
from contextlab.transcripts.transcript import HARNESS

NAME = "OpenAI or Anthropic messages"


def recognises(record: Record) -> bool:
    return isinstance(record.get("role"), str) and ("content" in record or "tool_calls" in record)


def is_request(records: Sequence[Record]) -> bool:
    """Whether the records are in a provider's own format, and not a log's variant of it."""
    return all(
        isinstance(record, dict) and str(record.get("role")) in ROLES and "tool_call_ids" not in record
        for record in records
    )


def read(conversation: Conversation, thread: Thread) -> None:
    chat, wrapper = _Chat(thread), conversation.wrapper
    thread.add("system", readable(wrapper.get("system")))
    thread.feed(conversation.records, chat.take)
    response = wrapper.get("response")
    if isinstance(response, dict) and "choices" in response:  # a logged call keeps its reply apart
        thread.feed([(thread.line + 1, response)], lambda reply: chat.take(reply["choices"][0]["message"]))


class _Chat:
    def __init__(self, thread: Thread) -> None:
        self.thread = thread
        self.in_command_loop = False
        """The assistant writes commands in its text, and their output comes back as user turns."""
        self.awaits_output = False

    def take(self, message: Record) -> None:
        thread, role = self.thread, ROLES.get(str(message.get("role")).lower())
        content = message.get("content")
        if message.get("is_demo"):
            thread.add(HARNESS, readable(content))
        elif role == "assistant":
            self._assistant(message)
        elif role == "user":
            self._user(take_results(content, thread))
        elif role == "tool":
            thread.result(message.get("tool_call_id") or (message.get("tool_call_ids") or [""])[0], content)
        elif role == "system":
            blocks = content if isinstance(content, list) else [content]
            thread.add("system", readable([b for b in blocks if not isinstance(b, dict) or "text" in b]))
        else:
            thread.skip(message.get("role") or message.get("type"))

    def _assistant(self, message: Record) -> None:
        self.thread.reply()
        take_reply(message.get("content") or message.get("refusal"), self.thread)
        calls = message.get("tool_calls") or ()
        if message.get("function_call"):
            calls = [{"function": message["function_call"]}]
        for call in calls:
            body = call.get("function") or call.get("custom") or call
            self.thread.call(call.get("id"), body.get("name"), body.get("arguments", body.get("input")))
        self.in_command_loop |= "action" in message
        self.awaits_output = not calls

    def _user(self, texts: list[str]) -> None:
        text = "\n".join(texts)
        self.in_command_loop |= self.awaits_output and text.startswith("<returncode>")
        if self.in_command_loop and self.awaits_output and not text.startswith(INTERJECTIONS):
            self.thread.result("", text)
        else:
            self.thread.user(texts)
        self.awaits_output = False
