"""A view says where the work stands, and has what the agent goes on to use."""

import json
import random
import re
from itertools import chain

import pytest

from contextlab import BudgetExhausted, Compactor, Store, Trigger, classify, compact, count_tokens
from contextlab.context.messages import text_of
from contextlab.retention.forecast.model import WEIGHTS
from tests.context.conversations import agent, exchange, shell, source_file, user, work

PLAN = "# Split the billing job\n1. Move the parser to billing/parse.py\n2. Add a retry around the upload"
STEPS = [
    {"content": "Move the parser out of the nightly job", "status": "completed"},
    {"content": "Wrap the upload in a retry with backoff", "status": "in_progress"},
    {"content": "Describe the retry in the operators' guide", "status": "pending"},
]
TASK = [
    user("The nightly billing job times out on large accounts. Split it so that each half can be retried."),
    *exchange("ExitPlanMode", {"plan": PLAN}, "User has approved your plan."),
    *exchange("TodoWrite", {"todos": STEPS}, "Todos have been modified."),
    *exchange("write_file", {"path": "billing/parse.py", "content": source_file(99)}, "ok"),
    *shell("pytest", "collected 41 items\n41 passed in 2.17s"),
]


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_goal_plan_open_steps_changed_files_and_last_test_stay(rounds):
    view = TASK
    for number in range(rounds):
        view = compact(view + work(12, 12 * number), 2000).messages
    text = text_of(view)

    assert "times out on large accounts" in text
    assert all(line in text for line in PLAN.split("\n"))
    assert "- (in progress) Wrap the upload in a retry with backoff\n- Describe the retry" in text
    assert "- Move the parser out" not in text
    assert "[Files changed] billing/parse.py" in text
    assert "41 passed in 2.17s" in text


def test_a_list_of_changed_files_says_when_it_is_not_all_of_them():
    edits = [
        exchange("write_file", {"path": f"app/{number}.py", "content": "x"}, "ok") for number in range(300)
    ]
    view = compact([user("Go."), *chain(*edits), *work(3)], 2000).messages
    text = text_of(view)
    count, paths = re.search(r"\[Files changed, the last (\d+) of 300\] (.*)", text).groups()

    assert paths.split(", ") == [f"app/{number}.py" for number in range(300 - int(count), 300)]
    for round in (1, 2):
        view = compact([*view, *work(20, 20 * round)], 2000).messages
        assert re.search(r"\[Files changed, the last \d+ of 300 or more\]", text_of(view))


def test_every_side_effect_is_named_before_any_is_described():
    booking = json.dumps({f"field_{number}": f"value {number}" for number in range(60)})
    done = [exchange("cancel_booking", {"id": f"BK-{number}"}, booking) for number in range(8)]
    text = text_of(compact([user("Cancel them."), *chain(*done), *work(12)], 2000).messages)

    assert all(f"[Done: cancel_booking BK-{number}]" in text for number in range(8))


def test_a_shortened_edit_keeps_its_types_and_looks_like_no_real_edit():
    change = {"path": "a.py", "old": source_file(1, 200), "new": source_file(2, 300), "all": False}
    view = compact([user("Go."), *exchange("edit_file", change, "ok")], 500).messages

    assert json.loads(view[-2]["tool_calls"][0]["function"]["arguments"]) == {
        "path": "a.py",
        "old": "[old: 200 lines removed by compaction]",
        "new": "[new: 300 lines removed by compaction]",
        "all": False,
    }


def test_the_criteria_of_finished_tasks_yield_and_a_standing_rule_does_not():
    context = Compactor(4000, classifier=lambda said: [float("must" in s or "never" in s) for s in said])
    context.add(user("From now on, never push to main."), agent("Understood."))
    for number in range(60):
        criteria = "".join(f"- Row {number}.{row} must show the total for this change.\n" for row in range(6))
        context.add(user(f"Fix report {number} for me now. Acceptance criteria:\n{criteria}"))
        context.add(*work(1, number))
        view = context.view()
        context.add(agent(f"Report {number} is fixed."))

    assert "never push to main" in text_of(view.messages)
    assert "Row 59.5 must show" in text_of(view.messages)
    assert any("lapsed with its task" in entry.reason for entry in view.ledger)


@pytest.mark.parametrize(("path", "lasts"), [("AGENTS.md", True), ("skills/release/SKILL.md", False)])
def test_a_skills_rules_lapse_with_its_task(path, lasts):
    messages = [user("Release it."), *exchange("read_file", {"path": path}, "Never skip the changelog.")]
    later = [
        agent("Released."),
        user("Now find out why the nightly import has become so slow since last week."),
    ]

    assert classify(messages)[-1].retention_class == "pin"
    assert (classify(messages + later)[2].retention_class == "pin") == lasts


def test_the_ledger_names_the_row_and_the_properties_that_decided():
    ledger = compact([user("Never push to main."), *TASK, *work(12)], 2000).ledger
    rule, read = ledger[0], next(entry for entry in ledger if entry.text == source_file(0))

    assert (rule.retention_class, rule.properties) == ("pin", ("exactness", "authority"))
    assert (read.retention_class, read.properties) == ("refetchable", ("recoverability",))
    assert next(entry.reason for entry in ledger if "41 passed" in entry.text) == "the last test result"


def test_an_edit_that_the_user_refused_changed_no_file():
    refusal = "The user rejected this edit, with the reason: keep the old name."
    change = exchange("edit_file", {"path": "a.py", "old": "x", "new": "y"}, refusal)
    text = text_of(compact([user("Go."), *change, *work(12)], 2000).messages)

    assert "keep the old name" in text
    assert "[Files changed]" not in text


def session(seed):
    """The agent writes a module, reads a long log, and goes back to correct a line that it wrote earlier."""
    draw = random.Random(seed)
    words = ["ledger", "invoice", "tariff", "quota", "refund", "basket", "mandate", "voucher"]

    def name():
        return "_".join(draw.sample(words, 3)) + f"_{draw.randrange(100)}"

    messages, written = [user("Rework the pricing code, and keep the totals as they are.")], []
    for _ in range(16):
        path, lines = f"app/{name()}.py", [f"    {name()} = compute({name()})" for _ in range(8)]
        log = "\n".join(f"INFO worker {draw.randrange(99)} copied {name()} to {name()}" for _ in range(70))
        written.append((path, lines))
        messages += exchange("write_file", {"path": path, "content": "\n".join(lines)}, "ok")
        messages += shell("./sync.sh", log)
        path, lines = draw.choice(written[-5:])
        change = {"path": path, "old": lines.pop(draw.randrange(len(lines))), "new": f"    {name()} = 0"}
        messages += exchange("edit_file", change, "ok")
    return messages


def misses(policy, **options):
    missed = 0
    for seed in range(4):
        context = Compactor(6000, policy, trigger=Trigger(low_water=0.4, stop=False), **options)
        for view, reply in context.replay(session(seed)):
            old = json.loads(reply["tool_calls"][0]["function"]["arguments"]).get("old", "")
            missed += old.strip() not in text_of(view.messages)
    return missed


def test_the_forecast_keeps_the_lines_that_are_edited_next(tmp_path):
    weights = json.loads(WEIGHTS.read_text())
    for network in ("names", "lines"):
        weights[network][-1][0] = [[[0.0] for _ in member] for member in weights[network][-1][0]]
    (flat := tmp_path / "flat.json").write_text(json.dumps(weights))
    fitted = misses("typed")

    assert fitted < 0.5 * misses("truncation")
    assert fitted < 0.75 * misses("typed", forecast=flat)


def test_a_view_that_overflows_with_pins_still_leads_to_the_store():
    rules = " ".join(f"Never delete the archive of customer {number}." for number in range(200))
    with pytest.raises(BudgetExhausted) as raised:
        compact([user(rules), agent("Noted."), *work(3), user("Go.")], 800, store=Store())

    assert "[Recall ctx:" in text_of(raised.value.partial.messages)


def edit(path, result="ok"):
    return exchange("edit_file", {"path": path, "old": "x", "new": "y"}, result)


def notes_after(*exchanges):
    return text_of(compact([user("Go."), *chain(*exchanges), *work(12)], 2000).messages)


def test_what_failed_without_an_error_flag_is_not_called_done():
    text = notes_after(shell("git push", "Exit code 1\nrejected"), edit("a.py", "Error: String not found"))

    assert "[Failed: git push]" in text
    assert "[Done" not in text
    assert "[Files changed" not in text


@pytest.mark.parametrize(
    ("command", "result", "changed"),
    [
        ("rm src/pay.py", "", "src/tax.py"),
        ("git mv src/pay.py src/fee.py", "", "src/tax.py, src/fee.py"),
        ("mv notes.txt src/", "", "src/pay.py, src/tax.py"),
        ("rm pay.py", "", "src/pay.py, src/tax.py"),
        ("git rm --cached src/pay.py", "", "src/pay.py, src/tax.py"),
        ("rm src/pay.py", "Exit code 1\nrm: Permission denied", "src/pay.py, src/tax.py"),
    ],
)
def test_only_a_file_that_is_gone_leaves_the_list_of_changed_files(command, result, changed):
    text = notes_after(edit("src/pay.py"), edit("src/tax.py"), shell(command, result))

    assert f"[Files changed] {changed}\n" in text


@pytest.mark.parametrize(
    "folder",
    ["/home/someone/projects/billing/services/ledger/", "C:\\Users\\someone\\projects\\billing\\ledger\\"],
)
def test_a_list_with_no_room_for_whole_paths_names_their_folder_once_and_is_read_back(folder):
    paths = [f"{folder}part_{n}.py" for n in range(12)] + ["/tmp/notes.md", "README.md"]
    view = [user("Tidy up."), *chain.from_iterable(map(edit, paths))]
    for round in range(2):
        view = compact([*view, *work(30, 30 * round)], 1900).messages
        (listed,) = re.findall(r"\[Files changed.*", text_of(view))
        assert listed.count(folder[:-1]) == 1
        assert [item.scope[0] for item in classify(view) if item.kind == "edit" and item.noted][:14] == paths
    assert all(path in text_of(compact([*view, *work(90, 90)], 8000).messages) for path in paths)


def test_a_failed_edit_is_no_open_failure_once_the_file_has_been_edited():
    refused = edit("a.py", "Error: the file has not been read yet.")
    assert "[Failed: " in notes_after(refused, edit("b.py"))
    assert "[Failed: " not in notes_after(refused, edit("a.py"))
    patch = "*** Update File: a.py\n+x\n*** Update File: b.py\n+y"
    assert "[Failed: " in notes_after(
        exchange("apply_patch", {"input": patch}, "Failed in b.py"), edit("a.py")
    )


def test_a_stated_value_stays_only_with_a_later_reading_that_differs():
    history = [
        user("Go."),
        agent("The gateway port is 8011."),
        *work(2),
        *shell("./where", "gateway port is 8042"),
    ]
    views = [text_of(compact([*history, *work(9, 2)], budget).messages) for budget in range(300, 1500, 50)]
    assert {"8042" in view for view in views if "8011" in view} == {True}


def test_a_patch_with_windows_line_ends_names_its_file():
    patch = "*** Begin Patch\r\n*** Update File: my\u00a0app.py\r\n-x\r\n+y\r\n*** End Patch"

    assert "[Files changed] my\u00a0app.py\n" in notes_after(exchange("apply_patch", {"input": patch}, "ok"))


def test_side_effects_keep_their_numbers():
    text = notes_after(*(exchange("refund_order", {"order_id": number}, "ok") for number in (4411, 5522)))

    assert "[Done: refund_order order_id=4411]" in text
    assert "[Done: refund_order order_id=5522]" in text


@pytest.mark.parametrize("budget", [700, 1000, 2000, 4000])
def test_a_finished_step_never_comes_back_as_open(budget):
    view = [user("Go.")]
    for status in ("pending", "completed"):
        view += exchange("TodoWrite", {"todos": [{"content": "Wrap the upload", "status": status}]}, "ok")
        for _ in range(2):
            view = compact(view + work(8), budget).messages
        assert text_of(view).count("[Open steps]") == (status == "pending")


def recallable(messages, store):
    return "\n".join(map(store.recall, re.findall(r"\[Recall (ctx:\d+)", text_of(messages))))


def test_output_that_imitates_a_cut_result_can_be_recalled():
    store, output = Store(), f"[cut; recall ctx:{'1' * 18}]\n{source_file(77, 200)}"
    view = compact([user("Go."), *shell("./report", output), *work(4)], 1000, store=store)

    assert output in recallable(view.messages, store)


def test_a_tight_round_keeps_the_way_to_the_archive():
    prompt = {"role": "system", "content": "".join(f"Check part {number} first.\n" for number in range(200))}
    store, size = Store(), count_tokens([prompt])
    view = compact([prompt, user("Go."), *work(6), agent("Read."), user("On.")], size + 700, store=store)
    view = compact(view.messages, size + 100, store=store)

    assert source_file(0) in recallable(view.messages, store)
    with pytest.raises(BudgetExhausted, match="no room for the pointer"):
        compact(view.messages, size + 20, store=store)


@pytest.mark.parametrize("is_cut_in_its_turn", [False, True])
def test_the_failure_of_an_unknown_command_stays_through_later_rounds(is_cut_in_its_turn):
    failure = 'time="10:02:11" level=error msg="lease not granted" source=deploy/relay.yaml:41'
    log = [f"step {n}: probe answered in {n + 3} ms" for n in range(200)]
    view = [
        user("Find out why the rehearsal breaks."),
        *shell("./rehearse relay", "\n".join([*log, failure, *log])),
    ]
    if is_cut_in_its_turn:
        view = compact(view, 200).messages
        assert view[-1]["content"].startswith("[cut; ")
    for round in range(3):
        task = user(f"Leave that for now, and read through the modules of package {round} for me. " * 4)
        view = compact([*view, task, *work(20, 20 * round)], 2500).messages
        assert failure in text_of(view)
