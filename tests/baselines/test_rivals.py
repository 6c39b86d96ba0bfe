import pytest

from contextlab import BudgetExhausted, Store, count_tokens
from contextlab.baselines.extractive import Extractive
from contextlab.baselines.steps.cutting import fair_cap
from contextlab.baselines.steps.pruning import MASK, REPEATED
from contextlab.compactor.protocol import Passage, Resources
from contextlab.compactor.registry import make_policy
from contextlab.context.messages import text_of
from contextlab.context.store import POINTER
from contextlab.context.text import sentences
from contextlab.context.tokens import token_counter
from contextlab.models.protocol import Cause, ModelError
from tests.baselines.conversations import assistant, chatter, tool_turn, user

RULE = "Never write to the billing database."
LAST = user("Carry on.")
DONE = [assistant("Done."), LAST]


def reduce(name, messages, budget, resources=None, **options):
    return make_policy(name, resources or Resources(), **options)(messages, budget).messages


def work(start, stop, sentences=20):
    turns = (
        tool_turn(f"c{n}", chatter(f"job {n}", sentences), command=f"run {n}") for n in range(start, stop)
    )
    return [message for turn in turns for message in turn]


def talk(count):
    return [(user, assistant)[n % 2](chatter(f"topic {n}", 4)) for n in range(count)]


def results(messages):
    return [message["content"] for message in messages if message["role"] == "tool"]


class Scripted:
    """A summariser that keeps what it was shown."""

    def __init__(self):
        self.shown = []

    def __call__(self, passages):
        self.shown += [passage.text for passage in passages]
        return [f"Written by the model, number {len(self.shown)}."] * len(passages)


@pytest.mark.parametrize(("budget", "cap"), [(30, 10), (60, 25), (90, 50)])
def test_the_fair_cap_spares_short_items(budget, cap):
    assert fair_cap([100, 10, 30], budget) == cap


def test_the_extractive_summary_is_whole_sentences_and_finds_the_failure_in_a_log():
    lines = [f"12:00:{n:02} INFO worker {n} polled the queue" for n in range(60)]
    lines.insert(31, "12:00:31 ERROR connection to db-7 refused")
    [summary] = Extractive(token_counter())([Passage("\n".join(lines), 40)])
    assert lines[31] in summary.split("\n")
    assert set(summary.split("\n")) <= set(lines)
    assert count_tokens(summary) <= 40


def test_the_extractive_summary_keeps_the_ends_of_a_line_that_is_longer_than_its_budget():
    [summary] = Extractive(token_counter())([Passage(f"Got it.\n[{'1234,' * 500}end]", 60)])
    assert summary.startswith("Got it.\n[1234,")
    assert summary.endswith("end]")
    assert 50 < count_tokens(summary) <= 60


def test_the_extractive_summary_follows_the_keep_list():
    text = chatter("cache", 30)
    [summary] = Extractive(token_counter())([Passage(text, 14, keep=("pass 17",))])
    assert summary == sentences(text)[17].strip()


@pytest.mark.parametrize(
    ("name", "kept"), [("truncation", [False, False, True]), ("truncation-middle", [True, False, True])]
)
def test_truncation_goes_by_position(name, kept):
    messages = talk(21)
    view = reduce(name, messages, 300)
    assert [messages[at] in view for at in (0, 10, 20)] == kept


def test_truncation_by_size_cuts_the_largest_item_alone():
    view = reduce("truncation-size", [user(RULE), *work(0, 1, 200), *work(1, 2, 3)], 400)
    assert user(RULE) in view
    assert [len(result) < 2000 for result in results(view)] == [True, True]
    assert results(view)[1] == chatter("job 1", 3)


def test_random_follows_the_seed():
    views = [reduce("random", talk(40), 400, Resources(seed=seed)) for seed in (1, 1, 2)]
    assert views[0] == views[1] != views[2]


def test_uniform_summary_sends_each_long_item_to_the_model_alone():
    model = Scripted()
    view = reduce("uniform-summary", [user(RULE), *work(0, 3), *DONE], 300, Resources(summariser=model))
    assert [chatter(f"job {n}", 20) in text for n, text in enumerate(model.shown)] == [True] * 3
    assert user(RULE) in view


def test_uniform_summary_pools_short_allowances_and_gives_old_and_new_turns_the_same():
    first = reduce("uniform-summary", [*talk(100), LAST], 600, pool=140)
    second = reduce("uniform-summary", [*first[:-1], *talk(200)[100:], LAST], 600, pool=140)
    assert [m["content"].split("\n")[0] for m in second[1:-1]] == ["[Summary of 50 turns]"] * 4


@pytest.mark.parametrize(
    ("name", "again"), [("rolling-summary", True), ("pinned-facts", False), ("magic-context-style", False)]
)
def test_whether_a_summary_is_summarised_again(name, again):
    model = Scripted()
    first = reduce(name, [user(RULE), *work(0, 6), LAST], 900, Resources(summariser=model))
    reduce(name, [*first, *work(6, 12), LAST], 900, Resources(summariser=model))
    assert "Written by the model" in text_of(first)
    assert ("Written by the model" in "".join(model.shown)) is again


def test_masking_masks_the_oldest_results_and_keeps_every_call():
    messages = [user(RULE), *work(0, 6)]
    view = reduce("masking", messages, count_tokens(messages) - 400)
    assert results(view) == [MASK, MASK, *results(messages)[2:]]
    assert [m for m in view if m["role"] == "assistant"] == [m for m in messages if m["role"] == "assistant"]
    assert results(reduce("masking", messages, count_tokens(messages) - 1, keep=2)).count(MASK) == 4


def test_masking_leaves_the_boundary_result_what_room_there_is():
    view = reduce("masking", [user(RULE), *work(0, 2, 200), LAST], 1000)
    assert results(view)[0] == MASK
    assert 950 < count_tokens(view) <= 1000


def test_keep_user_turns_keeps_the_newest_whole_and_no_tool_traffic():
    messages = [*talk(30), user(RULE), *work(0, 4), *DONE]
    view = reduce("keep-user-turns", messages, 600)
    assert view[-3:] == [messages[28], user(RULE), LAST]
    assert messages[0] not in view
    assert results(view) == []


@pytest.mark.parametrize("name", ["pinned-facts", "magic-context-style", "layer-cake"])
def test_a_pinned_rule_stays_in_a_user_turn_round_after_round(name):
    view = [user(f"{chatter('plan')} {RULE}")]
    for _ in range(4):
        view = reduce(name, view + talk(20) + work(0, 3), 500, Resources(summariser=Scripted()))
    assert RULE in text_of([message for message in view if message["role"] == "user"])


def test_dcp_keeps_the_newest_of_repeated_calls_and_a_failed_calls_error():
    failed = tool_turn("f", "Error: no such file", command=chatter("script", 20))
    messages = [user(RULE), *failed, *work(0, 3), *work(0, 2)]
    view = reduce("dcp-style", messages, count_tokens(messages) - 1)
    assert results(view) == ["Error: no such file", REPEATED, REPEATED, *results(messages)[3:]]
    assert count_tokens(view[2:3]) < 40


def test_dcp_keeps_protected_tools_and_files_beside_the_summary():
    protected = tool_turn("t", "1. ship it", tool="TodoWrite") + tool_turn("r", RULE, path="docs/AGENTS.md")
    assert reduce("dcp-style", [user("Go."), *protected, *work(0, 9), *DONE], 500)[-6:] == [*protected, *DONE]


def test_layer_cake_stops_at_the_cheapest_layer_that_is_enough():
    model = Scripted()
    log = "\n".join([*(f"polled the queue {n}" for n in range(200)), "disk full"])
    view = reduce("layer-cake", [user(RULE), *tool_turn("a", log), LAST], 300, Resources(summariser=model))
    assert results(view) == ["polled the queue 0\npolled the queue 1\ndisk full"]
    assert model.shown == []


def test_layer_cake_rolls_back_a_layer_that_fails_the_canary():
    facts = [
        f"Error: the {name} must never restart, because port {n}0 failed."
        for n, name in enumerate(["api", "db", "cache"], 7)
    ]
    turns = [tool_turn(f"c{n}", f"{chatter(f'job {n}', 30)} {fact}") for n, fact in enumerate(facts)]
    view = reduce("layer-cake", [user("Go."), *turns[0], *turns[1], *turns[2], LAST], 300)
    assert MASK not in results(view)
    assert all(fact in text_of(view) for fact in facts)


def test_layer_cake_stops_calling_a_summariser_that_keeps_failing():
    def broken(passages):
        raise ModelError(Cause.SERVER, "down")

    policy = make_policy("layer-cake", Resources(summariser=broken), breaker=2)
    for error in (ModelError, ModelError, BudgetExhausted):
        with pytest.raises(error) as raised:
            policy(talk(40), 400)
    assert 0 < raised.value.partial.tokens <= 400


@pytest.mark.parametrize("name", ["truncation", "masking", "rolling-summary"])
def test_one_pointer_recalls_all_that_ever_left_also_in_a_new_process(name):
    view = [user(RULE)]
    for start in (0, 6, 12):
        view = reduce(name, view + work(start, start + 6), 600, Resources(Store("store")))
    [pointer] = POINTER.findall(text_of(view))
    reachable = text_of(view) + Store("store").recall(pointer)
    assert all(text in reachable for text in [RULE, *results(work(0, 18))])
