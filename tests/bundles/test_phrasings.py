"""A failure here names a place and never a template, so that sealed text stays out of test logs."""

import re

import pytest

from contextlab.bundles.kinds import KINDS
from contextlab.bundles.phrasings import domain_names, load_phrasings
from contextlab.bundles.writer import Writer
from contextlab.context.text import fold
from tests.bundles.trials import SPLITS

BOUND = dict.fromkeys(
    ["value", "option", "list", "link", "one", "two", "location", "failed", "key", "KEY"], "x"
)


def templates(node):
    if isinstance(node, dict):
        node = [child for key, child in node.items() if key not in ("type", "step", "asks-for", "terms")]
    return {node} if isinstance(node, str) else {one for child in node for one in templates(child)}


@pytest.mark.parametrize("domain", domain_names())
def test_the_splits_share_no_statement_chat_or_subject(domain):
    one, other = (load_phrasings(split, domain) for split in SPLITS)
    assert one.forms.keys() == other.forms.keys() <= KINDS.keys()
    shared = {
        slot: len(templates(one.words[slot]) & templates(other.words[slot]))
        for slot in ("chat", "remark", "request", "component", "log-line", "failure-line")
    }
    shared["items"] = len(templates(one.forms) & templates(other.forms))
    shared["digressions"] = len(templates(one.digressions) & templates(other.digressions))
    assert not any(shared.values())


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("domain", domain_names())
def test_every_template_fills_and_no_subject_is_inside_another(domain, split):
    phrasings = load_phrasings(split, domain)
    writer = Writer("seed", phrasings.words)
    filled = [
        writer.fill(one, BOUND)
        for one in templates([phrasings.words, phrasings.forms, phrasings.digressions])
    ]
    unfilled = sum(bool(re.search(r"\{\w|\w\}", text)) for text in filled)
    subjects = [
        fold(f"{one} {two}") for one in phrasings.words["component"] for two in phrasings.words["work"]
    ]
    everything = "\n".join(subjects)
    nested = sum(everything.count(subject) > 1 for subject in subjects)
    assert (unfilled, nested) == (0, 0)


def test_slots_nest_and_options_are_drawn_in_place():
    words = {"component": ["a", "b"], "work": ["c", "d"], "greeting": ["{hi|hi} {who}"], "who": ["all"]}
    writer = Writer("seed", words)
    assert writer.fill("{greeting}! fn() {\n}") == "hi all! fn() {\n}"
    assert writer.say("greeting", {"who": "you"}) == "hi you"
