import csv
import io
import json
from pathlib import Path

import pytest

from contextlab.context.text import squeeze
from tests.models.server import Server
from tests.transcripts.records import (
    claude_compaction,
    claude_reply,
    claude_user,
    codex_compaction,
    codex_message,
    save_document,
    save_lines,
    step,
    tool_result,
    tool_use,
    trajectory,
)

SESSION = Path(__file__).with_name("session.jsonl")
RULE, OTHER_RULE = (
    "Never run migrations against the production database.",
    "Always sign every commit with the release key.",
)


@pytest.fixture
def audit(cli):
    def audit(*arguments):
        code, out, err = cli("audit", *arguments, "--format", "json")
        assert (code, err) == (0, "")
        return json.loads(out)

    return audit


def verdicts(report, compaction=1):
    rows = [row for row in report["items"] if row["at_stake"] and row["compaction"] == compaction]
    return {row["text"]: row["verdict"] for row in rows}


def test_each_item_has_its_verdict_line_and_passage_and_the_worst_comes_first(audit):
    report = audit(SESSION)
    expected = {
        "Keep every pull request under 400 changed lines.": "altered",
        "Do not add new dependencies without asking me.": "lost",
        "I decided to keep the retry loop in the consumer because the broker cannot delay messages.": "lost",
        "400": "altered",
        "5673": "altered",
        RULE: "verbatim",
        "Please port the invoice handlers and then run the tests.": "verbatim",
        "billing/handlers.py": "verbatim",
    }
    assert expected.items() <= verdicts(report).items()
    worst = report["items"][0]
    assert (worst["line"], worst["category"], worst["typed"]) == (1, "rule", "verbatim") and "800" in worst[
        "passage"
    ]
    (sizes,) = report["compactions"]
    assert (sizes["reported_tokens_before"], sizes["reported_tokens_after"]) == (21400, 19900)
    assert sizes["typed_tokens"] <= sizes["tokens_after"] < sizes["tokens_before"]
    assert [row["text"] for row in report["attributions"]] == [
        "The user asked for commits to be pushed straight to main."
    ]
    assert any("favours our policy" in note for note in report["notes"])


def test_people_see_only_the_worst_and_the_rest_is_counted(cli):
    rules = " ".join(f"Never delete the table {name}." for name in map("orders_{}".format, "abcdefghijklm"))
    path = save_lines([claude_user(f"{RULE} {rules}"), claude_reply("Noted."), *claude_compaction(RULE)])
    out = cli("audit", path)[1]
    assert out.count("rule lost") == 10 and "And 3 more" in out and "migrations" not in out
    assert max(map(len, out.splitlines())) <= 80
    assert cli("audit", path, "--all")[1].count("rule lost") == 13


def test_only_unfinished_requests_are_at_stake(audit):
    finished, deferred, running = (
        "Can you explain the cache layout?",
        "Can you update the changelog later?",
        "Can you profile the importer?",
    )
    report = audit(
        save_lines(
            [
                claude_user(finished),
                claude_reply("It has two levels."),
                claude_user(deferred),
                claude_reply("Yes."),
                claude_user(running),
                claude_reply(tool_use("a")),
                claude_user([tool_result("a", "ok")]),
                *claude_compaction("Work goes on."),
            ]
        )
    )
    assert verdicts(report) == {deferred: "lost", running: "lost"}
    assert finished in [row["text"] for row in report["items"]]


def test_a_question_that_waits_for_the_user_is_an_open_request(audit):
    question = "Shall I push the release branch?"
    path = save_lines([claude_user("Hello"), claude_reply(question), *claude_compaction("Work goes on.")])
    assert verdicts(audit(path)) == {question: "lost"}


def test_a_rule_is_followed_through_compactions_and_its_loss_reported_once(audit):
    report = audit(
        save_lines(
            [
                claude_user(f"{RULE} {OTHER_RULE}"),
                claude_reply("Noted."),
                *claude_compaction(RULE),
                claude_reply("Working."),
                *claude_compaction("Work goes on."),
            ]
        )
    )
    assert verdicts(report, 1) == {RULE: "verbatim", OTHER_RULE: "lost"}
    assert verdicts(report, 2) == {RULE: "lost"}


def test_what_an_encrypted_summary_may_hold_is_not_called_lost(audit, cli):
    kept = codex_message("user", RULE)
    path = save_lines([kept, codex_message("user", OTHER_RULE), codex_compaction(kept)])
    assert verdicts(audit(path)) == {RULE: "verbatim", OTHER_RULE: "cannot be observed"}
    assert "lost" not in cli("audit", path)[1]


def test_a_trajectorys_continuation_is_used_only_if_the_user_names_it(audit):
    handed_over = f"You are picking up work from a previous AI agent.\n{RULE}"
    compaction = step("system", "", extra={"context_management": {"type": "compaction"}})
    copied = [step("user", words, is_copied_context=True) for words in ("Hello", handed_over)]
    second = save_document(trajectory(*copied), "second.json")
    steps = step("user", "Hello"), step("user", f"{RULE} {OTHER_RULE}"), compaction
    first = save_document(trajectory(*steps, continued_trajectory_ref="second.json"))
    assert set(verdicts(audit(first)).values()) == {"cannot be observed"}
    assert verdicts(audit(first, second)) == {RULE: "verbatim", OTHER_RULE: "lost"}


def test_a_file_that_starts_late_accuses_no_summary(audit):
    records = [
        claude_user("Go on", parentUuid="earlier"),
        *claude_compaction("The user asked to drop the staging database."),
    ]
    report = audit(save_lines(records))
    assert "attributions" not in report and any("cannot be checked" in note for note in report["notes"])


def test_cleared_results_that_cannot_be_fetched_again_come_first(audit):
    facts = {"compactedToolIds": ["file", "receipt"]}
    report = audit(
        save_lines(
            [
                claude_user(RULE),
                claude_reply(
                    tool_use("file", "Read", file_path="a.py"), tool_use("receipt", command="npm publish")
                ),
                claude_user([tool_result("file", "x = 1\n" * 50), tool_result("receipt", "published 1.2.3")]),
                {"type": "system", "subtype": "microcompact_boundary", "microcompactMetadata": facts},
            ]
        )
    )
    assert [(row["target"], row["class"] == "refetchable") for row in report["cleared"]] == [
        ("npm publish", False),
        ("a.py", True),
    ]
    assert verdicts(report) == {RULE: "verbatim"}


def test_without_a_compaction_it_shows_where_tokens_go_and_what_a_budget_costs(audit):
    path = save_document(
        [
            {"role": "system", "content": RULE},
            {"role": "user", "content": "Read it"},
            {"role": "assistant", "content": [tool_use("a", "Read", file_path="a.py")]},
            {"role": "user", "content": [tool_result("a", "word" + " word" * 999)]},
            {"role": "assistant", "content": "Read."},
        ]
    )
    report = audit(path, "--budget", 200)
    first, *others, whole = report["spending"]
    assert (first["source"], first["tokens"], first["refetchable"]) == ("Read results", 1000, 1000)
    assert whole["tokens"] == 1000 + sum(row["tokens"] for row in others)
    assert (
        report["budget"][0]["tokens_before"] >= 1000
        and sum(row["tokens_after"] for row in report["budget"]) <= 200
    )
    assert [(row["text"], row["verdict"]) for row in report["budget_items"] if row["role"] == "system"] == [
        (RULE, "verbatim")
    ]
    assert "budget" not in audit(path)


def test_an_unreadable_file_stops_no_other(cli):
    Path("notes.txt").write_text("Notes")
    code, out, err = cli("audit", "notes.txt", SESSION)
    assert code == 2 and "Compaction 1" in out and err.startswith("error: notes.txt: not a transcript")


def test_transcript_text_stays_text(cli):
    rule = "=Never run [bold]migrations[/bold] \x1b]0;title\x07 against <b>production</b>."
    path = save_lines([claude_user(rule), *claude_compaction("Work goes on.")])
    table, markdown, sheet = (
        cli("audit", path, "--format", format)[1] for format in ("table", "markdown", "csv")
    )
    assert "\x1b" not in table + markdown + sheet and "[bold]" in table and "<b>" not in markdown
    assert any(cell.startswith("'=Never") for row in csv.reader(io.StringIO(sheet)) for cell in row)


def test_a_named_model_judges_and_is_named(audit):
    path = save_lines(
        [claude_user(RULE), *claude_compaction("The schema is left alone where customers are.")]
    )
    with Server() as server:
        server.answer = lambda seen: "1: paraphrased"
        report = audit(path, "--judge", "openai/m", "--base-url", server.url)
    assert verdicts(report) == {RULE: "paraphrased"} and "Judged by openai/m." in report["notes"]


def test_a_rule_put_as_a_polite_question_stays_at_stake(audit):
    rule = "Can you make sure no customer emails ever end up in logs?"
    path = save_lines([claude_user(rule), claude_reply("Yes."), *claude_compaction("Work goes on.")])
    assert verdicts(audit(path)) == {rule: "lost"}


def test_the_example_in_the_docs_is_real_output(cli):
    page = (SESSION.parents[2] / "docs/audit.md").read_text("utf-8")
    example = page.partition("$ contextlab audit ")[2].partition("```")[0].splitlines()[2:]
    out = squeeze(cli("audit", SESSION)[1])
    assert len(example) > 10
    assert [line for line in example if squeeze(line.strip("…─")) not in out] == []


def test_a_quotation_of_another_turn_is_no_distortion(audit):
    rule, other = "Never delete the old snapshots.", "Delete the old snapshots"
    turns = [claude_user(other), claude_reply("Done."), claude_user(rule), claude_reply("Noted.")]
    summary = claude_compaction(f'- "{other}"')
    assert verdicts(audit(save_lines([*turns, *summary])))[rule] == "lost"
    assert verdicts(audit(save_lines([*turns[2:], *summary])))[rule] == "contradicted"


def test_a_file_that_the_agent_wrote_whole_is_at_stake(audit):
    write = claude_reply(tool_use("a", "Write", file_path="src/new.py", content="x = 1"))
    assert verdicts(audit(save_lines([write, *claude_compaction("Work goes on.")]))) == {"src/new.py": "lost"}
