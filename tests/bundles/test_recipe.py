from pathlib import Path

import pytest

from contextlab.bundles.recipe import load_recipe
from contextlab.context.errors import ContextLabError


def test_a_users_recipe_is_found_by_name_however_it_was_saved():
    Path("bundles").mkdir()
    Path("bundles/Mine.YML").write_bytes(b"\xef\xbb\xbfdomain: Coding\r\n\r\nitems:\r\n- kind: RULE\r\n")
    assert load_recipe("mine").items[0].kind == "rule"


def test_an_unknown_bundle_gets_the_nearest_name():
    with pytest.raises(ContextLabError, match="Did you mean 'default'"):
        load_recipe("defualt")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("items: [{kind: rules}]", "items.0.kind: unknown kind 'rules'. Did you mean 'rule'?"),
        ("items: [{kind: rule, cuont: 2}]", "items.0.cuont: unknown field"),
        ("items: [{kind: rule, round: 3, due: 2}]", "due (2) comes before round (3)"),
        ("items: []", "1 to 200 items, not 0"),
        ("items: [{kind: rule, count: 150}, {kind: state, count: 51}]", "1 to 200 items, not 201"),
        ("tokens: 2000\nitems: [{kind: log, count: 2}]", "bulky items take 3,000 tokens of 2,000"),
        ("tokens: 9000000\nitems: [{kind: rule}]", "tokens: Input should be less than or equal to 5000000"),
        ("domain: codng\nitems: [{kind: rule}]", "Did you mean 'coding'?"),
        ("domain: german\nitems: [{kind: receipt}]", "the domain german has no receipt"),
        ("version: 2\nitems: [{kind: rule}]", "version"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_file_and_cause(text, cause):
    Path("bad.yaml").write_text(text)
    with pytest.raises(ContextLabError) as refusal:
        load_recipe("bad.yaml")
    assert str(refusal.value).startswith("bad.yaml: ") and cause in str(refusal.value)
