"""A backtest's tables: its figures with their intervals, and the choice that they support."""

from shlex import quote
from typing import Any

import numpy as np
import pandas as pd

from contextlab.experiment.replay import GONE, RECALL, REREAD
from contextlab.experiment.results import BacktestResults
from contextlab.reports.cost import EXTRACTIVE_PRICED
from contextlab.reports.output import Table
from contextlab.reports.statistics import MIN_SEEDS, estimate, margins_of_totals
from contextlab.reports.wording import MISSING, Cell, Row, counted, listed, percent, with_interval

ENOUGH_UNAFFECTED = 0.95
MIN_MISSES_FOR_RATIO = 20
PAIRED = ["misses", "calls_affected", "rules_lost", "dollars"]


def backtest_tables(results: BacktestResults, full: bool = False) -> list[Table]:
    rows, unit = backtest_rows(results), resampled_unit(results.trials)
    choice = recommendation(results)
    sessions = results.trials.drop_duplicates("session")
    title = (
        f"Backtest of {counted(len(sessions), 'session')} in {counted(sessions.folder.nunique(), 'folder')}: "
        f"{counted(sessions.calls.sum(), 'call')} that need {sessions.names.sum():,} names and "
        f"{sessions.lines.sum():,} lines"
    )
    dearest = max(row["dollars"] or 0 for row in rows)
    decimals = 0 if dearest >= 100 else 1 if dearest >= 10 else 2 if dearest >= 0.1 else 4
    shown: dict[str, Cell] = {
        "condition": _label,
        "misses": _with_margin("misses", ",.0f"),
        "% of calls\nunaffected": _with_margin("calls_unaffected", ".1%"),
        "rules\nlost": _with_margin("rules_lost", ",.0f"),
        "dollars": _with_margin("dollars", f",.{decimals}f"),
        "% read/\nrecall/\ngone": _remedies,
    }
    margins = f"± is the 95% interval of the difference from the window's first row, resampled over {unit}s."
    notes = [
        "A miss is a name or line that a call used and the view no longer held. It can be read again, or "
        "recalled from a store (* has one), or is gone. Dollars include fetching it. Rules are those that "
        "typed retention's classifier finds.",
        margins if len(sessions) >= MIN_SEEDS else f"Intervals need {MIN_SEEDS} sessions.",
        *_caveats(results),
    ]
    tables = [
        Table("recommendation", choice["sentence"], [choice], None),
        Table("backtest", title, rows, shown, notes, _ways_to_see_faults(results)),
    ]
    return [*tables, _by_kind(results, rows)] if full else tables


def backtest_rows(results: BacktestResults) -> list[dict[str, Any]]:
    """The summary by window, from the fewest misses. A margin is that of the difference from the first."""
    summary = with_misses(results.summary)
    rows: list[dict[str, Any]] = []
    for window, own in summary.groupby("window", sort=False):
        trials = results.trials[results.trials.window == window]
        unfit = ~own.condition.isin(_candidates(results))
        ranked = own.assign(unfit=unfit).sort_values(["unfit", "misses", "dollars"], kind="stable")
        first = ranked.condition.iloc[0]
        figures = ranked.drop(columns="unfit").astype(object).where(ranked.notna(), None)
        for found in figures.to_dict("records"):
            row = {str(key): value for key, value in found.items()}
            margins = _margins(trials, row["condition"], first)
            affected = margins.pop("calls_affected")
            margins["calls_unaffected"] = affected and affected / row["calls"]
            store = results.conditions[row["condition"]].get("store", False)
            rows.append(row | {"store": store} | {f"{name}_margin": one for name, one in margins.items()})
    return rows


def with_misses(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.assign(misses=counts.name_misses + counts.line_misses)


def resampled_unit(trials: pd.DataFrame) -> str:
    """Sessions of one repository resemble each other, so they count as one where there are enough."""
    return "folder" if trials.folder.nunique() >= MIN_SEEDS else "session"


def recommendation(results: BacktestResults) -> dict[str, Any]:
    """The condition with the fewest misses in all windows together, if the data sets it apart."""
    undecided: dict[str, Any] = {"condition": None, "window": None}
    summary = with_misses(results.summary)
    summary = summary[summary.condition.isin(_candidates(results))]
    totals = summary.groupby("condition", sort=False)[PAIRED].sum().sort_values(["misses", "dollars"])
    if len(totals) < 2:
        return undecided | {"sentence": "The data cannot tell: a choice needs two policies that ran through."}
    if not summary.compactions.any():
        return undecided | {"sentence": "The data cannot tell: no session fills a window. Try a smaller one."}
    best, *others = totals.index
    gaps = totals - totals.loc[best]
    margins = {name: _margins(results.trials, name, best) for name in others}
    if None in margins[others[0]].values():
        sentence = f"The data cannot tell: {best} has the fewest misses, but on under {MIN_SEEDS} sessions."
        return undecided | {"sentence": sentence}
    if close := [name for name in others if gaps.misses[name] <= margins[name]["misses"]]:
        sentence = f"{best} has the fewest misses, but the data cannot tell it from {listed(close)}."
        return undecided | {"sentence": sentence}

    own = summary[summary.condition == best]
    enough = own[own.calls_unaffected >= ENOUGH_UNAFFECTED].sort_values("dollars")
    row = (own.sort_values(["misses", "dollars"]) if enough.empty else enough).to_dict("records")[0]
    sentence = (
        f"Use {best} in a window of {window_text(row['window'])}: it has "
        f"{percent(gaps.misses[others[0]] / totals.misses[others[0]])}% fewer misses than {others[0]}, the "
        "next best, "
    )
    target = f"{ENOUGH_UNAFFECTED:.0%} of calls unaffected"
    sentence += f"but no window leaves {target}" if enough.empty else f"and no cheaper window leaves {target}"
    for measure, phrase in (("rules_lost", "loses more rules than"), ("dollars", "costs more than")):
        if better := [name for name in others if -gaps[measure][name] > (margins[name][measure] or 0)]:
            sentence += f"; it {phrase} {listed(better)}"
    return {"condition": best, "window": row["window"], "sentence": f"{sentence}."}


def window_text(window: int | str) -> str:
    if not str(window).isdigit():
        return str(window)
    return f"{int(window):,}" if int(window) % 1000 else f"{int(window) // 1000:,}k"


def _candidates(results: BacktestResults) -> list[str]:
    """The conditions that stay within the window and never failed."""
    failed = set(results.trials.condition[results.trials.status != "ok"])
    return [name for name, one in results.conditions.items() if one["policy"] != "raw" and name not in failed]


def _margins(trials: pd.DataFrame, name: str, other: str) -> dict[str, Any]:
    """Half the 95% interval of each total's difference."""
    counts = with_misses(trials)
    ours, theirs = (
        counts[counts.condition == one].groupby(resampled_unit(trials))[[*PAIRED, "calls"]].sum()
        for one in (name, other)
    )
    if name == other or len(ours) < MIN_SEEDS:
        return dict.fromkeys(PAIRED)
    return dict(zip(PAIRED, margins_of_totals((ours - theirs)[PAIRED], ours.calls), strict=True))


def _by_kind(results: BacktestResults, totals: list[dict[str, Any]]) -> Table:
    """Each folder weighs the same here, so that one large repository cannot decide the ratio."""
    sums = results.trials.groupby(["window", "condition", "folder"], sort=False).sum(numeric_only=True)
    names = list(results.trials.condition.unique())
    reference = "truncation" if "truncation" in names else names[0]
    rows = []
    for total in totals:
        keys = "condition", "store", "window", "compactions", "name_misses", "line_misses"
        row = {key: total[key] for key in keys} | {"reference": reference}
        for kind in ("name", "line"):
            ours, theirs = (
                sums[f"{kind}_misses"].sort_index()[row["window"], one]
                for one in (row["condition"], reference)
            )
            logs = np.log((ours + 1) / (theirs + 1))[theirs >= MIN_MISSES_FOR_RATIO]
            found = estimate(logs, (-np.inf, np.inf))
            for end, value in (("ratio", found.value), ("low", found.low), ("high", found.high)):
                row[f"{kind}_{end}"] = None if value is None else round(float(np.exp(value)), 4)
        rows.append(row)
    shown: dict[str, Cell] = {
        "condition": _label,
        "compactions": "{compactions:,.0f}",
        "names": "{name_misses:,.0f}",
        "names ÷": with_interval("name_ratio", ".2f", "name_low", "name_high"),
        "lines": "{line_misses:,.0f}",
        "lines ÷": with_interval("line_ratio", ".2f", "line_low", "line_high"),
    }
    note = (
        f"* has a store. ÷ is the ratio to {reference}: the geometric mean over the folders in which "
        f"that has {MIN_MISSES_FOR_RATIO} misses or more, with its 95% interval."
    )
    return Table("kinds", "Missed names and lines", rows, shown, [note])


def _caveats(results: BacktestResults) -> list[str]:
    trials = results.trials
    notes = [
        f"{name} failed in {counted(own.session.nunique(), 'session')} ({', '.join(own.status.unique())}), "
        "and misses all that was needed from then on."
        for name, own in trials[trials.status != "ok"].groupby("condition")
    ]
    if any("summary" in str(results.conditions[name]["policy"]) for name in trials.condition.unique()):
        notes.append(EXTRACTIVE_PRICED)
    if results.skipped:
        notes.append(f"{counted(results.skipped, 'file')} could not be read.")
    if results.missing:
        notes.append(
            f"Left out as unfinished, or changed during the run: {counted(results.missing, 'session')}."
        )
    return notes


def _ways_to_see_faults(results: BacktestResults) -> list[str]:
    """The results keep no error message, since one can quote a session."""
    failed = results.trials[results.trials.status != "ok"].drop_duplicates("condition")
    return [
        f"contextlab check --sessions {quote(str(results.root / row['session']))} "
        f"--window {row['window']} --condition {quote(row['condition'])}  # shows the cause"
        for row in failed.to_dict("records")
    ]


def _label(row: Row) -> str:
    return f"{row['condition']}{'*' * row['store']} {window_text(row['window'])}"


def _remedies(row: Row) -> str:
    if not row["misses"]:
        return MISSING
    read, recall, gone = (
        f"{100 * row[f'{one}_misses'] / row['misses']:.0f}" for one in (REREAD, RECALL, GONE)
    )
    return f"{read}/{recall if row['store'] else MISSING}/{gone}"


def _with_margin(name: str, spec: str) -> Cell:
    def show(row: Row) -> str:
        value, margin = row[name], row[f"{name}_margin"]
        text = (
            MISSING if value is None else f"{value:{spec}}" + ("" if margin is None else f" ±{margin:{spec}}")
        )
        return text.replace("%", "")  # the heading has it

    return show
