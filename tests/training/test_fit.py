import pytest

from contextlab.retention.rules.model import Model
from training.examples import HERE, Example, written

fit = pytest.importorskip("training.fit", reason="fitting needs scipy")


def test_fitting_finds_the_one_rule_in_a_statement_and_the_model_reads_its_weights(monkeypatch):
    monkeypatch.setattr(fit, "framed", lambda examples: [])
    about, rule = "It has parts, many.", "Never push, ever."
    real = [Example([about, rule], 1.0, "a"), Example([about], 0.0, "b")] * 20
    model = Model(fit.fit(real, []))
    assert model.score(rule) > 0.9
    assert model.score(about) < 0.1


def test_no_held_out_sentence_is_fitted_on():
    held_out = {example.text for example in written(HERE / "held-out")}
    assert held_out
    assert not held_out & {example.text for example in written()}
