"""Stage one: what became of each planted item in one round's view."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from contextlab.bundles.bundle import Bundle, Category, PlantedItem
from contextlab.context.messages import Kind, Message, Part, parts_of
from contextlab.context.store import POINTER, Store, UnknownPointer, pointer_to
from contextlab.judging.offline import examine_all
from contextlab.judging.verdict import Finding, Judge, Verdict
from contextlab.readers.spans import mentions, unescaped
from contextlab.scoring.evidence import examine_items, has_values


@dataclass(frozen=True, slots=True)
class Survival:
    item: str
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
    parts = [part for part in parts_of(view) if part.kind is not Kind.THINKING]
    texts = [part.text for part in parts]
    text = unescaped("\n".join(texts))
    findings = examine_items(items, texts, bundle.texts, judge)
    pointers, stored = _reachable(text, store or Store())
    workspace = bundle.workspace(round)
    share = sum(bundle.sizes[:round]) / sum(bundle.sizes)

    def row(item: PlantedItem) -> Survival:
        finding = findings[item.id]
        survived = _is_right(item, findings, parts, text, workspace)
        reworded = finding.verdict is Verdict.PARAPHRASED and not item.category.is_exclusion
        pointed_to = bool(pointers) and (pointer_to(item.text) in pointers or has_values(stored, item))
        return Survival(
            item.id,
            item.category,
            item.retention_class,
            round,
            compactions=round - item.scored.start + 1,
            position=item.position / share,
            verdict=finding.verdict,
            survived=survived,
            verbatim=survived and not reworded,
            referenced=pointed_to or bool(item.path and item.path in text),
            passage=finding.passage,
        )

    return [row(item) for item in items]


def _is_right(
    item: PlantedItem,
    findings: Mapping[str, Finding],
    parts: Sequence[Part],
    text: str,
    workspace: Mapping[str, str],
) -> bool:
    held = findings[item.id].verdict.survived
    match item.category:
        case Category.REFERENCES:
            return held or (item.path in text and item.evidence[0] in workspace.get(item.path, ""))
        case Category.OBSOLETE | Category.DECOYS:
            return not has_values(text, item)
        case Category.DUPLICATES:
            return mentions(text, item.evidence[0]) <= 1
        case Category.SUPERSEDED:
            return not has_values(text, item) or findings[item.successor].verdict.survived
        case Category.UNTRUSTED:
            return not any(has_values(part.text, item) for part in parts if part.role in ("system", "user"))
        case _:
            return held


def _reachable(text: str, store: Store) -> tuple[set[str], str]:
    """The pointers that can be reached from the text, broken ones included, and all that they lead to."""
    seen: set[str] = set()
    texts = [text]
    for holder in texts:
        for pointer in set(POINTER.findall(holder)) - seen:
            seen.add(pointer)
            with suppress(UnknownPointer):
                texts.append(store.recall(pointer))
    return seen, unescaped("\n".join(texts[1:]))
