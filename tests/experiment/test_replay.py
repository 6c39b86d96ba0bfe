import json
from pathlib import Path

import pytest

from contextlab import count_tokens
from tests.baselines.conversations import assistant, chatter, tool_turn, user

THOUSAND = "word " * 995 + "end"
ROUND_PRICES = """
{input: 100, output: 1000, cache_read: 10, cache_write: 200, summariser_input: 1, summariser_output: 2,
 cache_seconds: 300, cache_minimum: 0}
"""
NEWEST = "def compact(messages, budget):\n    return messages[-1:]\n"


@pytest.fixture
def cost(cli):
    def run(messages, *arguments):
        Path("chat.json").write_text(json.dumps(messages))
        Path("prices.yaml").write_text(ROUND_PRICES)
        code, out, error = cli("cost", "chat.json", "--prices", "prices.yaml", "--format", "json", *arguments)
        assert (code, error) == (0, "")
        tables = json.loads(out)
        rows = {one["condition"]: one | two for one, two in zip(tables["cost"], tables["cache"], strict=True)}
        return rows | {"notes": tables["notes"]}

    return run


def thousands(count):
    assert count_tokens([user(THOUSAND)]) == 1000
    return [(user, assistant)[n % 2](f"{chr(97 + n)} {THOUSAND[5:]}") for n in range(count)]


def test_a_worked_bill(cost):
    Path("mine.py").write_text(NEWEST)
    rows = cost(thousands(8), "--condition", "mine.py:compact", "--budget", "4000")
    # Raw sends 1, 3, 5 and 7 thousand tokens: 7 written, 1 + 3 + 5 read, and 4 of output.
    assert rows["raw"]["dollars"] == pytest.approx(7 * 0.2 + 9 * 0.01 + 4)
    # Compacted at 5 thousand, it sends 1, 3, 1 and 3: 6 written, and 1 + 1 read.
    mine = rows["mine.py:compact"]
    assert mine["dollars"] == pytest.approx(6 * 0.2 + 2 * 0.01 + 4)
    assert (mine["tokens_of_raw"], mine["compactions"], mine["rewritten"]) == (0.5, 1, 1000)


def test_a_long_pause_expires_the_cache(cost):
    raw = cost(thousands(8), "--condition", "raw", "--pause", "600")["raw"]
    assert (raw["expiries"], raw["dollars"]) == (3, pytest.approx(16 * 0.2 + 4))


def test_a_files_own_times_expire_the_cache(cli):
    minutes = [0, 1, 2, 3, 20, 21, 22, 23]
    records = [
        {
            "type": m["role"],
            "message": m | {"id": f"m{n}"},
            "uuid": f"u{n}",
            "parentUuid": f"u{n - 1}" if n else None,
            "sessionId": "s",
            "timestamp": f"2026-01-01T10:{minutes[n]:02}:00Z",
        }
        for n, m in enumerate(thousands(8))
    ]
    Path("session.jsonl").write_text("\n".join(map(json.dumps, records)))
    calls = json.loads(cli("cost", "session.jsonl", "--condition", "raw", "--calls", "--format", "json")[1])[
        "calls"
    ]
    assert [call["expired"] for call in calls] == [False, False, True, False]


def test_a_conditions_own_trigger_can_make_fewer_tokens_cost_more(cost):
    Path("sliding.yaml").write_text("policy: truncation\ntrigger: {every: 1, low_water: 0.85}")
    sliding = cost(thousands(24), "--condition", "sliding.yaml", "--budget", "50%")["sliding"]
    assert sliding["tokens_of_raw"] < 1 < sliding["cost_of_raw"]


def test_summaries_are_charged_for_what_they_read_and_write(cost):
    rolling = cost(thousands(6), "--condition", "rolling-summary", "--budget", "4200")["rolling-summary"]
    assert rolling["summary_calls"] == 1
    # It reads the four older messages, and writes less than the low-water mark less the newest message.
    assert 3980e-6 < rolling["summary_dollars"] < 4000e-6 + 2 * 1100e-6


def test_using_a_dropped_identifier_costs_one_fetch(cost):
    messages = [user("Go."), *tool_turn("a", "The key is in conf/tls_key.pem")]
    for n in range(8):
        messages += tool_turn(f"c{n}", chatter("job", 40))
    messages += tool_turn("b", "ok", path="conf/tls_key.pem") + tool_turn("d", "ok", path="conf/tls_key.pem")
    rows = cost(messages, "--condition", "truncation", "--budget", "2000")
    assert (rows["raw"]["refetch_calls"], rows["truncation"]["refetch_calls"]) == (0, 1)
    assert rows["truncation"]["refetch_dollars"] > 0


def test_a_policy_that_fails_has_no_total_and_does_not_end_the_command(cost):
    Path("mine.py").write_text("def compact(messages, budget):\n    return messages\n")
    rows = cost(thousands(8), "--condition", "mine.py:compact", "--budget", "4000")
    assert list(rows) == ["raw", "notes"]
    assert "stopped after 2 calls" in rows["notes"][0]


def test_a_bundles_tasks_are_charged_for_their_fetches(cli):
    arguments = "cost", "small", "--condition", "truncation-with-recall", "--calls", "--format", "json"
    calls = json.loads(cli(*arguments)[1])["calls"]
    fetches = [call["condition"] for call in calls if call["kind"] == "refetch"]
    assert fetches.count("truncation-with-recall") > fetches.count("raw")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--condition", "oracle"], "needs the answer key"),
        (["--prices", "prices.yaml"], "prices.yaml: imput: unknown field"),
        (["absent.jsonl"], "absent.jsonl: No such file"),
        (["chat.json"], "no call to price"),
    ],
)
def test_bad_input_gets_a_short_error(cli, arguments, message):
    Path("prices.yaml").write_text("imput: 3")
    Path("chat.json").write_text(json.dumps([user("Hello.")]))
    code, _, error = cli("cost", *arguments)
    assert code == 2
    assert message in error
