import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from contextlab import count_tokens
from tests.context.conversations import source_file, user, work
from tests.context.views import view_faults
from tests.context.wire import function_items, reasoning

MESSAGES = [user("Go."), *work(12)]


@pytest.fixture
def compact(cli):
    def run(*arguments, value=MESSAGES):
        Path("in.json").write_text(json.dumps(value))
        return cli("compact", "in.json", "--policy", "truncation", *arguments)

    return run


@pytest.mark.parametrize(("budget", "tokens"), [("2k", 2000), ("2,000", 2000), ("10%", None)])
def test_a_budget_is_written_as_in_the_other_commands(compact, budget, tokens):
    tokens = tokens or count_tokens(MESSAGES) // 10
    assert 0.9 * tokens < count_tokens(json.loads(compact("--budget", budget)[1])) <= tokens


def test_a_responses_request_comes_back_as_one(compact):
    turns = ([reasoning(n), *function_items(n, "cat a.py", source_file(n))] for n in "abcdef")
    items = [user("Go."), *(item for turn in turns for item in turn)]
    request = {"model": "m", "instructions": "The shop sells tea. " * 40, "input": items}
    body = json.loads(compact("--budget", "1500", value=request)[1])
    assert body | {"input": items} == request
    assert body["input"][-3:] == items[-3:]
    assert view_faults(body["input"], items) == []
    assert count_tokens(body["instructions"]) + count_tokens(body["input"]) <= 1500


def test_the_view_is_written_through_a_link_and_into_a_pipe(compact):
    view = compact("--budget", "1k")[1]
    Path("old.json").write_text("old")
    Path("link").symlink_to("old.json")
    compact("--budget", "1k", "--out", "link")
    assert Path("link").is_symlink() and Path("old.json").read_text() == view
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(Path("pipe").read_text)
        compact("--budget", "1k", "--out", "pipe")
    assert Path("pipe").is_fifo() and read.result() == view


def test_a_place_that_cannot_be_written_is_named_as_it_was_given(compact):
    code, _, err = compact("--budget", "1k", "--out", "missing/view.json")
    assert code == 2 and "missing/view.json: No such file" in err and "partial" not in err
