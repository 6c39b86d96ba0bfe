"""Small records in each format, and ways to save and read them."""

import json
from pathlib import Path

from contextlab.context.validity import request_faults
from contextlab.transcripts.read import read_transcript


def save_lines(records, name="session.jsonl"):
    Path(name).write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return Path(name)


def save_document(value, name="session.json"):
    Path(name).write_text(json.dumps(value, indent=1))
    return Path(name)


def read(path, index=None):
    transcript = read_transcript(path, index)
    assert request_faults(transcript.messages) == []
    return transcript


def outline(transcript):
    """Each message as (author, text, the names of its calls...)."""
    return [
        (
            m.get("name", m["role"]),
            m["content"],
            *(call["function"]["name"] for call in m.get("tool_calls", ())),
        )
        for m in transcript.messages
    ]


def text(words):
    return {"type": "text", "text": words}


def tool_use(id, name="Bash", **arguments):
    return {"type": "tool_use", "id": id, "name": name, "input": arguments}


def tool_result(id, content, **fields):
    return {"type": "tool_result", "tool_use_id": id, "content": content, **fields}


def call(id, name="bash", **arguments):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}


def claude_user(content, **fields):
    return {"type": "user", "message": {"role": "user", "content": content}, **fields}


def claude_reply(*blocks, id=None, usage=None, **fields):
    content = [text(block) if isinstance(block, str) else block for block in blocks]
    return {
        "type": "assistant",
        "message": {"role": "assistant", "id": id, "content": content, "usage": usage},
        **fields,
    }


def claude_compaction(summary, **facts):
    return [
        {"type": "system", "subtype": "compact_boundary", "compactMetadata": {"trigger": "auto", **facts}},
        claude_user(summary, isCompactSummary=True),
    ]


def codex_item(type, **fields):
    return {"type": "response_item", "payload": {"type": type, **fields}}


def codex_message(role, *texts):
    return codex_item(
        "message", role=role, content=[{"type": "input_text", "text": words} for words in texts]
    )


def codex_compaction(*kept, summary=""):
    history = [record["payload"] for record in kept]
    return {"type": "compacted", "payload": {"message": summary, "replacement_history": history}}


def codex_usage(tokens):
    info = tokens and {
        "total_token_usage": {"input_tokens": 10**7},
        "last_token_usage": {"input_tokens": tokens},
    }
    return {"type": "event_msg", "payload": {"type": "token_count", "info": info}}


def pi_entry(role, content, id=None, **fields):
    return {"type": "message", "id": id, "message": {"role": role, "content": content, **fields}}


def copilot_event(type, **data):
    return {"type": type, "data": data}


def trajectory(*steps, **fields):
    return {
        "schema_version": "ATIF-v1.7",
        "steps": [{"step_id": n, **step} for n, step in enumerate(steps, 1)],
        **fields,
    }


def step(source, message, **fields):
    return {"source": source, "message": message, **fields}
