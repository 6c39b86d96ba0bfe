"""An audit as tables: for people the worst first and the rest counted, for programs every row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from contextlab.audit.findings import WORST_FIRST, Audit, Entry, Forecast, Review
from contextlab.audit.subjects import Category
from contextlab.context.text import squeeze
from contextlab.judging.verdict import Verdict
from contextlab.reports.audit_cells import MOST_ROWS, change, count, cut, figure, quoted, short, word
from contextlab.reports.output import Row, Table
from contextlab.retention.item import RetentionClass

UNOBSERVED = "cannot be observed"
FAVOUR = "Our classifier chose this list, which favours our policy."
CLASS_HEADINGS = dict(zip(RetentionClass, ("pin", "compress", "offload", "refetch", "discard"), strict=True))


def audit_tables(audit: Audit, everything: bool = False, judge: str | None = None) -> list[Table]:
    """With `everything`, no table is cut and every item is listed. `judge` names a model that judged."""
    unit = audit.transcript.unit
    tables = [_overview(audit, judge)]
    for number, review in enumerate(audit.reviews, 1):
        tables += _labelled(_review(review, f"Compaction {number}", unit, everything), compaction=number)
    if audit.spending:
        tables.append(_spending(audit, everything))
    if audit.forecast:
        tables += _forecast(audit.forecast, unit, everything)
    return _labelled(tables, file=audit.name)


def _labelled(tables: Iterable[Table], **labels: object) -> list[Table]:
    return [replace(table, rows=[{**labels, **row} for row in table.rows]) for table in tables]


def _overview(audit: Audit, judge: str | None) -> Table:
    transcript = audit.transcript
    rows = [{"compaction": number, **_sizes(review)} for number, review in enumerate(audit.reviews, 1)]
    shown = {
        "#": word("compaction"),
        transcript.unit: word("line"),
        "trigger": word("trigger"),
        "summary": word("summary"),
        "tokens in the file": change("tokens_before", "tokens_after"),
    }
    if any(row["reported_tokens_before"] for row in rows):
        shown["as the harness reports"] = change("reported_tokens_before", "reported_tokens_after")
    notes = []
    if rows and transcript.starts_late:
        notes.append(
            "The file starts in mid-session. What came earlier is not audited, "
            "and what a summary credits to the user cannot be checked."
        )
    if transcript.skipped:
        kinds = Counter(transcript.skipped).most_common()
        listed = [f"{number:,} {kind}" for kind, number in kinds[: 3 * MOST_ROWS]]
        notes.append(f"Skipped: {', '.join(listed)}{', …' if len(kinds) > len(listed) else '.'}")
    if rows or audit.forecast:
        notes.append(f"Judged by {judge}." if judge else "Judged offline, by wording: check the passages.")
    found = count(len(rows), "compaction") if rows else "no compaction"
    title = f"{audit.name}\n{transcript.format}, {count(len(transcript.messages), 'message')}, {found}"
    return Table("compactions", title, rows, shown, notes)


def _sizes(review: Review) -> Row:
    compaction = review.compaction
    return {
        "line": compaction.line,
        "trigger": compaction.trigger or None,
        "summary": "readable" if compaction.summary else "none made" if review.observable else "hidden",
        "tokens_before": review.tokens_before,
        "tokens_after": review.tokens_after or None,
        "reported_tokens_before": compaction.tokens_before,
        "reported_tokens_after": compaction.tokens_after,
        "typed_tokens": review.typed_tokens,
    }


def _review(review: Review, name: str, unit: str, everything: bool) -> Iterator[Table]:
    outcome, notes = "came through", []
    if not review.observable:
        outcome = "can be seen afterwards"
        notes.append(f"The summary is encrypted or not in the file: what it holds {UNOBSERVED}.")
    if review.typed_tokens is not None and review.entries:
        notes.append(
            f"Typed: what typed retention keeps in the same {review.tokens_after:,} tokens. {FAVOUR}"
        )
    counts, *items = _fates(review.entries, name, outcome, unit, everything)
    yield replace(counts, notes=[*notes, *counts.notes])
    if review.claims:
        rows = [{"fault": c.fault, "text": c.text, "closest": c.closest} for c in review.claims]
        shown = {"finding": word("fault"), "the summary says": quoted(closest="user")}
        yield cut(
            Table("attributions", f"{name}: credited to the user without support", rows, shown), everything
        )
    if review.tokens_after or everything:  # with nothing to see, a list would only repeat the history
        yield from items
    if review.cleared:
        yield cut(_cleared(review, name, unit), everything)


def _fates(entries: Sequence[Entry], name: str, outcome: str, unit: str, everything: bool) -> Iterator[Table]:
    live = [entry for entry in entries if entry.subject.at_stake]
    through = f"{sum(entry.survived for entry in live):,} of {count(len(live), 'item')} at stake {outcome}"
    notes = []
    if settled := len(entries) - len(live):
        advice = "" if everything else "; --all lists them"
        notes.append(f"Not counted: {settled:,} finished or passing{advice}.")
    title = f"{name}: {through if live else 'no rule, request, decision or identifier at stake'}"
    yield replace(_counts(live), title=title, notes=notes)
    if listed := entries if everything else _losses(live):
        shown = {
            unit: word("line"),
            "finding": _finding,
            "what stood there": quoted(source="from", passage="closest now"),
        }
        yield cut(Table("items", f"{name}: worst first", list(map(_item, listed)), shown), everything)


def _losses(entries: Sequence[Entry]) -> list[Entry]:
    """What did not come through. An identifier needs no row if its sentence has one."""
    losses = [entry for entry in entries if not entry.survived]
    sentences = {entry.subject.text for entry in losses if entry.subject.turn}
    return [entry for entry in losses if entry.subject.source not in sentences]


def _counts(entries: Sequence[Entry]) -> Table:
    verdicts = list(map(_verdict, reversed(WORST_FIRST)))
    rows: list[Row] = []
    for category in Category:
        if own := [entry for entry in entries if entry.subject.category is category]:
            found = Counter(_verdict(entry.verdict) for entry in own)
            typed = [entry.typed.survived for entry in own if entry.typed]
            rows.append(
                {"category": category, "items": len(own)}
                | {verdict: found[verdict] for verdict in verdicts}
                | {"typed": sum(typed) if typed else None}
            )
    shown = {column: figure(column) for column in ("items", *verdicts) if any(row[column] for row in rows)}
    if any(row["typed"] is not None for row in rows):
        shown["typed"] = figure("typed")
    return Table("counts", "", rows, {"": lambda row: f"{row['category']}s", **shown})


def _item(entry: Entry) -> Row:
    subject = entry.subject
    return {
        "line": entry.line,
        "category": subject.category,
        "role": subject.role,
        "verdict": _verdict(entry.verdict),
        "typed": entry.typed,
        "at_stake": subject.at_stake or None,
        "text": subject.text,
        "source": subject.source,
        "passage": squeeze(entry.passage),
    }


def _verdict(verdict: Verdict | None) -> str:
    return UNOBSERVED if verdict is None else str(verdict)


def _finding(row: Row) -> str:
    lines = (
        [row["category"], UNOBSERVED]
        if row["verdict"] == UNOBSERVED
        else [f"{row['category']} {row['verdict']}"]
    )
    if row["typed"]:
        lines.append(f"typed: {'kept' if row['typed'].survived else 'not kept'}")
    return "\n".join(lines if row["at_stake"] else [*lines, "not at stake"])


def _cleared(review: Review, name: str, unit: str) -> Table:
    safe = (RetentionClass.REFETCHABLE, RetentionClass.DISCARDABLE)
    results = sorted(review.cleared, key=lambda result: (result.retention_class in safe, -result.tokens))
    rows = [
        {
            "line": r.line,
            "tokens": r.tokens,
            "class": r.retention_class,
            "tool": r.tool,
            "target": squeeze(r.target),
        }
        for r in results
    ]
    shown = {
        unit: word("line"),
        "tokens": figure("tokens"),
        "result": lambda row: row["class"] if row["class"] in safe else "only copy",
        "call": lambda row: f"{short(row['tool'], 20)} {short(row['target'], 46)}",
    }
    only = sum(result.retention_class not in safe for result in results)
    title = f"{name}: {count(len(rows), 'tool result')} cleared, {only:,} of them the only copy"
    return Table("cleared", title, rows, shown)


def _spending(audit: Audit, everything: bool) -> Table:
    whole: Counter[RetentionClass] = sum(audit.spending.values(), Counter())
    sources = list(audit.spending.items())
    if not everything and len(sources) > MOST_ROWS:
        rest = [tokens for _, tokens in sources[MOST_ROWS - 1 :]]
        sources[MOST_ROWS - 1 :] = [(f"{len(rest):,} others", sum(rest, Counter()))]
    rows = [
        {
            "source": source,
            "tokens": tokens.total(),
            "share": round(tokens.total() / max(whole.total(), 1), 4),
        }
        | {str(name): tokens[name] for name in RetentionClass}
        for source, tokens in [*sources, ("all", whole)]
    ]
    shown = {
        "source": word("source"),
        "tokens": figure("tokens"),
        "share": lambda row: f"{row['share']:.0%}",
        **{heading: figure(name) for name, heading in CLASS_HEADINGS.items() if whole[name]},
    }
    notes = [] if audit.forecast else ["--budget N shows what fitting this into N tokens would cost."]
    return Table(
        "spending",
        "Where the tokens go, by source and retention class (without message overhead)",
        rows,
        shown,
        notes,
    )


def _forecast(forecast: Forecast, unit: str, everything: bool) -> Iterator[Table]:
    name = f"Budget {forecast.budget:,}"
    if forecast.tokens_before <= forecast.budget:
        yield Table("budget", f"{name}: the context's {forecast.tokens_before:,} tokens fit as they are", [])
        return
    rows = [
        {"action": action, "items": items, "tokens_before": before, "tokens_after": after}
        for action, (items, before, after) in sorted(forecast.actions.items(), key=lambda entry: -entry[1][1])
    ]
    shown = {
        "action": word("action"),
        "items": figure("items"),
        "tokens": change("tokens_before", "tokens_after"),
    }
    notes = ["The pinned items alone do not fit, so some of them would go."] if forecast.exhausted else []
    outcome = f"typed retention would take {forecast.tokens_before:,} tokens to {forecast.tokens_after:,}"
    yield Table("budget", f"{name}: {outcome}", rows, shown, notes)
    counts, *items = _fates(forecast.entries, name, "would come through", unit, everything)
    yield replace(counts, key="budget_counts", notes=[FAVOUR, *counts.notes])
    yield from (replace(table, key="budget_items") for table in items)
