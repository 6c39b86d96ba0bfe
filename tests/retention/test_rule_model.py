import pytest
from hypothesis import given
from hypothesis import strategies as st

from contextlab import classify
from contextlab.context.tokens import token_counter
from contextlab.retention.rules.features import tokens
from contextlab.retention.rules.lexicon import classes_of
from contextlab.retention.rules.model import BASE, THRESHOLD, WEIGHTS, Model, fitted, rule_scores
from contextlab.retention.statements import statements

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


def said(text, role="user", scorer=None):
    return statements(text, role, scorer, token_counter())


@given(st.lists(texts, max_size=4))
def test_any_turn_gets_two_probabilities_for_each_sentence(sentences):
    scores = fitted().scores(sentences, "user")
    assert len(scores) == len(sentences)
    assert all(0 < rule < 1 and 0 < standing < 1 for rule, standing in scores)


def test_case_emphasis_quotes_and_the_full_stop_do_not_change_how_the_words_are_read():
    assert len(set(map(fitted().read, ["Don't push.", "DON’T push", "  **don't** push.\r\n"]))) == 1


def test_a_reading_is_two_damped_sums_and_the_best_clause():
    def packed(written, lasting, typed):
        return written + lasting * BASE + typed * BASE**2

    weights = {
        "<alone>": {"=never": packed(200, -100, 300), "sure": packed(0, 0, -500)},
        "<opening>": {",": packed(0, 0, -100)},
        "<outline>": {"<start>": packed(-100, 50, 0)},
        "never": {"push": packed(-10, 0, 30)},
    }
    # With the start and two ends, the sentence is nine tokens, and its second clause is five.
    expected = (-1 + 1.9 * 20 / 19, 0.5 - 1 * 20 / 19, -1 + 3.3 * 20 / 15)
    assert Model(weights).read("Sure thing, never push it.") == pytest.approx(expected, abs=1e-4)


def test_code_is_one_token_and_unspaced_scripts_come_in_pairs():
    assert tokens("1. Use `a b`, src/x.py")[:-2] == ["<bullet>", "use", "`a b`", ",", "src/x.py"]
    assert tokens("不要删。")[1:-2] == ["不要", "要删", "删."]


@pytest.mark.parametrize(
    ("word", "found"),
    [("verbotene", "=forbidden"), ("copies", "=verb-s"), ("сломалась", "=past"), ("금지", "=forbidden")],
)
def test_a_word_finds_its_class_by_stem_inflection_or_ending(word, found):
    assert classes_of(word) == (found,)


def test_a_doubtful_entry_goes_with_its_section():
    rules = "## Rules\n- Never push to main.\n- Always run the linter.\n"
    layout = "## Layout\n- `src/` holds the server.\n- `web/` contains the client.\n"
    entry = "- Tests next to the source"
    assert said(rules + entry)[-1].kind == "rule"
    assert said(layout + entry)[-1].kind != "rule"


@pytest.mark.parametrize(
    ("text", "stands"),
    [
        ("Never push to main.", True),
        ("commits carry no co-author line", True),
        ("don't write any code yet", False),
        ("Don't write code yet.", False),
        ("Keep this PR small.", False),
        (
            "Do this ticket.\n## Acceptance criteria\n- The total must include tax.\n- It must not round.",
            False,
        ),
    ],
)
def test_a_standing_rule_is_told_from_a_constraint_on_one_task(text, stands):
    last = said(text)[-1]
    assert (last.kind, last.standing >= THRESHOLD) == ("rule", stands)


@pytest.mark.parametrize("role", ["system", "tool"])
def test_the_rules_of_a_system_prompt_or_an_instruction_file_stand(role):
    found = said("- Keep the change small.\n- The response must not exceed 100 lines.", role)
    assert all(one.kind == "rule" and one.standing >= THRESHOLD for one in found)


@pytest.mark.parametrize("text", ["fix the typo and push", "it never loads", '{"note": "Never push."}'])
def test_requests_reports_and_pasted_data_are_no_rules(text):
    assert said(text)[0].kind != "rule"


def test_a_given_scorer_decides_but_the_assistant_makes_no_rules():
    text = "## Notes\n- Never push to main.\n- Is it raining?"
    found = said(text, scorer=lambda sentences: [0.55 if "rain" in one else 0.05 for one in sentences])
    assert [(one.kind == "rule", one.confidence) for one in found[1:]] == [(False, 0.05), (True, 0.55)]
    assert not any(one.confidence for one in said(text, "assistant"))


def test_a_rule_in_plain_talk_is_found():
    talk = "We had a long lunch. The weather was lovely. Nobody may touch the ledger. I got back at two."
    rules = [item.text for item in classify([{"role": "user", "content": talk}]) if item.is_rule]
    assert rules == ["Nobody may touch the ledger. "]


def test_the_weights_stay_small_enough_to_ship():
    assert WEIGHTS.stat().st_size < 1_000_000
