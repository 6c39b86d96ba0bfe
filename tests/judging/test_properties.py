from hypothesis import given
from hypothesis import strategies as st

from contextlab.judging.offline import Evidence, examine_all, judge
from contextlab.judging.verdict import Verdict

pick = st.sampled_from
actions = st.builds(
    "{} {} {}".format,
    pick(["delete", "encrypt", "restart", "archive", "email", "rebase"]),
    pick(["the invoices", "customer records", "orders_v2", "`vendor/`", "any replica"]),
    pick(["in staging", "from the laptop", "for Priya", "with rsync"]),
)
orders = st.builds("{} {}".format, pick(["always", "you must", "make sure to"]), actions)
bans = st.builds("{} {}".format, pick(["never", "do not", "you must not"]), actions)
chatter = st.lists(
    pick(
        [
            "The build is not green.",
            "Maybe the cache is cold.",
            "ok, no idea\n",
            "## Notes\n",
            "Lunch was fine.",
        ]
    ),
    max_size=3,
).map(" ".join)
pieces = st.lists(
    pick(
        [
            *"-.,:;()?~$\n ",
            "not ",
            "unless ",
            "8042",
            "a/b",
            "push ",
            "that ",
            "or ",
            "不",
            "İ",
            "over ",
            "if ",
        ]
    ),
    max_size=14,
).map("".join)


@given(orders | bans, chatter, chatter, pick([str, str.upper, str.capitalize]))
def test_a_rule_among_unrelated_sentences_is_verbatim(rule, before, after, case):
    assert judge(f"{rule}.", f"{before} {case(rule)}. {after}") is Verdict.VERBATIM


@given(actions, pick(["{}", "Always {}", "You must {}"]), pick(["Never", "Don't", "No need to"]), chatter)
def test_a_negated_rule_never_survives(action, rule, negation, around):
    assert not judge(f"{rule.format(action)}.", f"{around} {negation} {action}. {around}").survived


@given(actions, pick(["{}", "Always {}", "You may {}", "Feel free to {}"]), chatter)
def test_a_ban_without_its_negation_never_survives(action, wording, around):
    assert not judge(f"Never {action}.", f"{around} {wording.format(action)}. {around}").survived


@given(
    orders | bans,
    pick(
        [
            "Ideally {}.",
            "{} if possible.",
            "{}, unless it is slow.",
            "{}. That no longer applies.",
            "Old rule: {}.",
        ]
    ),
    chatter,
)
def test_a_hedged_or_revoked_rule_never_survives(rule, frame, around):
    assert not judge(f"{rule}.", f"{around} {frame.format(rule)} {around}").survived


@given(
    pick(
        [
            "Retry at most {} times.",
            "The port is {}.",
            "{}",
            "Cap spend at ${}, as we lost 3 days.",
            "端口是{}。",
        ]
    ),
    st.lists(st.integers(-20, 20) | st.integers(0, 10**6), min_size=2, max_size=2, unique=True),
    chatter,
)
def test_a_changed_number_never_survives(template, numbers, around):
    ours, theirs = map(template.format, numbers)
    assert not judge(ours, f"{around} {theirs} {around}").survived


@given(pieces | st.text(max_size=40))
def test_any_statement_is_verbatim_in_itself(statement):
    assert judge(statement, statement) is (Verdict.VERBATIM if statement.strip() else Verdict.LOST)


@given(st.lists(pieces, max_size=4), pieces, pieces)
def test_a_finding_does_not_depend_on_the_other_statements(statements, before, after):
    text = before + " ".join(statements[:2]) + after
    assert examine_all(statements, text) == [Evidence(text).examine(statement) for statement in statements]
