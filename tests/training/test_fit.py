import json

import pytest

from contextlab.retention.rules.model import Model
from training.examples import (
    HERE,
    Example,
    beside_their_like,
    key_of,
    narration,
    read_rows,
    taught,
    user_rows,
    user_turns,
    written,
)

fit = pytest.importorskip("training.fit", reason="fitting needs scipy")


def test_fitting_finds_the_one_rule_in_a_statement_and_the_model_reads_its_weights(monkeypatch):
    monkeypatch.setattr(fit, "framed", lambda examples: [])
    about, rule, task = "It has parts, many.", "Never push, ever.", "no code yet"
    labelled = [([about, rule], "rule", "statement"), ([about], "other", "statement")]
    labelled += [([rule], "rule", "typed"), ([task], "task", "typed")]
    model = Model(**fit.fit([Example(*one, "a", fold) for one in labelled for fold in (0, 1)] * 60))
    scores = [model.scores([sentence], "user")[0] for sentence in (rule, task, about)]
    assert [rule > 0.5 for rule, _ in scores] == [True, True, False]
    assert [standing > 0.5 for _, standing in scores[:2]] == [True, False]


def test_a_sentence_takes_the_label_of_its_passage_and_an_owner_has_one_fold(tmp_path):
    turn = {"turn": "1", "text": "ok.\n\nok, never push. thanks", "rules": [[8, 18, "standing"]]}
    path = tmp_path / "user-rules.jsonl"
    path.write_text("\n".join(json.dumps(turn | {"file": file}) for file in ("a+x/1", "a+y/1", "b+x/1")))
    examples = list(user_turns(read_rows(path)))
    assert [(*one.sentences, one.label) for one in examples[:4]] == [
        ("ok.", "other"),
        ("ok, never push.", "rule"),
        ("thanks", "other"),
        ("never push", "rule"),
    ]
    assert {(one.source, one.fold) for one in examples} == {("a", 0), ("b", 1)}


def test_a_labelled_turn_gets_its_line_breaks_back_from_its_session(tmp_path):
    typed = "fix these\n- the title\n- the footer"
    (tmp_path / "a+x").mkdir()
    (tmp_path / "a+x/1.json").write_text(json.dumps([{"role": "user", "content": typed}]))
    row = {"file": "a+x/1.json", "text": "fix these - the title - the footer"}
    (tmp_path / "user-rules.jsonl").write_text(json.dumps(row))
    assert [row["text"] for row in user_rows(tmp_path, tmp_path)] == [typed]


def test_the_teacher_ranks_sentences_that_have_one_label(monkeypatch, tmp_path):
    monkeypatch.setattr(fit, "framed", lambda examples: [])
    near, far, path = "leave it there", "thanks a lot", tmp_path / "teacher.tsv"
    said = [("never push", "rule"), (near, "other"), (far, "other")]
    examples = [Example([text], label, "typed", "a", 0) for text, label in said] * 20

    def gap(near_score, far_score):
        path.write_text(f"{key_of(near)}\t{near_score}\n{key_of(far)}\t{far_score}\n")
        model = Model(fit.fit_words(taught(examples, path)))
        return model.read(near)[0] - model.read(far)[0]

    assert gap(-1, -6) > 1
    assert gap(-6, -1) < -1


def test_an_imitation_of_an_error_is_held_out_with_the_real_sentence():
    texts = ["do not push the tag", "the build is slow", "do the docs"]
    real = [Example([text], "other", "user", "a", fold) for fold, text in enumerate(texts)]
    lines = [Example(["the build is fast"], "other", "typed", name, 4) for name in ("en-hard", "en")]
    assert [one.fold for one in beside_their_like(lines, real)] == [1, 4]


def test_only_the_agent_supplies_narration_and_in_its_owners_fold(tmp_path):
    rule, report = "Never push to the main branch.", "The handler only reads the first line."
    messages = [{"role": "user", "content": rule}, {"role": "assistant", "content": report}]
    for name in ("a+x", "b+x"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "1.json").write_text(json.dumps(messages))
    found = narration(tmp_path, [Example([rule], "rule", "user", "a", 3)])
    assert list(found) == [Example([report], "other", "agent", "a", 3)]


def test_no_held_out_sentence_is_fitted_on():
    held_out = {example.sentences[0] for example in written(HERE / "held-out")}
    assert held_out
    assert not held_out & {example.sentences[0] for example in written()}
