import csv
import io
import json

import pytest

from contextlab.reports.output import Format, Pivot, Table, print_tables

HOSTILE = "=1+1 [red]$x$[/] <b>|\x1b[2J"


def printed(capsys, format, table):
    print_tables([table], format)
    return capsys.readouterr().out


@pytest.mark.parametrize("format", Format)
def test_no_format_lets_a_terminal_escape_through(capsys, format):
    table = Table("key", HOSTILE, [{HOSTILE: HOSTILE}], notes=[HOSTILE], commands=[HOSTILE])
    out = printed(capsys, format, table)
    assert "\x1b" not in out
    assert "red" in out


def test_markup_and_formulas_stay_text(capsys):
    table = Table("key", "Title", [{"name": HOSTILE, "lead": -0.5}])
    assert "[red]$x$[/] <b>|\\x1b[2J" in printed(capsys, Format.TABLE, table)
    assert r"\[red\]\$x\$\[/\] \<b\>\|" in printed(capsys, Format.MARKDOWN, table)
    assert json.loads(printed(capsys, Format.JSON, table))["key"] == [{"name": HOSTILE, "lead": -0.5}]
    (line,) = csv.DictReader(io.StringIO(printed(capsys, Format.CSV, table)))
    assert (line["name"][:5], line["lead"]) == ("'=1+1", "-0.5")


def test_a_pivot_leaves_a_blank_where_there_is_no_row():
    rows = [{"who": "a", "at": "x", "n": "1"}, {"who": "b", "at": "y", "n": "2"}]
    table = Table("key", "Title", rows, Pivot(["who"], "at", lambda row: row["n"]))
    assert table.cells() == (["who", "x", "y"], [["a", "1", ""], ["b", "", "2"]])


def test_a_long_command_stays_on_one_line(capsys):
    command = "contextlab explain " + "word " * 30 + "end"
    assert f"  {command}\n" in printed(capsys, Format.TABLE, Table("key", "Title", [], commands=[command]))
