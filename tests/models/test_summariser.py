import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab.compactor.protocol import Passage
from contextlab.context.tokens import token_counter
from contextlab.experiment.roles import open_seats
from contextlab.models.prompts import chunks
from contextlab.models.protocol import ModelError
from tests.models.server import Say, error


def steps(count, start=0):
    return "".join(f"Step {number} of the migration went well.\n" for number in range(start, start + count))


def first_step(seen):
    return f"From {re.search(r'Step [0-9]+', seen.prompt)[0]}."


@pytest.fixture
def seats(server):
    return open_seats(summariser="openai/m", base_url=server.url)


def test_the_prompt_asks_for_constraints_word_for_word_and_names_the_keep_list(server, seats):
    server.script = [Say("<summary>All went well.</summary>")]
    assert seats.summariser([Passage(steps(40), 50, keep=("Step 7",))]) == ["All went well."]
    assert "word for word" in server.seen[0].prompt and "exactly: Step 7." in server.seen[0].prompt
    assert seats.shown == [steps(40)]


def test_what_fits_or_has_no_room_for_a_sentence_costs_no_call_and_is_never_shown(server, seats):
    whole, cut = seats.summariser([Passage("Use port 8443.", 50), Passage(steps(9), 3)])
    assert whole == "Use port 8443." and token_counter().text(cut) <= 3
    assert not server.seen and not seats.shown


def test_small_passages_share_a_call_and_one_that_the_model_skips_gets_its_own(server, seats):
    server.script = [Say('<summary id="3">Third.</summary>\n<summary id=1>First.</summary>'), Say("Second.")]
    passages = [Passage(steps(5, start), 20) for start in (0, 10, 20)]
    assert seats.summariser(passages) == ["First.", "Second.", "Third."]
    assert len(server.seen) == 2 and "Step 10" in server.seen[1].prompt


def test_a_history_past_the_window_is_read_whole_in_parallel_chunks(server, seats):
    server.answer, server.latency = first_step, 0.05
    [summary] = seats.summariser([Passage(steps(2000), 600)])
    starts = [int(number) for number in re.findall("[0-9]+", summary)]
    assert starts == sorted(starts) and len(starts) == len(server.seen) > 3
    assert "".join(seats.shown) == steps(2000) and server.most_busy > 1
    assert all(token_counter().text(seen.prompt) + seen.body["max_tokens"] < 8192 for seen in server.seen)


def test_a_chunk_that_the_server_finds_too_long_is_split_again(server, seats):
    server.answer = lambda seen: (
        error(400, "prompt is too long") if len(seen.prompt) > 6000 else first_step(seen)
    )
    assert seats.summariser([Passage(steps(300), 200)])[0].startswith("From Step 0.\nFrom Step")
    assert "".join(seats.shown) == steps(300)


def test_a_summary_over_its_budget_is_sent_back_once_and_then_cut(server, seats):
    server.answer = lambda seen: steps(20, 500)
    [summary] = seats.summariser([Passage(steps(100), 30)])
    assert len(server.seen) == 2 and "Step 500" in server.seen[1].prompt
    assert 0 < token_counter().text(summary) <= 30


@pytest.mark.parametrize(
    "fault", [Say("Half a sum", ("length", "")), Say("<summary></summary>"), Say(read=90)]
)
def test_a_failure_is_never_a_summary(server, seats, fault):
    server.script = [fault]
    with pytest.raises(ModelError):
        seats.summariser([Passage(steps(100), 50)])
    assert not seats.shown


@given(st.text("ab .\n語", max_size=600), st.integers(8, 60))
def test_chunks_lose_nothing_and_stay_near_their_size(text, size):
    pieces = chunks(text, size, token_counter())
    assert "".join(pieces) == text
    assert all(token_counter().text(piece) <= 1.5 * size for piece in pieces)
