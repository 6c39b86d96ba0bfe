"""Conversations in both wire formats, for tests of policies."""

import json

from hypothesis import strategies as st

PHRASES = [
    "Never touch the prod bucket.",
    "We chose SQLite because it needs no server.",
    "The port is now 8443.",
    "Error: connection refused\n",
    "INFO worker 17 polled the queue\n",
    "ok",
    "本番環境には書き込まないでください。",
    '{"quoted": "\\n"}',
    "x9Zq" * 40,
    "🙂\ud83d",
]
texts = st.builds(
    lambda phrases, times: " ".join(f"{phrase} {n}" for n in range(times) for phrase in phrases),
    st.lists(st.sampled_from(PHRASES), min_size=1, max_size=3),
    st.sampled_from([1, 1, 3, 40]),
)
IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}
THINKING = {"type": "thinking", "thinking": "Let me look.", "signature": "signed"}


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def tool_turn(call_id, output, tool="bash", **arguments):
    call = {"id": call_id, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call_id, "content": output},
    ]


def chatter(topic, sentences=8):
    return " ".join(f"The {topic} was looked at again in pass {n}." for n in range(sentences))


def anthropic_turn(call_id, command, output, rich):
    ids = [f"{call_id}-{n}" for n in range(1 + rich)]
    calls = [{"type": "tool_use", "id": id, "name": "bash", "input": {"command": command}} for id in ids]
    content = [{"type": "text", "text": output}, IMAGE] if rich else output
    results = [{"type": "tool_result", "tool_use_id": id, "content": content, "is_error": rich} for id in ids]
    return [assistant([THINKING, *calls]), user(results + [{"type": "text", "text": command}] * rich)]


@st.composite
def conversations(draw):
    anthropic = draw(st.booleans())
    messages = [] if anthropic or draw(st.booleans()) else [{"role": "system", "content": draw(texts)}]
    messages.append(user(draw(texts)))
    for number, kind in enumerate(
        draw(st.lists(st.sampled_from(["user", "assistant", "tool"]), max_size=12))
    ):
        if kind != "tool":
            messages.append({"role": kind, "content": draw(texts)})
        elif anthropic:
            messages += anthropic_turn(f"c{number}", draw(texts), draw(texts), draw(st.booleans()))
        else:
            messages += tool_turn(f"c{number}", draw(texts), command=draw(texts))
    return messages
