"""What typed retention costs beside raw and stepped masking, on each long transcript in DATA_FOLDER."""

import sys
from pathlib import Path

from contextlab import count_tokens, read_transcript
from contextlab.experiment.replay import replay_costs
from contextlab.reports.cost import cost_tables
from contextlab.reports.output import Format, Table, print_tables

LONG_TOKENS, LONG_TURNS = 50_000, 50
CONDITIONS = ("truncation", "masking", "masking-last-10", "typed")

rows = []
for path in sorted(Path(sys.argv[1], "transcripts").glob("*/*")):
    messages = read_transcript(path).messages
    tokens = count_tokens(messages)
    if tokens >= LONG_TOKENS and sum(message["role"] == "assistant" for message in messages) >= LONG_TURNS:
        for budget in ("10%", "25%", "50%"):
            bills = cost_tables(*replay_costs(str(path), CONDITIONS, budget))[0].rows
            ratios = {row["condition"]: f"{row['cost_of_raw']:.2f}" for row in bills}
            rows.append(
                {"transcript": path.stem, "tokens": f"{tokens:,}", "budget": budget}
                | {name: ratios.get(name, "failed") for name in CONDITIONS}
            )
print_tables([Table("cost", "Cost ÷ raw", rows)], Format.MARKDOWN)
