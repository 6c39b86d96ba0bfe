from dataclasses import astuple

import pytest

from contextlab.context.tokens import TokenCounter
from contextlab.scoring.cost import BilledCall, PrefixCache, load_prices

PRICES = load_prices().model_copy(update={"summariser_input": 1, "summariser_output": 5})


def message(letter, tokens):
    """A character is a token here, and a message adds four."""
    return {"role": "user", "content": letter * (tokens - 4)}


A, B, C, D = message("a", 2000), message("b", 1000), message("c", 500), message("d", 100)


def last_call(*requests, idle=0):
    """Its uncached, read, written and rewritten tokens, and whether the cache had expired."""
    cache = PrefixCache(PRICES, TokenCounter(len))
    calls = [astuple(cache.call("turn", request, 0, idle)) for request in requests]
    return calls[-1][1:4] + calls[-1][5:]


@pytest.mark.parametrize(
    ("requests", "expected"),
    [
        ([[A]], (0, 0, 2000, 0, False)),
        ([[A], [A, B, C]], (0, 2000, 1500, 0, False)),
        ([[A, B], [dict(A), dict(B)]], (0, 3000, 0, 0, False)),
        ([[A, B, C], [A, D, C]], (0, 2000, 600, 600, False)),
        ([[A, B, C], [B, C]], (0, 0, 1500, 1500, False)),
        ([[A, B], [A]], (0, 2000, 0, 0, False)),
        ([[C], [C, D]], (600, 0, 0, 0, False)),
        ([[C], [C, B]], (0, 0, 1500, 0, False)),
    ],
    ids=["first", "grown", "copied", "edited", "slid", "shorter", "too-short", "long-enough"],
)
def test_a_request_hits_as_far_as_its_prefix_is_unchanged(requests, expected):
    assert last_call(*requests) == expected


def test_an_idle_cache_expires():
    assert last_call([A], [A, B], idle=300) == (0, 2000, 1000, 0, False)
    assert last_call([A], [A, B], idle=301) == (0, 0, 3000, 0, True)


def test_dollars():
    # 0.003 uncached + 0.03 read + 0.075 written + 0.0075 output
    turn = BilledCall("turn", uncached=1000, read=100_000, written=20_000, output=500)
    assert turn.dollars(PRICES) == pytest.approx(0.1155)
    assert BilledCall("summary", uncached=90_000, output=8000).dollars(PRICES) == pytest.approx(0.09 + 0.04)
