import json
from pathlib import Path

from contextlab import Store, count_tokens
from tests.context.conversations import agent, source_file, user, work


def saved(value):
    Path("in.json").write_text(json.dumps(value))
    return "in.json"


def test_the_view_is_printed_as_json(cli):
    code, out, err = cli("compact", saved([user("Never push to main."), *work(5)]), "--budget", 300)
    assert code == 0
    assert user("Never push to main.") in json.loads(out)
    assert f"-> {count_tokens(json.loads(out))} tokens" in err


def test_a_request_body_keeps_its_shape_and_its_system_prompt_is_counted(cli):
    system = "The shop sells tea. " * 20
    talk = [user("Hi."), agent(f"```\n{source_file(0)}\n```"), user("And?")]
    cli(
        "compact",
        saved({"model": "m", "system": system, "messages": talk}),
        "--budget",
        300,
        "--out",
        "v.json",
    )
    body = json.loads(Path("v.json").read_text())
    assert (body["model"], body["system"]) == ("m", system)
    assert count_tokens(system) + count_tokens(body["messages"]) <= 300


def test_the_ledger_points_into_the_store(cli):
    arguments = ["--budget", 200, "--ledger", "--store", "s", "--format", "json"]
    rows = json.loads(cli("compact", saved([user("Go."), *work(3)]), *arguments)[1])["ledger"]
    first = next(row for row in rows if row["role"] == "tool")
    assert (first["retention_class"], Store("s").recall(first["pointer"])) == ("refetchable", source_file(0))


def test_exhaustion_is_an_error_unless_accepted(cli):
    path = saved([user(f"Never edit vendor/lib{n}/.") for n in range(50)])
    code, out, err = cli("compact", path, "--budget", 100)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cli("compact", path, "--budget", 100, "--partial")[0] == 0


def test_the_record_is_never_overwritten(cli):
    path = saved([user("Go."), *work(3)])
    before = Path(path).read_text()
    assert cli("compact", path, "--budget", 100, "--out", path)[0] == 2
    assert Path(path).read_text() == before
