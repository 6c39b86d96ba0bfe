"""What `contextlab compact` prints."""

import sys
from dataclasses import asdict
from pathlib import Path

from contextlab.compactor.protocol import View
from contextlab.context.text import squeeze
from contextlab.reports.output import Format, Table, plain, print_tables, short
from contextlab.transcripts.compacting import Compacted


def show_compaction(compacted: Compacted, out: Path | None, ledger: bool, format: Format) -> None:
    """Standard output holds one thing, the ledger or the view, so that it can be piped."""
    if ledger:
        print_tables([ledger_table(compacted.view)], format)
    elif not out:
        sys.stdout.write(compacted.document.decode())
    where = f"; the view is in {plain(out)}" if out else ""
    if skipped := ", ".join(f"{count} {plain(kind)}" for kind, count in compacted.skipped.items()):
        print(f"Skipped in the file: {skipped}.", file=sys.stderr)
    print(f"{compacted.tokens_before:,} -> {compacted.view.tokens:,} tokens{where}", file=sys.stderr)


def ledger_table(view: View) -> Table:
    rows = [asdict(entry) | {"properties": " ".join(entry.properties)} for entry in view.ledger]
    return Table(
        "ledger",
        "Ledger",
        rows,
        {
            "Item": lambda row: f"{row['role']}: {short(squeeze(row['text'][:200]), 60)}",
            "Class": lambda row: row["retention_class"],
            "Action and reason": lambda row: f"{row['action']}: {row['reason']} {row['pointer'] or ''}",
            "Tokens": lambda row: f"{row['tokens_before']}→{row['tokens_after']}",
        },
    )
