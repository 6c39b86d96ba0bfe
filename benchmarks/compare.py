"""`compare` on 10,000 trials, against loading their records."""

import contextlib
import io
import tempfile
from pathlib import Path

import orjson
from timing import cpu_seconds, report

import contextlab
from contextlab.experiment.folder import MANIFEST, RECORDS, RunFolder
from contextlab.reports.comparison import comparison
from contextlab.reports.output import Format, print_tables

TRIALS = 10_000
CONDITIONS = ["raw", "uniform-summary", "truncation", "typed", "oracle", "empty", "random", "masking"]


def copied_run(folder, real_seeds, **options):
    """A real run whose records are repeated under new seeds."""
    path = contextlab.run(CONDITIONS, seeds=real_seeds, out=folder, **options).folders["typed"]
    records = list(map(orjson.loads, (path / RECORDS).read_bytes().splitlines()))
    copies = -(-TRIALS // len(records))
    with (path / RECORDS).open("ab") as file:
        for _ in range(copies - 1):
            for record in records:
                record["trial"][1] += real_seeds
                file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
    manifest = RunFolder.read(path).manifest.model_dump(mode="json")
    manifest["setup"]["seeds"] *= copies
    (path / MANIFEST).write_bytes(orjson.dumps(manifest))
    return path


def measure(label, path):
    def compare(format):
        with contextlib.redirect_stdout(io.StringIO()):
            print_tables(comparison(contextlab.load_results(path), full=format is Format.JSON), format)

    loading = cpu_seconds(lambda: contextlab.load_results(path), 2)
    for format in (Format.TABLE, Format.JSON):
        seconds = cpu_seconds(lambda format=format: compare(format), 1)
        report(f"compare as {format}, {label}", seconds, "load_results", loading, "at most 3x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure("10,000 trials of one bundle", copied_run(Path(scratch, "one"), 2))
        sweep = {"bundles": ["default", "small", "operations"], "budgets": ["5%", "10%", "25%", "50%"]}
        measure("10,000 trials of 3 bundles at 4 budgets", copied_run(Path(scratch, "sweep"), 1, **sweep))
