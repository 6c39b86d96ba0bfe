"""GitHub Copilot CLI's event logs."""

from contextlab.context.messages import HARNESS
from contextlab.transcripts.content import readable
from contextlab.transcripts.source import Source
from contextlab.transcripts.thread import Record, Thread

NAME = "Copilot CLI"


def recognises(record: Record) -> bool:
    return record.get("type") in ("user.message", "assistant.message") and "data" in record


def read(source: Source, thread: Thread) -> None:
    prompt, compaction_start = "", 0

    def take(event: Record) -> None:
        nonlocal prompt, compaction_start
        kind, data = event["type"], event.get("data") or {}
        text = readable(data.get("content"))
        if event.get("agentId") or data.get("parentToolCallId"):
            thread.skip("sub-agent record")
        elif kind == "system.message" and text != prompt:  # it is written again as the session goes on
            thread.add("system", prompt := text)
        elif kind == "user.message" and data.get("source") in (None, "user"):
            thread.add(HARNESS, readable(data.get("transformedContent")).replace(text, "", 1).strip())
            thread.user([text])
        elif kind in ("user.message", "system.notification"):
            thread.add(HARNESS, text)
        elif kind == "assistant.message":
            thread.reply()
            thread.say(text)
            for call in data.get("toolRequests") or ():
                thread.call(call.get("toolCallId"), call.get("name"), call.get("arguments"))
        elif kind == "tool.execution_complete":
            result, error = data.get("result") or {}, data.get("error") or {}
            thread.result(data["toolCallId"], [result.get("content"), error.get("message")])
        elif kind == "session.compaction_start":
            compaction_start = thread.line
        elif kind == "session.compaction_complete" and data.get("success"):
            thread.compact(data.get("trigger"), data.get("preCompactionTokens"))
            # The agent works on while the summary is written, and those turns stay.
            thread.keep(compaction_start or thread.line, thread.line)
            thread.summary(readable(data.get("summaryContent")))
            thread.usage(data.get("postCompactionTokens"))
            compaction_start = 0
        else:
            thread.skip(kind)

    thread.feed(source.records, take)
