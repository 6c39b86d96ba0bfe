"""`explain` for a backtest: this call needed this line, which left the view at this compaction."""

from textwrap import shorten
from typing import Any, cast

from contextlab.context.errors import ContextLabError
from contextlab.context.messages import text_of
from contextlab.context.text import squeeze
from contextlab.experiment.backtest import open_session
from contextlab.experiment.folder import RunFolder
from contextlab.experiment.manifest import BacktestManifest
from contextlab.experiment.records import Trial
from contextlab.experiment.replay import Miss, Session
from contextlab.experiment.results import BacktestResults, as_damage
from contextlab.reports.backtest import window_text, with_misses
from contextlab.reports.output import Table, short
from contextlab.reports.wording import Cell, Row, counted, fill

SHOWN_MISSES = 12
SHOWN_RULES = 5
SHOWN_CHARACTERS = 90


def explain_misses(results: BacktestResults, everything: bool = False) -> list[Table]:
    """Of the trial with the most misses. The text comes from the session's file, since results hold none."""
    trials = with_misses(results.trials)
    worst = trials.sort_values(["misses", "rules_lost"], ascending=False, kind="stable").to_dict("records")[0]
    name, window, condition = worst["session"], worst["window"], worst["condition"]
    run = RunFolder.read(results.folders[condition])
    manifest = cast(BacktestManifest, run.manifest)
    path = manifest.root / name
    if not (session := open_session(manifest, name)):
        raise ContextLabError(f"{path} is gone or has changed, and the results hold none of its text.")
    with as_damage([run]):
        (record,) = run.records([Trial(name, 0, str(window), condition)])
        misses = [_miss(session, Miss(*stored), record["compactions"]) for stored in record["misses"]]
        rules = [
            {"rule": squeeze(text_of([session.messages[at]]))[start:end], "said_at": session.places[at]}
            | _left(session, left, record["compactions"])
            for at, start, end, left in record["rules"]
        ]
    shown = misses
    if len(misses) > SHOWN_MISSES and not everything:  # one call can miss a hundred lines of one file
        shown = list({row["call_at"]: row for row in misses}.values())[:SHOWN_MISSES]
    notes = [
        f"Misses: {len(misses):,}, in {worst['calls_affected']:,} of "
        f"{counted(worst['calls'], 'call')}, after {counted(worst['compactions'], 'compaction')}. "
        "@ is a place in the file: its line, or its record in a JSON document."
    ]
    if len(shown) < len(misses):
        notes.append(f"These are {len(shown)} of them, one for each call. --full lists all.")
    columns: dict[str, Cell] = {
        "the call": "{tool} @{call_at}",
        "needed": lambda row: row["text"] if everything else short(row["text"], SHOWN_CHARACTERS),
        "from": "@{source_at}",
        "which left at": _left_text,
        "cost": "{remedy}",
    }
    title = f"What {condition} missed in a window of {window_text(window)}: {path}"
    tables = [Table("misses", title, shown, columns, notes)]
    if rules:
        columns = {
            "the user said": lambda row: shorten(row["rule"], 300, placeholder="…"),
            "at": "@{said_at}",
            "which left at": _left_text,
        }
        shown = rules if everything else rules[:SHOWN_RULES]
        tables.append(Table("rules", f"Rules lost: {len(shown):,} of {len(rules):,} shown", shown, columns))
    return tables


def _miss(session: Session, miss: Miss, compactions: list[int]) -> dict[str, Any]:
    need, calls = session.needs[miss.message][miss.need], session.messages[miss.message]["tool_calls"]
    return {
        "call_at": session.places[miss.message],
        "tool": ", ".join(dict.fromkeys(call["function"]["name"] for call in calls)),
        "kind": need.kind,
        "text": need.text,
        "source_at": session.places[need.source],
        "remedy": miss.remedy,
    } | _left(session, miss.left, compactions)


def _left(session: Session, number: int, compactions: list[int]) -> dict[str, Any]:
    place = session.places[compactions[number - 1]] if number else None
    return {"compaction": number or None, "left_at": place}


def _left_text(row: Row) -> str:
    return fill("compaction {compaction} @{left_at}", row) if row["compaction"] else "the policy's failure"
