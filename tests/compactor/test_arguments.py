"""The wrong arguments that people give to the public functions."""

import pytest

from contextlab import (
    ContextLabError,
    Store,
    Trigger,
    answer_recall,
    classify,
    compact,
    count_tokens,
    judge,
    load_results,
    partition,
    read_transcript,
    retrieve,
)
from tests.context.conversations import user, work

MESSAGES = [user("Never push to main."), *work(6)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: compact(MESSAGES, policy=len), "policy must be a name"),
        (lambda: compact(MESSAGES, 500, Store()), "policy must be a name.*not a Store"),
        (lambda: compact(MESSAGES, 0.5), "budget must be a whole number from 1, not 0.5"),
        (lambda: compact(MESSAGES, "lots"), "budget 'lots': expected a share"),
        (lambda: compact(MESSAGES, tokenizer=len), "tokenizer must be a name"),
        (lambda: compact(MESSAGES, summariser="gpt-4o"), "summariser must be a function"),
        (lambda: compact(MESSAGES, classifier="gpt-4o"), "classifier must be a function"),
        (lambda: partition(MESSAGES, None), "budget must be a whole number from 1, not None"),
        (lambda: partition(MESSAGES, 99_000, "folder"), "store must be a contextlab.Store"),
        (lambda: partition(MESSAGES, 1600, hints={"pins": []}), "unknown hint 'pins'"),
        (lambda: retrieve("folder", "quota"), "store must be a contextlab.Store.*not 'folder'"),
        (lambda: retrieve(Store(), ["quota"]), "query must be text, not a list"),
        (lambda: retrieve(Store(), "quota", limit="3"), "limit must be a whole number from 0"),
        (lambda: judge(["Never push."], "text"), "statement must be a string, not a list"),
        (lambda: judge("Never push.", MESSAGES), "text must be a string, not a list"),
        (lambda: count_tokens("text", None), "tokenizer must be a name"),
        (
            lambda: compact(MESSAGES, forecast="none.json"),
            "none.json: cannot read the forecast's weights: No such",
        ),
        (lambda: classify(MESSAGES, hints={"pin": None}), "hint pin must be a string or a list"),
        (lambda: answer_recall("folder", {}), "store must be a contextlab.Store"),
        (lambda: Trigger(share="80%"), "trigger's share must be a number, not '80%'"),
        (lambda: read_transcript(None), "transcript must be a path, not None"),
        (lambda: load_results(None), "results must be a path or a list of paths"),
        (lambda: Store(Store()), "folder must be a path"),
        (lambda: Store().put({"a": 1}), "must be a string, not a dict"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(ContextLabError, match=cause):
        call()


@pytest.mark.parametrize("operator", [compact, partition])
def test_a_budget_may_be_written_as_on_the_command_line(operator):
    def messages(budget):
        views = operator(MESSAGES, budget, hints={"pin": ["main"]})
        return [view.messages for view in (views if operator is partition else [views])]

    assert messages("2k") == messages("2,000") == messages(2000) != [MESSAGES]
    assert messages("50%") == messages(count_tokens(MESSAGES) // 2)
