import json

from hypothesis import given
from hypothesis import strategies as st

from contextlab.scoring.needs import InView, Need, lines, names, needs_of

LINE = "limit = read_quota(account) * 2  # for bursts"


def call(**arguments):
    function = {"name": "edit", "arguments": json.dumps(arguments)}
    return {"role": "assistant", "content": None, "tool_calls": [{"id": "a", "function": function}]}


def said(text):
    return {"role": "user", "content": text}


def test_a_name_is_rare_and_shaped_like_code():
    text = "Unquestionably src/tls_keys.pem, a_b, user_id, parseRetryAfter.call() and KEY_REDACTED_91."
    assert names(text) == {"tls_keys.pem", "parseRetryAfter"}


@given(st.sampled_from(" \n\t,/:'\"=)é→\ud800"))
def test_any_other_character_ends_a_name(mark):
    assert names(mark.join(["", "tls_keys.pem", "x", "parseRetryAfter", ""])) == {
        "tls_keys.pem",
        "parseRetryAfter",
    }


def test_a_line_is_the_same_in_a_listing_a_diff_and_a_terminal():
    forms = [
        f"  12\t{LINE}",
        f"7→  {LINE}\r",
        f"+    {LINE}",
        f"\x1b[31m{LINE}\x1b[0m",
        "too short",
        "x " * 200,
    ]
    assert lines("\n".join(forms)) == {" ".join(LINE.split())}


def test_a_call_needs_only_what_stood_earlier_and_prose_needs_nothing():
    reply = call(edits=[{"path": "tls_keys.pem", "old": f"pass\n{LINE}", "new": "brand_new_name"}])
    messages = [said(f"3: {LINE}"), said("See tls_keys.pem"), said("Again, tls_keys.pem"), reply]
    line = Need(" ".join(LINE.split()), "line", 0)
    assert needs_of(messages) == {3: [Need("read_quota", "name", 0), Need("tls_keys.pem", "name", 2), line]}
    assert needs_of(messages, preferred={1})[3][1].source == 1


def test_a_view_holds_a_line_inside_a_longer_one_but_no_name_inside_a_longer_one():
    view = InView([said(f"quota.py: {LINE} | old_tls_keys.pem")])
    assert Need(" ".join(LINE.split()), "line", 0) in view
    assert Need("tls_keys.pem", "name", 0) not in view


@given(st.lists(st.text("ab_1.-+ \n\t", min_size=20, max_size=90), min_size=1, max_size=4))
def test_the_whole_record_meets_every_need(texts):
    texts = [*texts, LINE]
    messages = [*map(said, texts), call(input="\n".join(texts))]
    whole = InView(messages[:-1])
    assert {need in whole for need in needs_of(messages)[len(texts)]} == {True}
