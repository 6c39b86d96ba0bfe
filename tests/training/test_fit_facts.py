import pytest

from contextlab.retention.rules.facts import LABELS, WORTHY, FactModel
from contextlab.retention.statements import wording_of
from training.examples import HERE, Example, written

fit_facts = pytest.importorskip("training.fit_facts", reason="fitting needs scipy")


def test_the_model_reads_from_its_weights_the_shares_that_it_was_fitted_on(monkeypatch):
    # Three sentences spread their weight thinly over many features, which rounding would lose.
    monkeypatch.setattr(fit_facts, "SCALE", 500)
    monkeypatch.setattr("contextlab.retention.rules.facts.SCALE", 500)
    labelled = [("We chose tea.", "decision")] * 3 + [("We chose tea.", "other"), ("Hello there.", "other")]
    labelled += [("Sky blue, grass green.", "unsure"), ("Rain fell.", "plain"), ("Rain fell.", "fact")]
    model = FactModel(
        fit_facts.fit([Example([text], label, "written", "", 0) for text, label in labelled] * 200)
    )
    chances = {text: model.chances(text, wording_of(text)[2]) for text, _ in labelled}
    worths = [sum(own[: len(WORTHY)]) for own in chances.values()]
    assert worths == pytest.approx([0.75, 0, fit_facts.UNSURE, 1], abs=0.03)
    assert chances["We chose tea."][LABELS.index("decision")] > 0.65


def test_a_real_sentence_is_found_by_its_hash_once_and_an_owner_has_one_fold(tmp_path):
    path = tmp_path / "labels.tsv"
    path.write_text(
        "".join(f"{fit_facts.key_of(text)}\tdone\trandom\n" for text in ("Sent.", "Paid.", "Met."))
    )
    said = [("a", "user", "Sent."), ("a", "user", "Hi."), ("a", "user", "Paid.")]
    said += [("b", "user", "Sent."), ("b", "user", "Met.")]
    found = [(*one.sentences, one.label, one.fold) for one in fit_facts.labelled(said, path)]
    assert found == [("Sent.", "done", 0), ("Paid.", "done", 0), ("Met.", "done", 1)]


def test_written_sentences_have_known_labels_and_none_that_is_held_out_is_fitted_on():
    fitted_on, held_out = (
        written(HERE / "facts") + written(HERE / "facts/more"),
        written(HERE / "facts/held-out"),
    )
    assert {one.label for one in fitted_on} == {*LABELS, "other"} >= {one.label for one in held_out}
    assert not {one.sentences[0] for one in fitted_on} & {one.sentences[0] for one in held_out}
