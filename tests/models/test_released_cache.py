"""Call caches that version 0.1.0 wrote still replay."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from contextlab.models.caller import Caller
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import NATIVE, Request, Tool, ToolCall, Usage

REFERENCE = Path(__file__).parents[2] / "results/reference/smollm2"
CALL = {"id": "c0", "type": "function", "function": {"name": "recall", "arguments": "{}"}}
TURNS = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Which port, café?"},
    {"role": "assistant", "content": None, "tool_calls": [CALL], NATIVE: "[{}, {}]"},
    {"role": "tool", "tool_call_id": "c0", "content": "8443"},
]


def replayed(endpoint, cache, requests):
    caller = Caller([endpoint], cache, window=None, concurrency=1, max_cost=0, replay=True)
    return caller.ask(endpoint, requests)


def test_every_call_of_the_reference_run_replays(tmp_path):
    rows = list(map(json.loads, gzip.decompress((REFERENCE / "requests.jsonl.gz").read_bytes()).splitlines()))
    requests = [Request(row["messages"], row["max_tokens"], shared_prefix=10) for row in rows]
    endpoint = Endpoint.of("anthropic/smollm2-1.7b-instruct", "http://127.0.0.1:11477")
    replies = replayed(endpoint, shutil.copytree(REFERENCE / "cache", tmp_path / "cache"), requests)
    assert len(replies) == 59 and all(reply.text for reply in replies)


@pytest.mark.parametrize(
    ("model", "url", "key"),
    [
        ("openai/m", None, "4ba9fd20fdbbf3455f55bdd149831767a490ed050cd25faf33242c8e91b4d94c"),
        ("anthropic/m", None, "e3b3ba2a10cd9cbf1ed756f80867ac0a6f92518711cd96cf53665b4beee4c84b"),
        (
            "openai/m",
            "http://127.0.0.1:1",
            "1bff63cf102caf8693403d20a7044151227a8233902201ecae4670a401115650",
        ),
    ],
)
def test_a_tool_turn_has_the_key_that_it_had(tmp_path, model, url, key):
    """The keys were worked out by version 0.1.0, which asked OpenAI through Chat Completions."""
    (tmp_path / "calls-v1").mkdir()
    stored = {"calls": [{"id": "c1", "name": "recall", "arguments": "{}"}], "usage": {"input_tokens": 9}}
    (tmp_path / f"calls-v1/{key}.json").write_text(json.dumps(stored))
    request = Request(TURNS, 50, [Tool("recall", "Get it back.", {"type": "object"})], shared_prefix=5)
    [reply] = replayed(Endpoint.of(model, url), tmp_path, [request])
    assert (reply.calls, reply.usage) == ((ToolCall("c1", "recall", "{}"),), Usage(9))
