"""`view(history)`: the whole conversation each turn, which may have been edited or forked."""

import copy
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessage

from contextlab import BudgetExhausted, Compactor, ContextLabError, Store, Trigger, View, count_tokens
from contextlab.compactor import loop
from contextlab.compactor.loop import opens_reply
from tests.baselines.conversations import IMAGE, THINKING, assistant, chatter, tool_turn, user
from tests.compactor.test_loop import HUNDRED, RULE, hundreds, needing, newest_hundreds, story
from tests.context.wire import requests, result, system, text


def test_a_history_gives_the_views_that_adding_its_messages_does():
    added = [view.messages for view, _ in Compactor(1000, newest_hundreds).replay(hundreds(20))]
    compactor = Compactor(1000, newest_hundreds)
    assert [compactor.view(hundreds(length)).messages for length in range(1, 20, 2)] == added
    assert story(compactor) == [(5, "share", "compacted", 1100, 500), (8, "share", "compacted", 1100, 500)]


@pytest.mark.parametrize(
    "reply", [assistant, lambda words: ChatCompletionMessage(role="assistant", content=words)]
)
def test_only_what_is_new_is_read(monkeypatch, reply):
    read, as_messages = [], loop.as_messages
    monkeypatch.setattr(loop, "as_messages", lambda messages: read.extend(messages) or as_messages(messages))
    compactor, history = Compactor(1000, newest_hundreds), [user(HUNDRED)]
    for _ in range(20):
        history += [reply(HUNDRED), user(HUNDRED)]
        compactor.view(history)
    assert len(read) == 41


def test_an_edit_after_the_last_compaction_does_not_repeat_it():
    calls = []
    compactor = Compactor(1000, lambda *arguments: calls.append(1) or newest_hundreds(*arguments))
    history = hundreds(13)
    before = compactor.view(history).messages
    history[-1]["content"] = "Something else."
    assert compactor.view(history).messages == [*before[:-1], user("Something else.")]
    assert len(calls) == 1


def billed(view):
    return 40 + view.tokens * 3 // 2


@settings(max_examples=40)
@given(requests(), st.sampled_from(["typed", "truncation", "rolling-summary", "random"]), st.data())
def test_a_new_compactor_gives_the_same_view_whatever_the_old_one_was_shown_before(messages, policy, data):
    trigger = Trigger(stop=False, boundaries=data.draw(st.booleans()), hold_for=("patch",))
    window = count_tokens(messages) // 2 + 400

    def new():
        return Compactor(window, policy, trigger=trigger, store=Store())

    old, usage = new(), []
    for at in range(1, len(messages)):
        detour = data.draw(st.sampled_from([None, None, "early", "fork", "back"]))
        if detour == "fork":
            old.view([*messages[:at], user(chatter("fork", 60))], usage)
        elif detour == "back":
            old.view([user(chatter("start", 90)), assistant("Yes."), user("Go on.")])
        if detour == "early" or opens_reply(*messages[at - 1 : at + 1]):
            view = old.view(messages[:at], usage)
        if opens_reply(*messages[at - 1 : at + 1]):
            usage.append(billed(view))
    fresh = new()
    assert old.view(messages, usage).messages == fresh.view(messages, usage).messages
    assert (old.record, story(old)) == (messages, story(fresh))


def test_marks_on_a_view_or_a_partial_one_reach_neither_the_record_nor_the_next_view():
    history = [one | {"content": [text(one["content"])]} for one in hundreds(13)]
    original = copy.deepcopy(history)
    compactor, exhausted = Compactor(1000, newest_hundreds), Compactor(1000, needing(850))
    with pytest.raises(BudgetExhausted) as stop:
        exhausted.view(history)
    for message in compactor.view(history).messages + stop.value.partial.messages:
        message["content"][0]["cache_control"] = {"type": "ephemeral"}
    assert compactor.record == exhausted.record == history == original
    assert compactor.view(history).messages == original[-7:]


def test_a_bad_history_or_usage_is_named_and_changes_nothing():
    compactor = Compactor(1000)
    compactor.view(hundreds(3))
    for arguments, cause in [
        (["Hello"], "expected a list"),
        ([[*hundreds(3), {"role": "nobody"}]], "message 3"),
        ([hundreds(5), {"tokens": 7}], "prompt_tokens or input_tokens"),
    ]:
        with pytest.raises(ContextLabError, match=cause):
            compactor.view(*arguments)
    assert compactor.record == hundreds(3)


def claude_turn(id, output, *blocks):
    use = {"type": "tool_use", "id": id, "name": "bash", "input": {}}
    return [assistant([*blocks, use]), user([result(id, output)])]


@pytest.mark.parametrize("thinks", [True, False])
def test_a_tool_turn_that_lost_its_thinking_is_closed(thinks):
    history = [
        user("Go."),
        *claude_turn("a", HUNDRED * 4, *[THINKING] * thinks),
        *claude_turn("b", HUNDRED * 2),
    ]
    view = Compactor(1000, "truncation").view(history)
    ending = [assistant("[The conversation was compacted here.]"), user("[Continue.]")] * thinks
    assert view.messages[-1 - len(ending) :] == [history[-1], *ending]
    assert view.tokens == count_tokens(view.messages)


@pytest.mark.parametrize(
    ("dropped", "lost"),
    [(None, ()), (0, ("Be brief.",)), (1, (RULE,)), (-1, ("ok", "[image]"))],
    ids=["nothing", "the system prompt", "a pin", "an unseen result"],
)
def test_an_event_names_what_was_lost(dropped, lost):
    history = [system("Be brief."), user(RULE), *tool_turn("a", HUNDRED * 10), *tool_turn("b", "ok")]
    history += tool_turn("c", [text("ok"), IMAGE])
    history[-3]["content"], history[3]["content"] = "ok", HUNDRED * 30

    def policy(messages, budget):
        kept = [
            m for m in messages if m is not messages[3] and (dropped is None or m is not messages[dropped])
        ]
        return View(kept, count_tokens(kept))

    compactor = Compactor(5000, policy)
    compactor.view(history)
    [event] = compactor.events
    assert (event.lost, event.preserved) == (lost, not lost)


def test_the_events_of_a_thousand_turns_are_small():
    def policy(messages, budget):
        kept = [messages[0], *messages[-2:]]
        return View(kept, count_tokens(kept), protected=[RULE])

    compactor = Compactor(20_000, policy)
    compactor.add(system(HUNDRED * 30))
    for turn in range(1000):
        compactor.add(*tool_turn(f"c{turn}", f"{turn} {HUNDRED * 10}"))
        compactor.view()
    assert len(compactor.events) > 50
    assert len(pickle.dumps(compactor.events)) < 1000 * len(compactor.events)
    assert all(len(json.dumps(event.as_dict())) < 1000 for event in compactor.events)
