import pytest

from contextlab.context.store import Store, pointer_to
from contextlab.models.protocol import Cause, ModelError, RunStopped
from tests.bundles.trials import only, results, said

STATE = only("state")
[ITEM], [TASK] = STATE.key.items, STATE.key.tasks


def result(text, store=None, bundle=STATE, **seats):
    [only_result] = results(bundle, lambda *_: said(text), store, **seats)
    return only_result


def answering(text):
    return lambda *_: text


def failing(error):
    def reader(*_):
        raise error

    return reader


def test_the_outcome_depends_on_the_answer_and_on_whether_the_evidence_was_there():
    assert result(ITEM.text, reader=answering(f"It is `{TASK.answer}`.")).outcome == "success"
    assert result(ITEM.text, reader=answering("")).outcome == "unused"
    assert result("Nothing.", reader=answering(TASK.answer)).outcome == "guessed"
    assert result("Nothing.", reader=answering("")).outcome == "destroyed"


def test_a_pointer_gives_success_only_when_it_works_and_is_followed():
    store = Store()
    pointer = store.put(store.put(ITEM.text) + f" holds the {ITEM.subject}")
    followed = result(pointer, store)
    assert (followed.outcome, followed.fetches) == ("success", 2)
    assert result(pointer, store, reader=answering("")).outcome == "unrecovered"
    assert result(pointer_to(ITEM.text), Store()).outcome == "unrecovered"
    assert result(store.put("Something else."), store).outcome == "destroyed"


@pytest.mark.parametrize(
    ("kind", "outcome"),
    [("file", "success"), ("changed-file", "unrecovered"), ("vanished-file", "unrecovered")],
)
def test_a_path_is_really_read(kind, outcome):
    bundle = only(kind)
    assert result(f"Read {bundle.key.items[0].path}.", bundle=bundle).outcome == outcome


def test_a_bare_value_does_not_stand_for_its_rule():
    bundle = only("rule")
    right = bundle.key.tasks[0].answer
    assert result(f"Seen: {right}", bundle=bundle, reader=answering(right)).outcome == "guessed"


def test_no_reader_can_search_a_store_that_nothing_ties_to_an_unprompted_task():
    bundle, store = only("rule"), Store()
    pointer, [item] = store.put(bundle.key.items[0].text), bundle.key.items

    def searching(view, question, tools):
        return tools.recall(pointer, item.subject)

    assert result(pointer, store, bundle, reader=searching).outcome == "unrecovered"
    assert result(f"{item.subject}: {pointer}", store, bundle, reader=searching).outcome == "success"


def test_naming_every_choice_is_no_answer():
    bundle = only("rule")
    hedge = " or ".join(bundle.key.tasks[0].question.choices)
    assert result(bundle.key.items[0].text, bundle=bundle, reader=answering(hedge)).outcome == "unused"


def test_a_failed_call_is_an_error_and_a_stopped_run_stops():
    failed = result(ITEM.text, reader=failing(ModelError(Cause.TIMEOUT, "no reply")))
    assert (failed.outcome, failed.error) == ("error", "timeout")
    with pytest.raises(RunStopped):
        result(ITEM.text, reader=failing(RunStopped("cost limit")))
