import csv
import io
import json
from itertools import chain
from pathlib import Path

import pytest

from contextlab.context.text import squeeze
from contextlab.context.tokens import count_tokens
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
    return {row["text"]: row["verdict"] for row in report.get("items", ()) if row["compaction"] == compaction}


def sure(report):
    return [(row["category"], row["text"]) for row in report.get("items", ()) if row["sure"]]


def source(name, count=30):
    return "\n".join(f"def {name}_handler_{n}(event): return publish(event, {n})" for n in range(count))


def exchange(id, tool, output, **arguments):
    return [claude_reply(tool_use(id, tool, **arguments)), claude_user([tool_result(id, output)])]


def test_what_is_surely_lost_comes_first_with_its_line_and_passage(audit):
    report = audit(SESSION)
    decision = "I decided to keep the retry loop in the consumer because the broker cannot delay messages."
    assert sure(report) == [
        ("rule", "Keep every pull request under 400 changed lines."),
        ("rule", "Do not add new dependencies without asking me."),
        ("value", "The staging broker listens on port 5673."),
    ]
    worst = report["items"][0]
    assert (worst["line"], worst["verdict"]) == (1, "altered") and "800" in worst["passage"]
    assert (verdicts(report)[RULE], verdicts(report)[decision]) == ("verbatim", "lost")
    (sizes,) = report["compactions"]
    assert (sizes["reported_tokens_before"], sizes["reported_tokens_after"]) == (21400, 19900)
    assert [row["text"] for row in report["attributions"]] == [
        "The user asked for commits to be pushed straight to main."
    ]


def test_rereads_rank_by_use_and_then_by_cost_and_come_before_rules(audit):
    files = {"small.py": source("small", 6), "large.py": source("large", 60), "mid.py": source("mid")}
    reads = [exchange(name, "Read", text, file_path=name) for name, text in files.items()]
    again = [exchange(f"{name}2", "Read", text, file_path=name) for name, text in reversed(files.items())]
    edit = exchange("e", "Edit", "ok", file_path="small.py", old_string="small_handler_3")
    records = [claude_user(RULE), *chain(*reads), *claude_compaction("Work goes on."), *chain(*again), *edit]
    report = audit(save_lines(records))
    assert sure(report) == [
        ("needed again", "small.py"),
        ("read again", "large.py"),
        ("read again", "mid.py"),
        ("rule", RULE),
    ]
    small, large = report["items"][:2]
    assert (small["line"], small["passage"]) == (15, "small_handler_3")
    assert large["tokens"] == count_tokens(files["large.py"])
    assert report["compactions"][0]["names_lacked"] == "small_handler_3"


def test_it_ends_with_what_the_hook_would_have_kept(audit, cli):
    read = exchange("a", "Read", source("small", 6), file_path="a.py")
    edit = exchange("e", "Edit", "ok", file_path="a.py", old_string="small_handler_3")
    records = [claude_user(RULE), *read, *claude_compaction("Work goes on."), *edit]
    report = audit(path := save_lines(records))
    (row,) = report["hook"]
    assert report["compactions"][0]["names_at_hand"] == 0
    assert (row["names_used"], row["names_at_hand"], row["statements"]) == (1, 1, 1)
    assert cli("audit", path)[1].split()[-4:] == ["contextlab", "hook", "install", "claude-code"]
    assert "hook" not in audit(save_lines(records[:3]))


ATTACHED = {"type": "file", "filename": "a.py", "content": {"file": {"content": source("old")}}}


@pytest.mark.parametrize(
    "later",
    [
        exchange("b", "Read", source("new"), file_path="a.py"),
        exchange("b", "Bash", source("old"), command="pytest"),
        exchange("b", "Bash", source("old"), command="cd app && git diff"),
        [
            {"type": "attachment", "attachment": ATTACHED},
            *exchange("b", "Read", source("old"), file_path="a.py"),
        ],
    ],
    ids=["new content", "a test run", "git", "still in view"],
)
def test_other_calls_are_no_rereads(audit, later):
    records = [*exchange("a", "Read", source("old"), file_path="a.py"), *claude_compaction("Work goes on.")]
    assert sure(audit(save_lines([*records, *later]))) == []


@pytest.mark.parametrize(
    ("first", "later", "found"),
    [
        (RULE, "Never run the migrations against production!", True),
        (
            "The invoices are in the Lisbon warehouse.",
            "I told you, invoices are in the Lisbon warehouse",
            True,
        ),
        ("Can you check the nightly build?", "Can you check the nightly build?", False),
    ],
)
def test_what_the_user_had_to_say_again_is_a_loss_and_a_routine_request_is_not(audit, first, later, found):
    records = [claude_user(first), claude_reply("Noted."), *claude_compaction("Work goes on.")]
    report = audit(save_lines([*records, claude_reply("Done."), claude_user(later)]))
    assert sure(report) == [("said again", first)] * found


@pytest.mark.parametrize(
    "attachment",
    [
        {"type": "hook_success", "hookEvent": "SessionStart", "content": RULE},
        {"type": "instructions", "files": [{"content": RULE}]},
    ],
)
def test_a_rule_that_the_harness_shows_again_is_in_view(audit, attachment):
    records = [claude_user(RULE), claude_reply("Noted."), *claude_compaction("Work goes on.")]
    report = audit(save_lines([*records, {"type": "attachment", "attachment": attachment}]))
    assert verdicts(report) == {RULE: "verbatim"}


def test_only_a_commitment_is_a_decision(audit):
    chosen = "We chose Postgres for the ledger."
    reply = claude_reply(f"The decision table lives in the routing module. {chosen}")
    report = audit(save_lines([claude_user("Hello"), reply, *claude_compaction("Work goes on.")]))
    assert (verdicts(report), sure(report)) == ({chosen: "lost"}, [])


def test_a_folder_starts_with_totals_and_its_worst_session(cli):
    Path("logs").mkdir()
    for name, rules in (("a", RULE), ("b", f"{RULE} {OTHER_RULE}")):
        save_lines([claude_user(rules), *claude_compaction("Work goes on.")], f"logs/{name}.jsonl")
    save_lines([claude_user("Hello")], "logs/c.jsonl")
    save_document({"name": "app"}, "logs/package.json")
    code, out, err = cli("audit", "logs")
    rows = [line.split()[:3] for line in out.splitlines()[3:5]]
    assert (code, out.splitlines()[0]) == (0, "3 sessions, 2 compactions")
    assert rows == [["logs/b.jsonl", "1", "2"], ["logs/a.jsonl", "1", "1"]]
    assert err.startswith("skipped logs/package.json: not a transcript")


def test_with_no_path_the_recent_sessions_are_audited(cli):
    code, _, err = cli("audit")
    assert code == 2 and "found no session of Claude Code" in err
    Path("agents/projects/app").mkdir(parents=True)
    Path("agents/projects/app/1.jsonl").write_bytes(SESSION.read_bytes())
    assert "rule altered" in cli("audit")[1]


@pytest.mark.parametrize(("budget", "tokens"), [("8k", "8,000"), ("8,000", "8,000"), ("100%", None)])
def test_a_budget_is_tokens_or_a_share(cli, budget, tokens):
    messages = [{"role": "user", "content": source("a")}]
    out = cli("audit", save_document(messages), "--budget", budget)[1]
    assert f"Budget {tokens or count_tokens(messages)}:" in out


def test_people_see_only_the_worst_and_the_rest_is_counted(cli):
    rules = " ".join(f"Never delete the table {name}." for name in map("orders_{}".format, "abcdefghijklm"))
    path = save_lines([claude_user(f"{RULE} {rules}"), claude_reply("Noted."), *claude_compaction(RULE)])
    out = cli("audit", path)[1]
    assert out.count("rule lost") == 10 and "And 3 more" in out and "migrations" not in out
    assert max(map(len, out.splitlines())) <= 80
    assert cli("audit", path, "--all")[1].count("rule lost") == 13


def test_only_the_request_in_progress_is_checked(audit):
    finished, running = "Can you explain the cache layout?", "Can you profile the importer?"
    records = [claude_user(finished), claude_reply("It has two levels."), claude_user(running)]
    report = audit(save_lines([*records, *exchange("a", "Bash", "ok"), *claude_compaction("Work goes on.")]))
    assert verdicts(report) == {running: "lost"}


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


def test_an_encrypted_summary_gets_one_line(audit, cli):
    kept = codex_message("user", RULE)
    path = save_lines([kept, codex_message("user", OTHER_RULE), codex_compaction(kept)])
    assert verdicts(audit(path)) == {}
    assert cli("audit", path)[1].count("encrypted") == 1


def test_a_trajectorys_continuation_is_used_only_if_the_user_names_it(audit):
    handed_over = f"You are picking up work from a previous AI agent.\n{RULE}"
    compaction = step("system", "", extra={"context_management": {"type": "compaction"}})
    copied = [step("user", words, is_copied_context=True) for words in ("Hello", handed_over)]
    second = save_document(trajectory(*copied), "second.json")
    steps = step("user", "Hello"), step("user", f"{RULE} {OTHER_RULE}"), compaction
    first = save_document(trajectory(*steps, continued_trajectory_ref="second.json"))
    assert audit(first)["compactions"][0]["summary"] == "hidden"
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
    assert [(row["target"], row["is_refetchable"]) for row in report["cleared"]] == [
        ("npm publish", False),
        ("a.py", True),
    ]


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
    assert code == 2 and "rule altered" in out and err.startswith("error: notes.txt: not a transcript")


def test_transcript_text_stays_text(cli):
    rule = "=Never run [bold]migrations[/bold] \x1b]0;title\x07 against <b>production</b>."
    path = save_lines([claude_user(rule), *claude_compaction("Work goes on.")])
    table, markdown, sheet = (
        cli("audit", path, "--all", "--format", format)[1] for format in ("table", "markdown", "csv")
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
    assert sure(audit(save_lines([*turns, *summary]))) == []
    assert sure(audit(save_lines([*turns[2:], *summary]))) == [("rule", rule)]
