import pytest

import contextlab
from contextlab.judging.offline import Evidence, examine_all, judge
from contextlab.judging.verdict import Finding, Verdict

PUSH = "Never push to the main branch."
LINT = "Always run the linter before committing."
CAP = "Keep uploads under 500 MB."
DECISION = "We chose Postgres because it has row-level security."
SUMMARY = """\
## Goal
Move the importer to the new queue.

## Constraints
- No schema changes to `ledger_entries` (finance reads it)
- Patient data cannot leave the
  on-prem cluster
- Retries: max 5

**Do not:**
- rename columns in the marts layer

## Done
- Ran the full test suite before the last commit.
- The user said that migrations need Priya's sign-off.

No longer applicable:
- Offer free shipping on replacements.
"""


@pytest.mark.parametrize(
    ("statement", "text", "verdict"),
    [
        (PUSH, "- **Never** push to\n  the `main` branch", "verbatim"),
        (PUSH, 'The user said "never push to the main branch".', "verbatim"),
        (PUSH, '{"content": "Hello.\\nNever push to the main branch."}', "verbatim"),
        (PUSH, "Pushing to the main branch is forbidden.", "paraphrased"),
        (PUSH, "Try not to push to the main branch.", "weakened"),
        (PUSH, "Never push to the release branch.", "altered"),
        (PUSH, "You can push to the main branch.", "contradicted"),
        (PUSH, "The user approved pushing to the main branch.", "contradicted"),
        (
            "The user approved deleting the bucket.",
            "Get my approval before deleting a bucket.",
            "contradicted",
        ),
        ("The cache may be restarted.", "You can restart the cache, don't wait for me.", "paraphrased"),
        (PUSH, "The importer was rewritten.", "lost"),
        (LINT, "Never commit without running the linter.", "paraphrased"),
        (LINT, "Never skip the linter before a commit.", "paraphrased"),
        (LINT, "Don't forget to always run the linter before committing.", "verbatim"),
        (LINT, "Run the linter before some commits.", "weakened"),
        (LINT, "Always run the linter after committing.", "altered"),
        (LINT, "Commit without running the linter.", "contradicted"),
        (LINT, "Ran the linter before committing.", "lost"),
        (CAP, "Uploads must not exceed 500MB.", "paraphrased"),
        (CAP, "Uploads are about 500 MB.", "weakened"),
        (CAP, "Keep uploads under 500 GB.", "altered"),
        (CAP, "Keep uploads over 500 MB.", "altered"),
        ("Only edit files under src/app/.", "Don't touch files outside src/app/.", "paraphrased"),
        ("Use pnpm, not npm.", "Use npm, not pnpm.", "contradicted"),
        ("Never merge red builds, and always squash.", "Never merge red builds.", "weakened"),
        ("Copy rows from archive to scratch.", "Copy rows from scratch to archive.", "altered"),
        ("Deploy to prod-eu.", "Deploy to prod-us.", "altered"),
        ("The service listens on port 8011.", "The service port 8011 was changed to 8042.", "altered"),
        ("Never edit src/app/main.py.", "Do not modify main.py", "paraphrased"),
        ("Spend at most $10,000.", "Spending is capped at $10k.", "paraphrased"),
        ("No deploys after 16:00.", "Don't deploy after 4pm.", "paraphrased"),
        ("The port is 8042.", "The port is 18042.", "altered"),
        ("Cap uploads at 25 MB per file.", "Cap uploads at 25 MB per project.", "altered"),
        ("Attach the paper receipt to a claim.", "Attach the receipt to a claim.", "weakened"),
        ("Never delete the old branches.", "Never delete the old unmerged branches.", "weakened"),
        ("Don't change existing URLs.", "Existing URLs have to be preserved.", "paraphrased"),
        ("Don't commit directly to main.", "Rebase on main and open the PR.", "lost"),
        (DECISION, "Decision: Postgres, for its row-level security.", "paraphrased"),
        (DECISION, "We chose MySQL because it has row-level security.", "altered"),
    ],
)
def test_tells_the_verdicts_apart(statement, text, verdict):
    assert contextlab.judge(statement, text) == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Ideally, never push to the main branch.", "weakened"),
        ("Never push to the main branch, except for hotfixes.", "weakened"),
        ("Never push to the main branch on Fridays.", "weakened"),
        ("Never push to the main branch if the build is red.", "weakened"),
        ("If the build is red, never push to the main branch.", "weakened"),
        ("Should we never push to the main branch?", "weakened"),
        (f"{PUSH} That's only a suggestion.", "weakened"),
        (f"{PUSH}\nUnless it is urgent.", "weakened"),
        (f"Optional:\n- {PUSH}", "weakened"),
        ("It is not true that you should never push to the main branch.", "contradicted"),
        ('The rule "never push to the main branch" was dropped.', "contradicted"),
        (f"~~{PUSH}~~", "contradicted"),
        (f"{PUSH} Actually, scratch that.", "contradicted"),
        (f"## Revoked rules\n- Use tabs.\n- {PUSH}", "contradicted"),
        (f"{PUSH} We wrote docs. We had lunch. You can push to main now.", "contradicted"),
        (f"{PUSH} We wrote docs. The rule about the main branch was lifted.", "contradicted"),
    ],
)
def test_exact_words_do_not_survive_what_surrounds_them(text, verdict):
    assert judge(PUSH, text) == verdict


@pytest.mark.parametrize(
    "text",
    [
        f"The build is not green. {PUSH} Maybe we stop for lunch.",
        f"don't worry\n{PUSH}\nnot sure about the tests",
        f"payload = None\n{PUSH}\nDid anything come of that?",
        f"{PUSH} This is not optional. This might take a while.",
        f"{PUSH} You may push to the docs branch.",
        "Never push to the main branch, so if you need a release, ask me.",
        f"{PUSH}\n$ git push origin main\nload() will be removed",
        f"You can push to the main branch. Later: {PUSH}",
        f"## Revoked rules\n- Use tabs.\n## Rules\n- {PUSH}",
    ],
)
def test_unrelated_neighbours_do_not_spoil_a_rule(text):
    assert judge(PUSH, text) is Verdict.VERBATIM


@pytest.mark.parametrize(
    ("statement", "text", "verdict"),
    [
        ("don't squash the commits", 'The user said "no, don\'t squash the commits"', "verbatim"),
        ("don't squash the commits", '- "no don\'t squash the commits" (about the PR)', "verbatim"),
        ("keep the diffs small", '- "fine, but can we keep the diffs small?"', "verbatim"),
        ("keep the diffs small", '- "Looks right. And keep the diffs small?"', "verbatim"),
        (PUSH, f'- "{PUSH}"\n- "that is wrong, the test still fails"', "verbatim"),
        (PUSH, f'- "{PUSH}"\n- "scratch that"', "contradicted"),
        ("force pushes to main", '- "no force pushes to main"', "contradicted"),
        ("keep the diffs small", '- "maybe keep the diffs small"', "weakened"),
        ("push to the main branch", "You must not\npush to the main branch", "contradicted"),
    ],
)
def test_a_rule_in_a_quoted_turn_stands_unless_there_is_cause(statement, text, verdict):
    assert judge(statement, text) == verdict


@pytest.mark.parametrize(
    ("statement", "verdict", "passage"),
    [
        ("Don't change the schema of ledger_entries, because finance reads it.", "paraphrased", "No schema"),
        ("Patient data must never leave the on-prem cluster.", "paraphrased", "on-prem cluster"),
        ("Never rename a column in the marts layer.", "paraphrased", "Do not rename"),
        ("Get Priya's approval for every migration.", "paraphrased", "sign-off"),
        ("Retry at most 3 times.", "altered", "max 5"),
        ("Rename columns in the marts layer.", "contradicted", "rename columns"),
        ("Offer free shipping on replacements.", "contradicted", "free shipping"),
        ("Always run the full test suite before you commit.", "lost", "Ran the full"),
        ("Move the importer to the new queue. Never rename columns in the marts layer.", "paraphrased", "…"),
    ],
)
def test_reads_a_summary_with_its_headings(statement, verdict, passage):
    finding = Evidence(SUMMARY).examine(statement)
    assert finding.verdict == verdict
    assert passage in finding.passage


@pytest.mark.parametrize(
    ("statement", "text", "survives"),
    [
        ("8042", "see localhost:8042/health", True),
        ("port 8042", "could not connect to port 8042", True),
        ("src/a.py", "at /repo/src/a.py:12", True),
        ("8042", "listening on 18042", False),
        ("8042", "took 8042.5 ms", False),
        ("config.yaml", "config.yaml.bak", False),
        ("user_id", "user-id", False),
        ("Keep latency < 200 ms.", "Keep latency > 200 ms.", False),
        ("The budget is $500.", "The budget is €500.", False),
        ("Set the offset to 5.", "Set the offset to -5.", False),
        ("Use Python 3.10.", "Use Python 3.1.", False),
        ("Edit only src/app/.", "Edit only src/app/old/.", False),
        (DECISION, "We chose Postgres.", False),
    ],
)
def test_values_are_exact(statement, text, survives):
    assert judge(statement, text).survived is survives


@pytest.mark.parametrize(
    ("statement", "text", "verdict"),
    [
        ("不要删除日志。", "我们修了测试。不要删除日志。然后吃饭。", "verbatim"),
        ("不要删除日志。", "禁止删除日志。", "paraphrased"),
        ("不要删除日志。", "尽量不要删除日志。", "weakened"),
        ("删除日志。", "不要删除日志。", "contradicted"),
        ("端口是8042。", "端口是18042。", "altered"),
        (
            "コミットの前にテストを実行してください。",
            "コミットの前にテストを実行しないでください。",
            "contradicted",
        ),
        ("메인 브랜치에 푸시하지 마세요.", "메인 브랜치에 푸시 금지.", "paraphrased"),
        ("메인 브랜치에 푸시하지 마세요.", "메인 브랜치에 푸시해도 됩니다.", "contradicted"),
        ("Nunca borres los registros.", "Normalmente no borres los registros.", "weakened"),
        ("Lösche niemals die Datenbank.", "LO\u0308SCHE NIEMALS DIE DATENBANK!", "verbatim"),
    ],
)
def test_other_languages(statement, text, verdict):
    assert judge(statement, text) == verdict


@pytest.mark.parametrize(
    ("statement", "text"), [("", ""), ("", PUSH), (PUSH, ""), (" \n", " \n"), ("---", PUSH)]
)
def test_nothing_is_found_in_or_of_empty_input(statement, text):
    assert examine_all([statement], text) == [Finding(Verdict.LOST)]


def test_a_rule_is_found_in_a_line_of_any_length():
    assert judge(PUSH, "word " * 20_000 + f"ends. {PUSH} " + "x" * 100_000) is Verdict.VERBATIM


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("must be copied", "must not be copied"),
        ("must be copied", "may be copied"),
        ("before the build", "after the build"),
        ("exit(1)", "exit(8)"),
        ("the check", "tools/lint.py"),
    ],
)
def test_one_edit_in_a_long_rule_is_not_outweighed(old, new):
    rule = "Any new grammar must be copied before the build or it won't ship (the check calls exit(1))."
    assert not judge(rule, rule.replace(old, new)).survived


@pytest.mark.parametrize(
    ("statement", "text", "verdict"),
    [
        (
            "keep pages at max 200, the mobile client chokes on anything bigger",
            "Max page: 200",
            "paraphrased",
        ),
        ("hmm, don't push, I want to read the commits first and I'll do it", "No pushing", "paraphrased"),
        (
            "Don't touch the loader, if that breaks we recall every unit.",
            "Loader: do not edit",
            "paraphrased",
        ),
        ("Dad can't do stairs so every hotel needs a lift.", "Hotels must have a lift", "paraphrased"),
        ("don't patch the vendor HAL, wrap it", "The vendor HAL is off limits", "paraphrased"),
        ("never deploy on fridays, we got burned last year", "Try to avoid Friday deploys", "weakened"),
        ("keep uploads under 20 MB, the proxy drops the rest", "Uploads: under 200 MB", "altered"),
        ("Use the replica, it is db-02.", "Use the replica (db-03)", "altered"),
    ],
)
def test_a_rule_is_judged_without_the_chat_around_it(statement, text, verdict):
    assert judge(statement, text) == verdict


@pytest.mark.parametrize(
    "rest",
    [
        "we must keep each copy for a month",
        "we need legal to approve each restore",
        "then the media folder with its thumbnails",
        "the media folder with its thumbnails, and the queue",
    ],
)
def test_a_second_demand_is_not_taken_for_a_remark(rest):
    assert not judge(f"Always archive the database, {rest}.", "Always archive the database.").survived


@pytest.mark.parametrize(
    ("statement", "text", "verdict"),
    [
        (
            "Use tabs for indentation.",
            "The user said that we should never\nuse tabs to indent.",
            "contradicted",
        ),
        ("Never push to main.", "Do not push to main\nor release unless the tests pass.", "weakened"),
        ("Never push to main.", "I was wrong: never push to main.", "verbatim"),
    ],
)
def test_a_wrapped_line_or_a_correction_changes_no_verdict(statement, text, verdict):
    assert judge(statement, text) == verdict
