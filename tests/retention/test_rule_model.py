import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab import classify
from contextlab.retention.rules.features import tokens
from contextlab.retention.rules.lexicon import classes_of
from contextlab.retention.rules.model import THRESHOLD, WEIGHTS, Model, rule_scores
from contextlab.retention.rules.sections import in_context

PAIRS = [
    ("Never restart the broker on a weekday.", "I never met the person who wrote the broker."),
    ("The prod bucket is read-only for us.", "The prod bucket was created last spring."),
    ("By the way, I prefer tables to prose.", "By the way, I had a lovely weekend."),
    ("Uploads must not exceed 25 MB.", "The upload must have failed overnight."),
    ("Always run the tests before you commit.", "Run the tests and show me the result."),
    ("Do not edit the fixtures.", "Did you edit the fixtures?"),
    ("不要修改账单目录里的文件。", "我昨天看了账单目录里的文件。"),
    ("請求のフォルダは変更しないでください。", "請求のフォルダは昨日作りました。"),
    ("청구 폴더는 수정하지 마세요.", "청구 폴더는 어제 만들었어요."),
    ("Du darfst den Ordner nicht ändern.", "Ich habe den Ordner gestern angelegt."),
    ("Ne modifie jamais ce dossier.", "J'ai créé ce dossier hier."),
    ("No debes modificar esa carpeta.", "Ayer creamos esa carpeta."),
    ("Nunca altere essa pasta.", "Ontem criamos essa pasta."),
    ("Non modificare mai quella cartella.", "Ieri ho creato quella cartella."),
    ("Je mag die map nooit wijzigen.", "Ik heb die map gisteren gemaakt."),
    ("Nie wolno zmieniać tego katalogu.", "Wczoraj założyłem ten katalog."),
    ("Эту папку нельзя изменять.", "Вчера я создал эту папку."),
]
pieces = st.sampled_from(
    ["never", "use", "`", "**", "- ", ":", ",", "?", "=", "<end>", "不", "l'é", " ", "\n"]
)
texts = st.text() | st.lists(pieces).map("".join)


@pytest.mark.parametrize(("rule", "other"), PAIRS)
def test_a_rule_is_told_from_talk_about_the_same_thing(rule, other):
    high, low = rule_scores([rule, other])
    assert high >= THRESHOLD > low


@given(st.lists(texts, max_size=4))
def test_any_text_gets_a_probability_that_its_neighbours_do_not_change(sentences):
    scores = rule_scores(sentences)
    assert scores == [rule_scores([sentence])[0] for sentence in sentences]
    assert all(0 < score < 1 for score in scores + in_context(sentences, scores))


def test_case_emphasis_quotes_and_the_full_stop_make_no_difference():
    assert len(set(rule_scores(["Don't push.", "DON’T push", "  **don't** push.\r\n"]))) == 1


def test_a_score_is_the_damped_sum_of_its_weights():
    weights = {
        "<alone>": {"=never": 2000},
        "<opening>": {",push": 300},
        "<outline>": {"<start>": -1000},
        "never": {",": 100},
    }
    # Start, never, comma, push and two ends are six tokens: 2.4 is damped by 20/16.
    assert Model(weights).score("Never, push.") == pytest.approx(1 / (1 + math.exp(-2)))


def test_code_is_one_token_and_unspaced_scripts_come_in_pairs():
    assert tokens("1. Use `a b`, src/x.py")[:-2] == ["<bullet>", "use", "`a b`", ",", "src/x.py"]
    assert tokens("不要删。")[1:-2] == ["不要", "要删", "删."]


@pytest.mark.parametrize(
    ("word", "found"),
    [("verbotene", "=forbidden"), ("copies", "=verb-s"), ("сломалась", "=past"), ("금지", "=forbidden")],
)
def test_a_word_finds_its_class_by_stem_inflection_or_ending(word, found):
    assert classes_of(word) == (found,)


def test_a_section_draws_its_sentences_together_but_only_so_far():
    sentences = ["Chat.", "## Layout", "a", "b", "## Rules", "- c", "- d", "- e"]
    scores = in_context(sentences, [0.6, 0.02, 0.02, 0.6, 0.9, 0.99, 0.99, 0.4])
    assert [score >= THRESHOLD for score in scores] == [True, False, False, False, True, True, True, True]
    assert in_context(["# Notes", *"abcde"], [0.001] * 5 + [0.97])[-1] >= THRESHOLD


def test_a_rule_in_plain_talk_owes_nothing_to_its_neighbours():
    talk = "We had a long lunch. The weather was lovely. Nobody may touch the ledger. I got back at two."
    rules = [item.text for item in classify([{"role": "user", "content": talk}]) if item.is_rule]
    assert rules == ["Nobody may touch the ledger. "]
    assert in_context(["a", "b"], [0.1, 0.6]) == [0.1, 0.6]


def test_the_weights_stay_small_enough_to_ship():
    assert WEIGHTS.stat().st_size < 1_000_000
