"""The cache, the cost limit and the limit on calls in flight."""

import genai_prices
import pytest

from contextlab.models.endpoint import Endpoint
from contextlab.models.prices import Pricing
from contextlab.models.protocol import Cause, RunStopped, Usage
from tests.models.server import Say, Server


def test_a_later_run_pays_for_nothing(server, connect, provider):
    server.script = [Say("first", calls=[("recall", {"pointer": "p"})])]
    assert connect(f"{provider}/m")("Hello") == connect(f"{provider}/m")("Hello")
    assert len(server.seen) == 1


def test_all_that_determines_a_call_is_in_its_key(server, connect):
    connect()("Hello")
    connect()("Hello!")
    connect()("Hello", most=51)
    connect("openai/n")("Hello")
    connect("anthropic/m")("Hello")
    connect(repeat=1)("Hello")
    with Server() as other:
        connect(url=other.url)("Hello")
        assert (len(server.seen), len(other.seen)) == (6, 1)


def test_equal_calls_in_flight_share_one_reply(server, connect):
    server.latency, server.script = 0.05, [Say(word) for word in "abcd"]
    assert [reply.text for reply in connect()(*["Hello"] * 4)] == ["a"] * 4
    assert len(server.seen) == 1


def test_the_first_of_two_runs_to_get_an_answer_sets_it_for_both(server, connect):
    first, second = connect(), connect()

    def overtaken(seen):
        server.script = [Say("quick")]
        second("Hello")
        return "slow"

    server.answer = overtaken
    assert first("Hello")[0].text == "quick"


@pytest.mark.parametrize("damage", [b"", b'{"text": "fi', b"{}", b"\xff", b'{"text": 5}'])
def test_a_damaged_file_is_called_for_again(server, connect, tmp_path, damage):
    ask = connect()
    ask("Hello")
    next(tmp_path.rglob("*.json")).write_bytes(damage)
    assert (ask("Hello")[0].text, len(server.seen)) == ("fine", 2)


def test_replay_gives_answers_and_failures_as_they_were_and_never_calls(server, connect):
    server.script = [Say("yes"), Say(None)]
    live = connect(concurrency=1)("a", "b")
    replay = connect(replay=True)
    assert replay("a", "b") == live and live[1].failure is Cause.EMPTY
    with pytest.raises(RunStopped, match="not in the cache"):
        replay("c")
    assert len(server.seen) == 2


def test_calls_in_flight_reach_the_concurrency_and_no_more(server, connect):
    server.latency = 0.1
    connect(concurrency=3)(*map(str, range(9)))
    assert server.most_busy == 3


def test_the_cost_limit_holds_with_many_calls_in_flight(server, connect):
    """gpt-4o lists $2.50 and $10 for a million tokens in and out, so each call costs $0.0501."""
    server.latency, server.answer = 0.02, lambda seen: Say(read=20_000)
    ask = connect("openai/gpt-4o", concurrency=16, max_cost=0.5)
    with pytest.raises(RunStopped, match=r"--max-cost 0\.5"):
        ask(*(f"{number} " + "word " * 9000 for number in range(40)))
    assert (
        len(server.seen) == 9
    )  # before the ninth, $0.4008 and the most that it could cost, $0.098, still fit
    assert ask.caller.limits.spent == pytest.approx(0.0501 * len(server.seen))
    assert server.most_busy > 1


def test_an_unknown_price_is_no_obstacle(connect):
    assert connect("openai/my-own-model", max_cost=0)("Hello")[0].text == "fine"


@pytest.mark.parametrize("model", ["openai/gpt-4o", "anthropic/claude-sonnet-4-5"])
@pytest.mark.parametrize("prompt", [0, 1, 4321, 200_000, 200_001])
def test_a_cost_is_the_price_librarys_also_where_a_long_prompt_raises_the_rates(server, model, prompt):
    provider, name = model.split("/")
    cache = {"cache_read_tokens": prompt // 3, "cache_write_tokens": prompt // 4}
    used = genai_prices.Usage(input_tokens=prompt, output_tokens=77, **cache)
    listed = genai_prices.calc_price(used, name, provider_id=provider).total_price
    cost = Pricing(Endpoint.of(model, server.url)).cost(Usage(prompt, 77, *cache.values()))
    assert cost == pytest.approx(float(listed))


def test_a_cache_write_costs_more_than_plain_input(server):
    """Sonnet 4.5 lists $3 for a million tokens of input, and $3.75 if they are written to the cache."""
    listing = Pricing(Endpoint.of("anthropic/claude-sonnet-4-5", server.url))
    assert listing.cost(Usage(100_000, 0, 0, 60_000)) == pytest.approx(0.04 * 3 + 0.06 * 3.75)


def test_cached_input_is_priced_lower(server):
    listing = Pricing(Endpoint.of("openai/gpt-4o", server.url))
    assert listing.cost(Usage(1_000_000, 0, 400_000)) == pytest.approx(0.6 * 2.5 + 0.4 * 1.25)
    assert listing.window == 128_000
