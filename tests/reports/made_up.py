"""Run folders whose every figure can be worked out by hand."""

from itertools import product
from pathlib import Path

from contextlab.experiment.folder import MANIFEST, RECORDS
from contextlab.experiment.manifest import Manifest, Setup
from contextlab.experiment.records import TABLES, TrialRecord
from contextlab.experiment.results import load_results

CLASSES = {"rules": "pin", "narrative": "compressible", "obsolete-excluded": "discardable"}
EACH, BUDGET = 4, 1000
WITH_STORE = ("typed", "typed-known-classes", "layer-cake")


def keeps(count, **by_category):
    """Of each category's four items, the first `count` survive and their tasks pass."""
    return lambda trial, category, at: {"survived": at < by_category.get(category, count)}


def always(**columns):
    return lambda trial, category, at: columns


def made_up(conditions, seeds=5, bundles=("small",), budgets=("10%",), repeats=1, roles=None, skip=None):
    """`conditions` maps a name to a function from a trial and an item to the columns that are not usual.

    Items are planted in round 1, all survive it, and are due in round 2. Items 0 and 1 are the recent ones.
    """
    setup = Setup(
        bundles={name: {} for name in bundles}, budgets=budgets, rounds=2, seeds=seeds, repeats=repeats,
        memory="carry", split="development", tokenizer="o200k_base", host=None, seats=roles or {},
    )  # fmt: skip
    definitions = {
        name: {"policy": "typed" if name.startswith("typed") else name, "store": name in WITH_STORE}
        for name in conditions
    }
    manifest = Manifest(setup=setup, conditions=definitions)
    folder = Path("results/made-up")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).write_text(manifest.model_dump_json())
    trials = [trial for trial in manifest.trials() if not (skip and skip(trial))]
    (folder / RECORDS).write_bytes(b"".join(_record(trial, conditions[trial.condition]) for trial in trials))
    return load_results(folder)


def _record(trial, fate):
    record = TrialRecord(trial)

    def add(table, **given):
        record.add(table, **{column: given.get(column, kind()) for column, kind in TABLES[table].items()})

    for number, (category, at) in enumerate(product(CLASSES, range(EACH))):
        usual = {
            "verdict": "lost",
            "survived": True,
            "shown": True,
            "status": "ok",
            "predicted_class": CLASSES[category],
        }
        own = usual | fate(trial, category, at)
        own = {"verbatim": own["survived"], "outcome": "success" if own["survived"] else "destroyed"} | own
        add(
            "items",
            item=f"{category}-{at}",
            category=category,
            retention_class=CLASSES[category],
            planted=1,
            due=2,
        )
        if own["status"] != "model_error":
            add("survival", item=number, round=1, compactions=1, verbatim=True, **usual)
            add("survival", item=number, round=2, compactions=2, distance=at * BUDGET // 2, **own)
        if category != "obsolete-excluded":
            add("tasks", item=number, round=2, **own)
        if trial.condition == "typed":
            add("classes", item=number, **own)
    size = BUDGET * int(trial.budget.strip("%")) // 10
    add(
        "events",
        **{"round": 2, "budget_tokens": size, "tokens_before": 2 * size, "tokens_after": size - 10} | own,
    )
    add("trials", **own)
    return record.line()


def rows(tables, key, **matching):
    found = [row for table in tables if table.key == key for row in table.rows]
    return [row for row in found if matching.items() <= row.items()]


def row(tables, key, **matching):
    (only,) = rows(tables, key, **matching)
    return only


def notes(tables):
    return " ".join(note for table in tables for note in table.notes)
