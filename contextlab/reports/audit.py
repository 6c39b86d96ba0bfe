"""Audits as tables: for people the totals and the worst that is sure, for programs every row."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace

from contextlab.audit.findings import Audit, Concern, Fate, Fit, Reread, Review
from contextlab.integrations.hook.settings import FILES
from contextlab.reports.output import Table, short
from contextlab.reports.wording import MISSING, Cell, Row, counted
from contextlab.retention.item import RetentionClass

MAX_ROWS = 10
DETAILED_SESSIONS = 3
CELL_CHARACTERS = 150
CHANGE = "{tokens_before:,} → {tokens_after:,}"
CLASS_HEADINGS = dict(zip(RetentionClass, ("pin", "compress", "offload", "refetch", "discard"), strict=True))


def audit_tables(audits: Sequence[Audit], everything: bool = False, judge: str | None = None) -> list[Table]:
    """With `everything`, no table is cut and doubtful rows are listed. `judge` names a model that judged."""
    ranked = sorted(audits, key=lambda audit: (-_losses(audit), -len(audit.reviews)))
    detailed = [
        audit
        for place, audit in enumerate(ranked)
        if everything or audit.fit or (place < DETAILED_SESSIONS and (audit.reviews or audit.spending))
    ]
    tables = [_totals(ranked, len(detailed), everything, judge)]
    for audit in detailed:
        tables += [
            replace(table, rows=[{"file": audit.name, **row} for row in table.rows])
            for table in _session(audit, everything)
        ]
    return tables + list(_hook(ranked))


def _losses(audit: Audit) -> int:
    return sum(
        len(review.rereads) + len(review.claims) + sum(one.is_sure for one in review.statements)
        for review in audit.reviews
    )


def _sums(reviews: Sequence[Review]) -> Row:
    used = sum(len(review.names_used) for review in reviews)
    return {
        "rereads": sum(len(review.rereads) for review in reviews),
        "reread_tokens": sum(reread.tokens for review in reviews for reread in review.rereads),
        "statements_lost": sum(one.is_sure for review in reviews for one in review.statements),
        "names_used": used,
        "names_at_hand": used - sum(len(review.names_lacked) for review in reviews),
        "typed_names_at_hand": used - sum(review.typed_names_lacked for review in reviews),
    }


def _totals(audits: Sequence[Audit], detailed: int, everything: bool, judge: str | None) -> Table:
    reviews = [review for audit in audits for review in audit.reviews]
    sums, notes = _sums(reviews), []
    if sums["rereads"]:
        again = f"{counted(sums['rereads'], 're-read')} of what it had had"
        notes.append(f"The agent then made {again}, for {sums['reread_tokens']:,} tokens.")
    if used := sums["names_used"]:
        notes.append(
            f"Of the {counted(used, 'earlier name')} that its next calls used, "
            f"{sums['names_at_hand'] / used:.0%} were at hand. In as many tokens, typed retention "
            f"would have held {sums['typed_names_at_hand'] / used:.0%}."
        )
    if any(review.statements for review in reviews) or any(audit.fit for audit in audits):
        notes.append(f"Judged by {judge}." if judge else "Sentences are judged offline, by their wording.")
    if detailed < len(audits):
        notes.append("Name a file, or add --all, for the details that are not below.")
    rows = [
        {
            "file": audit.name,
            "compactions": len(audit.reviews),
            "losses": _losses(audit),
            **_sums(audit.reviews),
        }
        for audit in audits
        if everything or audit.reviews
    ]
    shown: dict[str, Cell] = {
        "session": lambda row: short(row["file"], 36, keep_end=True),
        "compactions": "{compactions}",
        "losses": "{losses}",
        "read again": "{reread_tokens:,.0f}",
        "at hand": _at_hand,
    }
    title = f"{counted(len(audits), 'session')}, {counted(len(reviews), 'compaction')}"
    return _cut(Table("sessions", title, rows, shown if len(audits) > 1 else None, notes), everything)


def _hook(audits: Sequence[Audit]) -> Iterator[Table]:
    rows = [
        {"file": audit.name, "format": audit.format, "compaction": n, **asdict(one.restored)}
        | {"statements_lost": _sums([one])["statements_lost"]}
        for audit in audits
        for n, one in enumerate(audit.reviews, 1)
        if one.restored
    ]
    if not rows:
        return
    keys = "tokens", "names_used", "names_at_hand", "statements_lost", "statements"
    tokens, used, at_hand, lost, repeated = (sum(row[key] for row in rows) for key in keys)
    tried = counted(len(rows), "compaction")
    notes = [f"Tried on {tried}, it adds {tokens // len(rows):,} tokens on average."]
    if used:
        names = counted(used, "earlier name")
        notes.append(f"Of the {names} used next, {at_hand / used:.0%} would then have been at hand.")
    if lost:
        notes.append(f"It would have repeated {repeated:,} of {counted(lost, 'lost or altered sentence')}.")
    formats = {row["format"] for row in rows}
    commands = [f"contextlab hook install {agent}" for agent, (name, _) in FILES.items() if name in formats]
    yield Table("hook", "What the hook would have kept", rows, None, notes, commands)


def _session(audit: Audit, everything: bool) -> Iterator[Table]:
    yield _compactions(audit, everything)
    numbered = list(enumerate(audit.reviews, 1))
    rereads = [{"compaction": n, **_reread(one)} for n, review in numbered for one in review.rereads]
    rereads.sort(key=lambda row: (not row["needed"], -row["tokens"]))
    statements = [{"compaction": n, **_statement(one)} for n, review in numbered for one in review.statements]
    if rereads or statements:
        yield _items("items", "What was lost, worst first", rereads, statements, audit.unit, everything)
    if claims := [{"compaction": n, **asdict(one)} for n, review in numbered for one in review.claims]:
        shown: dict[str, Cell] = {"finding": "{fault}", "the summary says": _quoted("closest", "user")}
        yield _cut(Table("attributions", "Credited to the user without support", claims, shown), everything)
    if cleared := [{"compaction": n, **asdict(one)} for n, review in numbered for one in review.cleared]:
        yield _cut(_cleared(cleared, audit.unit), everything)
    if audit.spending:
        yield _spending(audit, everything)
    if audit.fit:
        yield from _fit(audit.fit, audit.unit, everything)


def _compactions(audit: Audit, everything: bool) -> Table:
    fields = ["line", "trigger", "summary", "tokens_before", "tokens_after"]
    fields += ["reported_tokens_before", "reported_tokens_after"]
    rows = [
        {"compaction": n, **{name: getattr(review, name) for name in fields}, **_sums([review])}
        | {"names_lacked": " ".join(review.names_lacked)}
        for n, review in enumerate(audit.reviews, 1)
    ]
    shown: dict[str, Cell] = {
        audit.unit: "{line}",
        "summary": "{summary}",
        "tokens in the file": CHANGE,
        "as reported": "{reported_tokens_before:,} → {reported_tokens_after:,}",
        "at hand": _at_hand,
    }
    notes = []
    if lacked := [name for review in audit.reviews for name in review.names_lacked]:
        names = ", ".join(dict.fromkeys(lacked))
        notes.append(f"Used next, and not at hand: {short(names, CELL_CHARACTERS)}")
    if any(review.summary == "hidden" for review in audit.reviews):
        notes.append("A hidden summary is encrypted or not in the file, so only re-reads can be seen.")
    if rows and audit.starts_late:
        notes.append(
            "The file starts in mid-session, so what a summary credits to the user cannot be checked."
        )
    if audit.skipped and (everything or not rows):
        kinds = [f"{count:,} {kind}" for kind, count in Counter(audit.skipped).most_common(3 * MAX_ROWS)]
        notes.append(f"Skipped: {', '.join(kinds)}.")
    found = counted(len(rows), "compaction") if rows else "no compaction"
    title = f"{audit.name}\n{audit.format}, {counted(audit.messages, 'message')}, {found}"
    return _cut(Table("compactions", title, rows, shown, notes), everything)


def _reread(one: Reread) -> Row:
    category = "needed again" if one.needed else "read again"
    names_first = sorted(one.needed, key=lambda text: " " in text)
    found = {"line": one.line, "category": category, "role": "tool", "verdict": "lost", "sure": True}
    what = {"text": one.target, "passage": ", ".join(names_first)}
    return found | what | {"needed": len(one.needed), "tokens": one.tokens}


def _statement(one: Fate) -> Row:
    found = {"line": one.line, "category": one.category, "role": one.role, "verdict": one.verdict}
    what = {"sure": one.is_sure, "text": one.text, "passage": one.passage}
    return found | what | {"needed": None, "tokens": None}


def _items(
    key: str, title: str, rereads: Sequence[Row], statements: Sequence[Row], unit: str, everything: bool
) -> Table:
    """Re-reads come first, but never crowd out all of the user's words."""
    sure = sorted(
        (row for row in statements if row["sure"]), key=lambda row: list(Concern).index(row["category"])
    )
    doubtful = [row for row in statements if not row["sure"]]
    room = MAX_ROWS - min(len(sure), MAX_ROWS // 2)
    rows = [*rereads, *sure, *doubtful] if everything else [*rereads[:room], *sure][:MAX_ROWS]
    notes = []
    if (more := len(rereads) + len(sure) - len(rows)) > 0:
        notes.append(f"And {more:,} more: --all lists them.")
    elif not (rows or everything):
        notes.append("Nothing for certain. --all lists what was checked.")
    return Table(key, title, rows, {unit: "{line}", "finding": _finding, "what": _what}, notes)


def _finding(row: Row) -> str:
    if row["tokens"] is not None:
        return f"{row['category']}\n{row['tokens']:,} tokens"
    if row["category"] is Concern.SAID_AGAIN:
        return str(row["category"])
    return f"{row['category']} {row['verdict']}{'' if row['sure'] or row['verdict'].survived else '?'}"


def _what(row: Row) -> str:
    if row["tokens"] is not None:
        used = f"\n↳ then used: {short(row['passage'], 44)}" if row["needed"] else ""
        return short(row["text"], 56, keep_end=" " not in row["text"]) + used
    return _quoted("passage", "later" if row["category"] is Concern.SAID_AGAIN else "closest now")(row)


def _cleared(rows: Sequence[Row], unit: str) -> Table:
    shown: dict[str, Cell] = {
        unit: "{line}",
        "tokens": "{tokens:,.0f}",
        "result": lambda row: "refetchable" if row["is_refetchable"] else "only copy",
        "call": lambda row: short(f"{row['tool']} {row['target']}", 66),
    }
    only = sum(not row["is_refetchable"] for row in rows)
    title = f"{counted(len(rows), 'tool result')} cleared, {only:,} of them the only copy"
    return Table(
        "cleared", title, sorted(rows, key=lambda row: (row["is_refetchable"], -row["tokens"])), shown
    )


def _spending(audit: Audit, everything: bool) -> Table:
    whole: Counter[RetentionClass] = sum(audit.spending.values(), Counter())
    sources = list(audit.spending.items())
    if not everything and len(sources) > MAX_ROWS:
        rest = [tokens for _, tokens in sources[MAX_ROWS - 1 :]]
        sources[MAX_ROWS - 1 :] = [(f"{len(rest):,} others", sum(rest, Counter()))]
    rows = [
        {
            "source": source,
            "tokens": tokens.total(),
            "share": round(tokens.total() / max(whole.total(), 1), 4),
        }
        | {str(name): tokens[name] for name in RetentionClass}
        for source, tokens in [*sources, ("all", whole)]
    ]
    shown: dict[str, Cell] = {
        "source": lambda row: short(row["source"], 40),
        "tokens": "{tokens:,.0f}",
        "share": "{share:.0%}",
        **{heading: f"{{{name}:,}}" for name, heading in CLASS_HEADINGS.items() if whole[name]},
    }
    notes = [] if audit.fit else ["--budget N shows what fitting this into N tokens would cost."]
    title = "Where the tokens go, by source and retention class (without message overhead)"
    return Table("spending", title, rows, shown, notes)


def _fit(fit: Fit, unit: str, everything: bool) -> Iterator[Table]:
    name = f"Budget {fit.budget:,}"
    if fit.tokens_before <= fit.budget:
        yield Table("budget", f"{name}: the context's {fit.tokens_before:,} tokens fit as they are", [])
        return
    rows = [
        {"action": action, "items": items, "tokens_before": before, "tokens_after": after}
        for action, (items, before, after) in sorted(fit.actions.items(), key=lambda entry: -entry[1][1])
    ]
    shown = {"action": "{action}", "items": "{items:,.0f}", "tokens": CHANGE}
    notes = ["The pinned items alone do not fit, so some of them would go."] if fit.exhausted else []
    outcome = f"typed retention would take {fit.tokens_before:,} tokens to {fit.tokens_after:,}"
    yield Table("budget", f"{name}: {outcome}", rows, shown, notes)
    if statements := list(map(_statement, fit.statements)):
        table = _items("budget_items", f"{name}: what would be lost", [], statements, unit, everything)
        yield replace(
            table, notes=[*table.notes, "Our classifier chose this list, which favours our policy."]
        )


def _cut(table: Table, everything: bool) -> Table:
    rest = len(table.rows) - MAX_ROWS
    if everything or rest <= 0:
        return table
    return replace(table, rows=table.rows[:MAX_ROWS], notes=[f"And {rest:,} more.", *table.notes])


def _at_hand(row: Row) -> str:
    return f"{row['names_at_hand']} of {row['names_used']}" if row["names_used"] else MISSING


def _quoted(key: str, label: str) -> Callable[[Row], str]:
    """A row's text, and under it another field if that says something else."""

    def show(row: Row) -> str:
        text, other = (short(row[field], CELL_CHARACTERS) for field in ("text", key))
        return f"{text}\n↳ {label}: {other}" if row[key] and row[key] != row["text"] else text

    return show
