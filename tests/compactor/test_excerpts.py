import json

from contextlab import compact
from tests.context.conversations import shell, user


def cut(output, command="./run.sh", budget=250):
    return compact([user("Look."), *shell(command, output)], budget).messages[-1]["content"]


def test_a_log_keeps_failures_and_locations_through_stamps_and_colour():
    lines = [f"tests/test_error_{n}.py::test_failure_paths PASSED" for n in range(900)]
    lines[400:400] = ["\x1b[31merror[E0308]\x1b[0m: mismatched types", "  --> src/ledger.rs:41:9"]
    text = cut(
        "\ufeff"
        + "".join(f"2026-03-01T10:00:{n % 60:02}.1234567Z {line}\r\n" for n, line in enumerate(lines))
    )
    assert "\nerror[E0308]: mismatched types\n--> src/ledger.rs:41:9\n" in text


def test_one_different_failure_is_not_drowned_by_many_alike():
    lines = [f"ERROR retry {n} could not reach the cache" for n in range(500)]
    lines[200] = "ValueError: the ledger does not balance"
    assert lines[200] in cut("\n".join(lines))


def test_json_stays_json_and_keeps_the_odd_record():
    jobs = [{"id": n, "state": "stuck" if n == 311 else "ok"} for n in range(500)]
    value = json.loads(cut(json.dumps({"total": 500, "jobs": jobs})).partition("\n")[2])
    assert value["total"] == 500
    assert {"id": 311, "state": "stuck"} in value["jobs"]
    assert value["jobs"][-1] == f"… {501 - len(value['jobs'])} more"


def test_search_results_show_every_file():
    text = cut(
        "\n".join(f"src/{name}.py:{n}: use(pool)" for name in "abc" for n in range(200)), "grep -rn pool"
    )
    assert all(f"src/{name}.py:0:" in text for name in "abc")


def test_a_diff_shows_every_file_and_changes_before_context():
    hunk = "@@ -1,90 +1,90 @@\n" + " same line\n" * 90
    text = cut(
        "".join(f"--- a/{name}.py\n+++ b/{name}.py\n{hunk}-old_{name}\n+new_{name}\n" for name in "xyz")
    )
    assert all(f"+++ b/{name}.py" in text and f"-old_{name}\n+new_{name}" in text for name in "xyz")


def test_source_shrinks_to_its_outline():
    body = "".join(f"    value += step({n})\n" for n in range(80))
    text = cut("".join(f"def {name}(value):\n{body}" for name in ("load", "check", "save")), "cat app.py")
    assert text.startswith("[cut; too large to show whole, so ask for a smaller part]")
    assert all(f"def {name}(value):" in text for name in ("load", "check", "save"))


def test_a_failure_in_unknown_words_is_found_by_its_location():
    lines = [f"step {n} went through" for n in range(900)]
    lines[200] = "maps/north.toml:77 has two owners"
    assert lines[200] in cut("\n".join([*lines, "1 check failed"]), budget=100)
