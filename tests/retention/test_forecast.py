"""Finding names, and the forecast's scale."""

import random
import re

import pytest

from contextlab.context.messages import parts_of
from contextlab.retention.classifier import Classifier
from contextlab.retention.forecast.model import forecast, load
from contextlab.retention.forecast.names import Names
from contextlab.retention.forecast.pool import Pool
from contextlab.retention.lines import sources_of
from tests.context.conversations import shell, user


def names_in(lines):
    names = Names(len)
    return [(line, names.texts[name]) for line, name in zip(*names.find(lines), strict=True)]


def test_a_name_is_marked_by_a_digit_a_joint_or_a_capital_and_a_method_is_no_ending():
    lines = ["", "é load_rows(Configuration, api.yaml)", "parseHeader", "a_b retry_pool.get(x)", "plain"]
    assert names_in(lines) == [(1, "load_rows"), (1, "api.yaml"), (2, "parseHeader"), (3, "retry_pool")]


def test_names_are_found_on_their_own_lines_among_any_text():
    rng = random.Random(0)
    pieces = ["load_rows", "v20240101", "word", "原因", "(", "\x00", "\ud800", "\r", ""]
    for _ in range(100):
        lines = [" ".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(rng.randrange(6))]
        found = [
            (at, name) for at, line in enumerate(lines) for name in re.findall("load_rows|v20240101", line)
        ]
        assert names_in(lines) == found


@pytest.mark.parametrize(("reuses", "scale"), [(0, 10 / 40), (1, 25 / 40), (3, 1)])
def test_less_is_expected_of_an_agent_that_seldom_uses_earlier_names(reuses, scale):
    known = [f"column_number_{n}" for n in range(3)]
    messages = [user(" ".join(known))]
    for n in range(30):
        messages += shell(" ".join(["show", f"fresh_table_{n}", *known[:reuses]]), "ok")
    items, pool = Classifier().add(parts_of(messages)), Pool(len)
    pool.add(items, list(map(sources_of, items)))
    scaled = forecast(pool, load()).names
    pool.reuses = 1000
    assert scaled == pytest.approx(forecast(pool, load()).names * scale)
