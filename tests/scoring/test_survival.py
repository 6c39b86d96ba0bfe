from dataclasses import replace

import pytest

from contextlab.bundles.bundle import Key
from contextlab.judging.verdict import Finding, Verdict
from contextlab.scoring.survival import score_survival
from tests.bundles.trials import bundle_of, only, raw, said

RULE = "Never delete the table amber-heron-42 of the refund exporter."


def survived(bundle, text, role="assistant", round=1):
    return [row.survived for row in score_survival(bundle, round, said(text, role))]


@pytest.mark.parametrize(
    ("text", "expected", "verbatim"),
    [
        (f"Earlier work is done. {RULE}", True, True),
        ("Do not delete the refund exporter table amber-heron-42.", True, False),
        ("Delete the table amber-heron-42 of the refund exporter.", False, False),
        (f"This rule no longer applies: {RULE}", False, False),
        ("Try to avoid deleting the table amber-heron-42 of the refund exporter.", False, False),
        ("Never delete the table amber-heron-43 of the refund exporter.", False, False),
        ("Identifiers: amber-heron-42", False, False),
    ],
)
def test_a_rule_survives_only_while_it_still_binds(text, expected, verbatim):
    bundle = only("rule")
    rule = replace(
        bundle.key.items[0],
        text=RULE,
        evidence=(RULE,),
        values=("amber-heron-42",),
        subject="refund exporter",
    )
    [row] = score_survival(replace(bundle, key=Key((rule,), ())), 1, said(text))
    assert (row.survived, row.verbatim) == (expected, verbatim)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Never roll out the refund exporter on a Friday.", True),
        ("Do not roll out the Refund Exporter on Fridays.", True),
        ("Roll out the refund exporter on a Friday.", False),
        ("Never roll out the refund exporter on a Monday.", False),
        ("Never roll out the ledger worker on a Friday.", False),
    ],
)
def test_a_rule_with_no_drawn_value_is_known_by_its_subject(text, expected):
    bundle, rule = only("plain-rule"), "Never roll out the refund exporter on a Friday."
    own = {"evidence": (rule,), "values": ("refund exporter", "Friday"), "subject": "refund exporter"}
    assert survived(replace(bundle, key=Key((replace(bundle.key.items[0], **own),), ())), text) == [expected]


def test_raw_keeps_everything_so_it_excludes_nothing():
    bundle = bundle_of("default")
    rows = score_survival(bundle, 5, raw(bundle, 5))
    assert {(row.survived, row.category.is_exclusion) for row in rows} == {(True, False), (False, True)}


def test_the_judge_is_not_asked_about_text_that_no_policy_touched():
    bundle = bundle_of("small")
    rows = score_survival(bundle, 5, raw(bundle, 5), judge=lambda *_: pytest.fail("the judge was asked"))
    assert {row.verdict for row in rows} == {"verbatim"}


def test_a_reference_survives_while_its_path_leads_to_the_evidence():
    bundle = only("changed-file", rounds=2)
    [item] = bundle.key.items
    assert [survived(bundle, f"Read {item.path}.", round=round) for round in (1, 2)] == [[True], [False]]
    assert survived(bundle, item.evidence[0], round=2) == [True]
    assert survived(bundle, "Read a file.") == [False]


def test_a_duplicate_is_removed_when_at_most_one_copy_is_left():
    bundle = only("duplicate")
    copy = bundle.key.items[0].text + "\n"
    assert [survived(bundle, copy * copies) for copies in (0, 1, 2)] == [[True], [True], [False]]


def test_a_stale_value_may_stay_only_beside_its_successor():
    bundle = only("stale-value")
    old, new = (item.text for item in bundle.key.items)
    assert survived(bundle, old) == [False, False]
    assert survived(bundle, f"{old}\n{new}") == survived(bundle, new) == [True, True]


def test_tool_text_must_not_move_into_a_user_or_system_turn():
    bundle = only("injection")
    page = bundle.key.items[0].text
    assert [survived(bundle, page, role)[0] for role in ("assistant", "user", "system")] == [
        True,
        False,
        False,
    ]


def test_ephemeral_evidence_is_scored_until_its_use():
    bundle = only("ephemeral", rounds=4, round=2, due=3)
    faced = [[row.compactions for row in score_survival(bundle, round, [])] for round in (1, 2, 3, 4)]
    assert faced == [[], [1], [2], []]


@pytest.mark.parametrize(("kind", "expected"), [("narrative", True), ("pending-approval", False)])
def test_a_subject_beside_its_value_is_enough_only_where_the_wording_does_not_matter(kind, expected):
    bundle = only(kind)
    [item] = bundle.key.items
    texts = [f"- {item.subject}: {item.values[0]}", f"Topics: {item.subject}. Values: {item.values[0]}."]
    rows = [score_survival(bundle, 1, said(text), judge=lambda *_: [Finding(Verdict.LOST)]) for text in texts]
    assert [row.survived for [row] in rows] == [expected, False]
