import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import count_tokens
from contextlab.compactor.protocol import Resources
from contextlab.compactor.registry import make_policy
from tests.baselines.conversations import chatter, tool_turn, user
from tests.baselines.test_registry import check_view
from tests.context.wire import requests

cliff = pytest.importorskip("cliffcompaction.cliff")
TURNS = [message for n in range(8) for message in tool_turn(f"c{n}", chatter(f"part {n}", 40))]
SESSION = [user("Leave the vendor folder alone."), *tool_turn("a", "Port 8443."), *TURNS]


def packages_own(turns):
    from cliffcompaction.dialects.openai_chat import DIALECT

    return cliff.compact(SESSION, DIALECT, cliff.Config(keep_recent=turns)).messages


@pytest.mark.parametrize(("room_for", "kept"), [(5, 3), (2, 2), (1, 1)])
def test_the_view_is_the_packages_own_with_the_most_turns_that_fit(room_for, kept):
    view = make_policy("cliffcompaction", Resources())(SESSION, count_tokens(packages_own(room_for)) + 30)
    assert view.messages[1:] == packages_own(kept)


@settings(max_examples=25)
@given(requests(), st.floats(0.01, 0.99))
def test_it_gives_a_valid_view_in_every_format(messages, share):
    check_view("cliffcompaction", messages, share)


def test_it_loads_no_proxy_and_no_client():
    code = "import sys, contextlab.baselines.packages.cliffcompaction; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "cliffcompaction.cliff" in loaded
    assert loaded.isdisjoint({"cliffcompaction.proxy", "cliffcompaction.daemon", "httpx", "uvicorn"})
