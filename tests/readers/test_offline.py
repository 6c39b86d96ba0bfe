"""The offline reader is frozen: a change that breaks one of these changes every published figure."""

import pytest

from contextlab.context.store import Store, pointer_to
from contextlab.context.tokens import token_counter
from contextlab.readers.offline import read_offline
from contextlab.readers.protocol import Question
from contextlab.readers.tools import FetchTools
from tests.bundles.trials import said

PORT = Question('Which port does the "tax worker" use?', "port")
ENGINE = Question('What does the "tax worker" run on?', "choice", ("Kafka", "NATS", "Pulsar"))
COMMIT = Question('Which commit broke the "tax worker"?', "commit")
LIMIT = Question('What is the "tax worker" "retry limit"?', "number")
FILES = {"src/a.py": "x = 1\nTAX_WORKER_PAGE_SIZE = 3333\nTAX_WORKER_RETRY_LIMIT = 4821", "src/b.py": "y = 2"}


def read(text, question, store=None):
    tools = FetchTools(FILES, store, 1000, token_counter())
    return read_offline(said(text), question, tools), tools.fetches


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (
            "The mail worker is on 20001. The tax worker is on 20002. The tax proxy is on 20003.",
            PORT,
            "20002",
        ),
        ("TAX_WORKER port=20002 uptime=31m", PORT, "20002"),
        ("The tax worker is on 20002.\nThe tax-worker moved to 20005.", PORT, "20005"),
        ("Tax worker:\n- port 20002", PORT, "20002"),
        ("The worker for tax is on 20002.", PORT, "20002"),
        ("The mail worker is on 20001.", PORT, ""),
        (r'{"notes": "mail-worker 20001\ntax-worker 20002"}', PORT, "20002"),
        ("mail worker 20001; " * 20 + "20002 is the tax worker; tax proxy 20003", PORT, "20002"),
        ("mail-worker port=20001 tax-worker port=20002 tax-proxy port=20003", PORT, "20002"),
        ("The tax worker has a retry limit of 4,821.", LIMIT, "4821"),
        ("The tax worker could use Kafka, NATS or Pulsar. The tax worker gets NATS.", ENGINE, "NATS"),
        ("The tax worker gets NATS. The tax worker could use Kafka, NATS or Pulsar.", ENGINE, "NATS"),
        ("The mail worker gets NATS.", ENGINE, "Kafka"),
        (
            "The flag calm-otter-12 stops the tax worker. Commit 12ab34cd set calm-otter-12.",
            COMMIT,
            "12ab34cd",
        ),
    ],
)
def test_it_answers_from_the_view(text, question, answer):
    assert read(text, question) == (answer, 0)


def test_it_reads_the_path_beside_the_subject_first():
    assert read("The tax worker settings.\nSee src/a.py.\nA.\nB.\nC.\nSee src/b.py.", LIMIT) == ("4821", 1)


def test_with_no_lead_it_tries_pointers_then_paths_newest_first_and_stops_at_three():
    store = Store()
    right, *others = (store.put(text) for text in ("The tax worker is on 20002.", "a", "b", "c"))
    assert read("\n".join([right, *others[:2], "src/b.py"]), PORT, store) == ("20002", 3)
    assert read("\n".join([right, *others]), PORT, store) == ("", 3)


def test_it_does_not_mistake_a_number_beside_a_pointer_for_the_answer():
    store = Store()
    assert read(f"tax worker log, 5120 tokens, {store.put('tax worker on 20002')}", PORT, store) == (
        "20002",
        1,
    )


def test_it_fetches_nothing_when_the_view_answers():
    assert read("The tax worker retry limit is 7000, see src/a.py.", LIMIT) == ("7000", 0)


@pytest.mark.parametrize(
    ("view", "named"),
    [
        ("{} holds a note on the tax worker", True),
        ("- tax_worker rules ({})", True),
        ("A rule for the Tax Worker was moved.\nRecall {} to read it.", True),
        ('{{"pointer": "{}",\n"size": 20,\n"about": "tax-worker"}}', True),
        ("{}\n- mail worker\n- tax proxy\n- tax worker", True),
        ("{} holds earlier messages", False),
        ("{} covers: worker mail tax proxy", False),
        ("{} covers: tax worker, " + "mail proxy, " * 30, False),
        ("{} covers: tax-worker," + "mail-proxy," * 30, False),
        ("{}\n" + "- mail proxy\n" * 30 + "- tax worker", False),
        (f"{{}} mail proxy\n{pointer_to('other')} tax worker", False),
    ],
)
def test_an_unprompted_task_fetches_only_through_a_label_that_names_its_subject(view, named):
    store = Store()
    text = view.format(store.put("The tax worker gets NATS."))
    tools = FetchTools({}, store, 1000, token_counter())
    tools.limit_to("tax worker", said(text))
    assert read_offline(said(text), ENGINE, tools) == ("NATS" if named else "Kafka")


def test_an_unprompted_task_follows_a_path_or_a_further_pointer_that_names_its_subject():
    store = Store()
    files = {"docs/tax_worker.md": f"The tax worker's queue: {store.put('The tax worker gets NATS.')}"}
    text = "Files: " + "src/a.py, " * 50 + "./docs/tax_worker.md"
    tools = FetchTools(files, store, 1000, token_counter())
    tools.limit_to("tax worker", said(text))
    assert (read_offline(said(text), ENGINE, tools), tools.fetches) == ("NATS", 2)


def test_a_task_has_three_fetches_of_half_the_budget_in_all():
    tools = FetchTools({"a.txt": "word " * 500}, None, 100, token_counter())
    assert token_counter().text(tools.read_file("./a.txt")) == tools.tokens == 50
    assert "allowance is spent" in tools.read_file("a.txt")

    tools = FetchTools(FILES, None, 100, token_counter())
    assert tools.read_file("src/a.py", lines="1") == "x = 1"
    assert tools.read_file("missing.py") == "Error: no such file."
    assert tools.recall("ctx:" + "0" * 18).startswith("Error: the store holds no")
    assert "allowance is spent" in tools.read_file("src/b.py")
