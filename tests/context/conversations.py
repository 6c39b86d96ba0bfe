"""Small builders and a generator of valid conversations in both wire formats."""

import json
import random

from hypothesis import strategies as st


def user(text):
    return {"role": "user", "content": text}


def agent(text):
    return {"role": "assistant", "content": text}


def exchange(tool, arguments, output, call_id="call"):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    call = {"id": call_id, "type": "function", "function": function}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call_id, "content": output},
    ]


def shell(command, output):
    return exchange("bash", {"command": command}, output)


def source_file(seed, lines=60):
    draw = random.Random(seed)
    return "\n".join(f"    total_{at} = scale({draw.randrange(10**6)}, offset)" for at in range(lines))


def work(turns, start=0):
    """Bulk that may all leave."""
    return [
        message
        for turn in range(start, start + turns)
        for message in exchange("read_file", {"path": f"src/part_{turn}.py"}, source_file(turn))
    ]


_PIECES = st.sampled_from(
    [
        "Never push to main. ", "The port is 8011. ", "The port moved to 8042. ", "Shall I deploy? ", "Yes. ",
        "Adding a parser is fine. ", "Maybe the cache is stale. ", "I ruled out the cache. ",
        "Rules:\n- one\n", "```py\nx = 1\n```\n", "ERROR: disk full at a.py:3\n", '{"rows": [1, 2, 3]}',
        "本番には触らないでください。",
        "\r\n", " ", "\x1b[31m", "… ", "[cut; the rest is gone]\n", source_file(1, 30), "x" * 2500,
    ]
)  # fmt: skip
_TEXT = st.lists(_PIECES | st.text(max_size=20), min_size=1, max_size=6).map("".join).filter(str.strip)
_CALL = st.tuples(
    st.sampled_from(["bash", "read_file", "publish", "search"]),
    st.fixed_dictionaries({"command": st.sampled_from(["pytest", "cat AGENTS.md", "git push"]) | _TEXT}),
    _TEXT | st.just(""),
)
_IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}


@st.composite
def conversations(draw):
    anthropic = draw(st.booleans())
    messages = [{"role": "system", "content": draw(_TEXT)}] if not anthropic and draw(st.booleans()) else []
    for _ in range(draw(st.integers(1, 4))):
        text = draw(_TEXT)
        messages.append(
            user([{"type": "text", "text": text}, _IMAGE] if draw(st.integers(0, 4)) == 0 else text)
        )
        if calls := draw(st.lists(_CALL, max_size=3)):
            messages += (_anthropic_calls if anthropic else _openai_calls)(calls)
        if draw(st.booleans()):
            messages.append(agent(draw(_TEXT)))
    return messages


def _openai_calls(calls):
    pairs = [exchange(*call, call_id=f"c{at}") for at, call in enumerate(calls)]
    turn = pairs[0][0] | {"tool_calls": [call["tool_calls"][0] for call, _ in pairs]}
    return [turn, *(result for _, result in pairs)]


def _anthropic_calls(calls):
    uses, results = [{"type": "thinking", "thinking": "Hmm.", "signature": "s"}], []
    for at, (name, arguments, output) in enumerate(calls):
        uses.append({"type": "tool_use", "id": f"c{at}", "name": name, "input": arguments})
        content = [{"type": "text", "text": output}, _IMAGE] if at == 1 and output else output
        results.append({"type": "tool_result", "tool_use_id": f"c{at}", "content": content})
    return [agent(uses), user(results)]
