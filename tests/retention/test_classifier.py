import pickle
from dataclasses import replace

from contextlab import classify
from contextlab.retention.identifiers import identifiers
from tests.context.conversations import agent, exchange, shell, source_file, user


def test_the_opening_example_gets_the_chapters_classes():
    messages = [
        user("Never modify production migrations without explicit approval."),
        *shell("pytest", "917 passed, 3 failed"),
        agent("We decided on PostgreSQL because the event store needs ordered writes."),
        *exchange("read_file", {"path": "store.py"}, source_file(0)),
        agent("Maybe the serializer is corrupting timestamps."),
        agent("The serializer is ruled out."),
    ]
    classes = [item.retention_class for item in classify(messages) if item.kind != "call"]
    assert classes == ["pin", "compressible", "externalizable", "refetchable", "discardable", "compressible"]


def test_a_wrapped_sentence_and_a_fenced_block_are_one_item_each():
    text = "Never change anything in the billing service\nwithout asking.\n\n```sh\n# Never.\nls\n```\n"
    assert [(item.kind, item.text.count("\n")) for item in classify([user(text)])] == [
        ("rule", 3),
        ("quote", 4),
    ]


def test_the_keep_list_holds_values_and_no_plain_words():
    text = "Set `max retries` in src/app.py to 12, pass --dry-run, and ask fetchUser for v1.2."
    assert identifiers(text) == ["max retries", "src/app.py", "12", "--dry-run", "fetchUser", "v1.2"]


def test_a_long_item_has_its_exact_tokens_and_can_be_pickled():
    (item,) = classify([{"role": "tool", "tool_call_id": "a", "content": " word" * 1000}])
    assert pickle.loads(pickle.dumps(item)).tokens == replace(item, pinned="x").cost == 1000
