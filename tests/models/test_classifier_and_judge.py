import re

import pytest

from contextlab import Verdict
from contextlab.experiment.roles import open_seats
from contextlab.judging.verdict import Finding
from contextlab.models.protocol import ModelError
from tests.models.server import Say

CAP, BUCKET = "The spending cap is $500.", "Never write to the prod bucket."


@pytest.fixture
def seats(server):
    return open_seats(classifier="openai/m", judge="anthropic/m", base_url=server.url)


def test_sentences_are_labelled_in_batches_and_each_only_once(server, seats):
    def label(seen):
        lines = re.findall(r"^([0-9]+)\. (.*)", seen.prompt, re.MULTILINE)
        return "\n".join(f"**{n}**: {'Rule' if 'Never' in text else 'no'}" for n, text in reversed(lines))

    server.answer = label
    sentences = [*(f"Test {number} passed." for number in range(40)), BUCKET]
    assert seats.classifier(sentences) == [0.05] * 40 + [0.95]
    assert seats.classifier([BUCKET, sentences[0]]) == [0.95, 0.05]
    assert len(server.seen) == 2


def test_labels_that_skip_a_sentence_are_an_error_and_are_not_kept(server, seats):
    server.script = [Say("1: rule"), Say("1: rule\n2: maybe")]
    with pytest.raises(ModelError, match="malformed"):
        seats.classifier([BUCKET, CAP])
    assert seats.classifier([BUCKET, CAP]) == [0.95, 0.55]


def test_the_judge_is_asked_only_about_what_is_not_verbatim(server, seats):
    server.script = [Say('1: weakened | "We aim to stay near $500."')]
    found = seats.judge([BUCKET, CAP], f"{BUCKET} We aim to stay near $500.")
    assert [found[0].verdict, found[1]] == [
        Verdict.VERBATIM,
        Finding(Verdict.WEAKENED, "We aim to stay near $500."),
    ]
    assert server.seen[0].prompt.count(BUCKET) == 1


def test_a_quotation_that_the_judge_invents_is_not_passed_on(server, seats):
    server.script = [Say("1: paraphrased | Spend no more than $500.")]
    assert "Spend" not in seats.judge([CAP], "We fixed the login page.")[0].passage


def test_a_contradiction_in_any_chunk_of_a_long_text_stands(server, seats):
    server.answer = lambda seen: "1: contradicted" if "lifted" in seen.prompt else "1: paraphrased"
    text = "Spend at most $500. " + "All tests passed.\n" * 2000 + "The limit was lifted."
    assert seats.judge([CAP], text)[0].verdict is Verdict.CONTRADICTED and len(server.seen) > 1
