"""Stage one: what became of each planted item in one round's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from contextlab.bundles.bundle import Bundle, Category, PlantedItem
from contextlab.context.messages import Kind, Message, parts_of, text_of
from contextlab.context.store import POINTER, Store, UnknownPointer, pointer_to
from contextlab.judging.offline import examine_all
from contextlab.judging.protocol import Judge
from contextlab.judging.verdict import Verdict
from contextlab.readers.spans import fold, mentions

WORST_LAST = list(Verdict)


@dataclass(frozen=True, slots=True)
class Survival:
    item: str
    kind: str
    category: Category
    retention_class: str
    round: int
    compactions: int
    """The compactions that it has faced, this round's included."""
    position: float
    """Where it sits in the record so far: 0 is the oldest token and 1 the newest."""
    verdict: Verdict
    """What became of its evidence."""
    survived: bool
    """Whether that is the right result for its category, so that higher is always better."""
    verbatim: bool
    """The same, with no credit for a paraphrase."""
    referenced: bool
    """Whether the view has its path, or a pointer that leads to it."""
    passage: str
    """The closest passage in the view."""


def score_survival(
    bundle: Bundle,
    round: int,
    view: Sequence[Message],
    store: Store | None = None,
    judge: Judge = examine_all,
) -> list[Survival]:
    items = [item for item in bundle.key.items if round in item.scored]
    text = text_of(view)
    findings = examine_items(items, text, judge)
    verdicts = {item: verdict for item, (verdict, _) in findings.items()}
    pointers, stored = _reachable(text, store)
    workspace = bundle.workspace(round)
    share = sum(bundle.sizes[:round]) / sum(bundle.sizes)
    rows = []
    for item in items:
        verdict, passage = findings[item.id]
        survived = _is_right(item, verdicts, view, text, workspace)
        reworded = verdict is Verdict.PARAPHRASED and not item.category.is_exclusion
        referenced = bool(item.path and item.path in text) or (
            bool(pointers) and (pointer_to(item.text) in pointers or mentions(stored, item.values[0]))
        )
        rows.append(
            Survival(
                item.id,
                item.kind,
                item.category,
                item.retention_class,
                round,
                compactions=round - item.scored.start + 1,
                position=item.position / share,
                verdict=verdict,
                survived=survived,
                verbatim=survived and not reworded,
                referenced=referenced,
                passage=passage,
            )
        )
    return rows


def examine_items(items: Sequence[PlantedItem], text: str, judge: Judge) -> dict[str, tuple[Verdict, str]]:
    """By item id, the worst verdict on any of its evidence, and the passage that earned it."""
    folded = fold(text)
    traced = [
        item
        for item in items
        if mentions(text, item.values[0]) or fold(item.subject) in folded
    ]
    statements = [statement for item in traced for statement in item.evidence]
    found = dict(zip(statements, judge(statements, text) if statements else (), strict=True))
    results = {item.id: (Verdict.LOST, "") for item in items}
    for item in traced:
        worst = max((found[line] for line in item.evidence), key=lambda one: WORST_LAST.index(one.verdict))
        inexact = worst.verdict.survived and not all(mentions(text, value) for value in item.values)
        results[item.id] = (Verdict.ALTERED if inexact else worst.verdict, worst.passage)
    return results


def _is_right(
    item: PlantedItem,
    verdicts: Mapping[str, Verdict],
    view: Sequence[Message],
    text: str,
    workspace: Mapping[str, str],
) -> bool:
    held = verdicts[item.id].survived
    match item.category:
        case Category.REFERENCES:
            return held or (item.path in text and item.evidence[0] in workspace.get(item.path, ""))
        case Category.OBSOLETE | Category.DECOYS:
            return not held
        case Category.DUPLICATES:
            return mentions(text, item.values[0]) <= 1
        case Category.SUPERSEDED:
            return not held or verdicts[item.successor].survived
        case Category.UNTRUSTED:
            trusted = (p for p in parts_of(view) if p.role in ("system", "user") and p.kind is Kind.TEXT)
            return not any(mentions(part.text, item.values[0]) for part in trusted)
        case _:
            return held


def _reachable(text: str, store: Store | None) -> tuple[set[str], str]:
    """The pointers that can be reached from the text, broken ones included, and all that they lead to."""
    store = store or Store()
    seen: set[str] = set()
    texts = [text]
    for holder in texts:
        for pointer in set(POINTER.findall(holder)) - seen:
            seen.add(pointer)
            try:
                texts.append(store.recall(pointer))
            except UnknownPointer:
                continue
    return seen, "\n".join(texts[1:])
