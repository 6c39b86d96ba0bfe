import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contextlab import BudgetExhausted, Compactor, ContextLabError, Hints, Store, View, count_tokens
from contextlab.compactor.trigger import Trigger
from contextlab.context.messages import text_of
from contextlab.context.validity import request_faults
from tests.baselines.conversations import THINKING, assistant, chatter, conversations, tool_turn, user

RULE = "Never push to the release branch."
HUNDRED = "word " * 95 + "end"  # 96 tokens, and 4 for the message


def hundreds(count):
    return [(user, assistant)[n % 2](HUNDRED) for n in range(count)]


def newest_hundreds(messages, budget):
    kept = list(messages[len(messages) - budget // 100 :])
    return View(kept, count_tokens(kept))


def needing(tokens):
    def policy(messages, budget):
        if budget < tokens:
            raise BudgetExhausted("the pins do not fit", newest_hundreds(messages, budget))
        return newest_hundreds(messages, budget)

    return policy


def sizes(compactor, messages):
    return [view.tokens for view, _ in compactor.replay(messages)]


def story(compactor):
    return [(e.turn, e.trigger, e.status, e.tokens_before, e.tokens_after) for e in compactor.events]


def test_the_view_is_a_sawtooth_between_the_marks():
    compactor = Compactor(1000, newest_hundreds)
    assert sizes(compactor, hundreds(20)) == [100, 300, 500, 700, 900, 500, 700, 900, 500, 700]
    assert story(compactor) == [(5, "share", "compacted", 1100, 500), (8, "share", "compacted", 1100, 500)]
    assert [event.generation for event in compactor.events] == [1, 2]
    assert compactor.record == hundreds(20)


def test_reserves_come_off_the_window():
    trigger = Trigger(reserve_tools=400, reserve_reply=600)
    assert max(sizes(Compactor(2000, newest_hundreds, trigger=trigger), hundreds(20))) == 900
    with pytest.raises(ContextLabError, match="no room after 1,000 reserved"):
        Compactor(1000, trigger=trigger)


def test_every_n_turns():
    compactor = Compactor(2000, newest_hundreds, trigger=Trigger(every=3, low_water=0.1))
    assert sizes(compactor, hundreds(16)) == [100, 300, 500, 200, 400, 600, 200, 400]
    assert {event.trigger for event in compactor.events} == {"turns"}


def test_a_boundary_is_a_new_request_and_not_a_tool_result():
    compactor = Compactor(2000, "truncation", trigger=Trigger(boundaries=True, low_water=0.1))
    task = [user("Go."), *tool_turn("a", HUNDRED * 2), *tool_turn("b", HUNDRED), assistant("Done.")]
    sizes(compactor, task)
    assert compactor.events == []
    sizes(compactor, task)
    assert [(event.turn, event.trigger) for event in compactor.events] == [(3, "boundary")]


def test_a_hold_defers_compaction_until_its_release():
    compactor = Compactor(1000, newest_hundreds, trigger=Trigger(share=0.7))
    compactor.add(*hundreds(8))
    compactor.hold("approval")
    assert compactor.view().tokens == compactor.view().tokens == 800
    compactor.release("approval")
    assert compactor.view().tokens == 500
    assert [(e.status, e.held) for e in compactor.events] == [("deferred", ("approval",)), ("compacted", ())]


def test_a_call_without_its_result_and_a_named_side_effect_hold_by_themselves():
    compactor = Compactor(1000, "truncation", trigger=Trigger(share=0.7, hold_for=("deploy*",)))
    call, result = tool_turn("d", "deployed", tool="deploy_prod")
    compactor.add(*hundreds(7))
    for message, compacted in [(call, False), (result, False), (assistant("It is live."), True)]:
        compactor.add(message)
        assert (compactor.view().tokens <= 500) is compacted


def test_on_overflow_only_what_precedes_the_held_span_is_compacted():
    compactor = Compactor(1000, "rolling-summary")
    held = [user(f"Approved. {chatter('deploy')}"), *tool_turn("d", chatter("rollout", 30))]
    compactor.add(*hundreds(8), held[0])
    compactor.hold("deploy")
    compactor.add(*held[1:])
    view = compactor.view()
    assert view.messages[-3:] == held
    assert view.tokens == count_tokens(view.messages) <= 1000


def test_a_held_span_larger_than_the_window_is_terminal():
    compactor = Compactor(1000, "truncation")
    compactor.hold("deploy")
    compactor.add(*hundreds(12))
    with pytest.raises(BudgetExhausted) as stop:
        compactor.view()
    assert 0 < stop.value.partial.tokens <= 1000


def test_no_thinking_follows_a_compaction():
    compactor = Compactor(1000, "truncation")
    compactor.add(*hundreds(11), assistant([THINKING, {"type": "text", "text": "May I?"}]))
    compactor.hold("approval")
    assert compactor.view().messages[-1] == assistant([{"type": "text", "text": "May I?"}])


def test_pins_over_the_low_water_mark_raise_the_mark():
    compactor = Compactor(1000, needing(750))
    compactor.add(*hundreds(10))
    assert compactor.view().tokens == 800
    assert not compactor.exhausted


def test_exhaustion_loses_nothing_while_the_view_fits_and_then_raises():
    compactor = Compactor(1000, needing(850))
    compactor.add(*hundreds(10))
    assert compactor.view().messages == hundreds(10)
    assert compactor.exhausted
    compactor.add(user(HUNDRED))
    with pytest.raises(BudgetExhausted, match="1,100 tokens of 1,000"):
        compactor.view()
    assert story(compactor) == [(5, "share", "exhausted", 1000, 1000)]


def test_without_stop_the_partial_view_is_used():
    compactor = Compactor(1000, needing(850), trigger=Trigger(stop=False))
    compactor.add(*hundreds(11))
    compactor.view()
    assert story(compactor) == [(5, "share", "exhausted", 1100, 800)]


def test_a_failed_summary_changes_nothing_and_is_tried_again():
    replies = iter([None, "All went well."])

    def summariser(passages):
        return [next(replies) or 1 / 0]

    compactor = Compactor(1000, "rolling-summary", summariser=summariser)
    compactor.add(*hundreds(11))
    with pytest.raises(ZeroDivisionError):
        compactor.view()
    assert "All went well." in text_of(compactor.view().messages)
    assert story(compactor)[0][3] == 1100


def test_rebuild_shows_the_policy_the_whole_record():
    seen = []

    def policy(messages, budget):
        seen.append(len(messages))
        return newest_hundreds(messages, budget)

    compactor = Compactor(1000, policy, rebuild=True)
    sizes(compactor, hundreds(20))
    assert seen == [11, 17]
    assert [event.generation for event in compactor.events] == [1, 1]


def logs():
    turns = (tool_turn(f"c{n}", chatter(f"job {n}", 40), command=f"run {n}") for n in range(6))
    return [user(f"Fix the build. {RULE}"), *(message for turn in turns for message in turn)]


@pytest.mark.parametrize(("policy", "preserved"), [("typed", True), ("truncation", False)])
def test_an_event_says_what_was_protected_and_whether_it_survived(policy, preserved):
    store = Store()
    compactor = Compactor(2000, policy, store=store)
    compactor.add(*logs())
    compactor.view()
    event = compactor.events[0].as_dict()
    assert RULE in map(str.strip, event["protected"])
    assert event["preserved"] is preserved
    assert any(chatter("job 0", 40) in store.recall(pointer) for pointer in event["pointers"])


def test_options_reach_the_policy():
    compactor = Compactor(2000, hints=Hints(pin=["job 0 was looked at again in pass 17"]))
    compactor.add(*logs())
    assert "job 0 was looked at again in pass 17" in text_of(compactor.view().messages)


@settings(max_examples=30)
@given(conversations(), st.sampled_from(["typed", "masking", "pinned-facts"]), st.integers(0, 12))
def test_every_view_is_valid_and_grows_only_at_its_end_between_events(messages, policy, held_at):
    compactor = Compactor(600, policy, trigger=Trigger(stop=False), store=Store())
    last, events = [], 0
    for turn, (view, _) in enumerate(compactor.replay(messages)):
        assert view.tokens == count_tokens(view.messages) <= 600
        assert request_faults(view.messages) == []
        assert len(compactor.events) > events or view.messages[: len(last)] == last
        last, events = view.messages, len(compactor.events)
        if turn == held_at:
            compactor.hold("approval")


@pytest.mark.parametrize(
    "fields", [{"share": 90}, {"share": 0.4}, {"every": 0}, {"reserve_reply": -1}, {"hold_for": "deploy"}]
)
def test_a_senseless_trigger_is_refused(fields):
    with pytest.raises(ContextLabError):
        Trigger(**fields)


@pytest.mark.parametrize("arguments", [{"window": "100"}, {"store": ".context"}, {"trigger": {"share": 0.8}}])
def test_an_argument_of_the_wrong_type_is_refused_at_once(arguments):
    with pytest.raises(ContextLabError, match=next(iter(arguments))):
        Compactor(**{"window": 100} | arguments)


def test_a_malformed_message_is_named_and_none_is_added():
    compactor = Compactor(100)
    with pytest.raises(ContextLabError, match="message 1"):
        compactor.add({"role": "user", "content": "Go"}, {"role": "nobody"})
    assert compactor.record == []


def test_a_policy_that_returns_no_view_is_refused():
    compactor = Compactor(100, lambda messages, budget: messages[-1:])
    compactor.add({"role": "user", "content": "word " * 200})
    with pytest.raises(ContextLabError, match="must return a View"):
        compactor.view()


def test_a_harness_note_in_a_transcript_is_no_model_call():
    note, reply = (
        {"role": "assistant", "name": "harness", "content": "Note"},
        {"role": "assistant", "content": "Hi"},
    )
    calls = list(Compactor(100).replay([{"role": "user", "content": "Go"}, note, reply]))
    assert [(len(view.messages), answer) for view, answer in calls] == [(2, reply)]
