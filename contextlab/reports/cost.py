"""The tables of `contextlab cost`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from contextlab.experiment.replay import Bill, Replay
from contextlab.reports.output import Table
from contextlab.reports.wording import Row
from contextlab.scoring.cost import BilledCall

Columns = Mapping[str, str]
EXTRACTIVE_PRICED = "Summaries are extractive here, and are priced as if a model had written them."
MONEY = {
    "condition": "{condition}",
    "total $": "{dollars:,.3f}",
    "÷ raw": "{cost_of_raw:.2f}",
    "turns $": "{turn_dollars:,.3f}",
    "summaries $": "{summary_dollars:,.3f}",
    "fetches $": "{refetch_dollars:,.3f}",
    "tokens ÷ raw": "{tokens_of_raw:.2f}",
}
CACHE = {
    "condition": "{condition}",
    "hits": "{hit_share:.0%}",
    "written": "{written:,}",
    "churn": "{rewritten:,}",
    "expired": "{expiries:,}",
    "compacted": "{compactions:,}",
    "summaries": "{summary_calls:,}",
    "fetches": "{refetch_calls:,}",
}
CALLS = {
    "condition": "{condition}",
    "call": "{call}",
    "kind": "{kind}",
    "input": "{input:,}",
    "hits": "{read:,}",
    "churn": "{rewritten:,}",
    "output": "{output:,}",
    "$": "{dollars:.4f}",
}


def cost_tables(replay: Replay, bills: Sequence[Bill], each_call: bool = False) -> list[Table]:
    """The first bill is raw's."""
    rows = [_row(bill, bills[0], replay) for bill in bills if not bill.fault]
    turns = sum(call.kind == "turn" for call in bills[0].calls)
    notes = [
        f"{bill.condition} has no total, because it stopped after {len(bill.calls)} calls: {bill.fault}"
        for bill in bills
        if bill.fault
    ]
    notes += [
        f"{bill.condition} gave up protected items in {bill.exhausted} of "
        f"{len(bill.compactions)} compactions."
        for bill in bills
        if bill.exhausted
    ]
    if any(row["summary_calls"] for row in rows):
        notes.append(EXTRACTIVE_PRICED)
    if any(row["refetch_calls"] for row in rows):
        notes.append("Re-fetches are estimated. A low cost says nothing of what a policy lost.")
    title = f"Cost of {replay.source}: {turns:,} turns in a window of {replay.budget:,} tokens"
    tables = [
        _table("cost", title, rows, MONEY),
        _table("cache", "Cache and extra calls", rows, CACHE, notes),
    ]
    calls = [
        {"condition": bill.condition, "call": number, "input": call.input, **asdict(call)}
        | {"dollars": call.dollars(replay.prices)}
        for bill in bills
        for number, call in enumerate(bill.calls, 1)
    ]
    return [Table("calls", "Call by call", calls, CALLS), *tables] if each_call else tables


def _row(bill: Bill, raw: Bill, replay: Replay) -> Row:
    def dollars(calls: Iterable[BilledCall]) -> float:
        return math.fsum(call.dollars(replay.prices) for call in calls)

    def tokens(calls: Iterable[BilledCall]) -> int:
        return sum(call.input for call in calls)

    by_kind = {kind: [c for c in bill.calls if c.kind == kind] for kind in ("turn", "summary", "refetch")}
    return {
        "condition": bill.condition,
        "dollars": dollars(bill.calls),
        "cost_of_raw": dollars(bill.calls) / (dollars(raw.calls) or 1),
        "tokens_of_raw": tokens(bill.calls) / tokens(raw.calls),
        "hit_share": sum(call.read for call in bill.calls) / (tokens(bill.calls) or 1),
        "written": sum(call.written for call in bill.calls),
        "rewritten": sum(call.rewritten for call in bill.calls),
        "expiries": sum(call.expired for call in bill.calls),
        "compactions": len(bill.compactions),
        **{f"{kind}_dollars": dollars(calls) for kind, calls in by_kind.items()},
        **{f"{kind}_calls": len(calls) for kind, calls in by_kind.items()},
    }


def _table(key: str, title: str, rows: list[Row], columns: Columns, notes: Sequence[str] = ()) -> Table:
    names = [template.strip("{}").partition(":")[0] for template in columns.values()]
    return Table(key, title, [{name: row[name] for name in names} for row in rows], columns, notes)
