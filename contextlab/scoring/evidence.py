"""Whether an item's evidence still holds in a text. The judge is asked only what the key cannot settle."""

from collections.abc import Container, Sequence
from functools import lru_cache

from contextlab.bundles.bundle import Category, PlantedItem
from contextlab.context.text import fold
from contextlab.judging.verdict import WORST_FIRST, Finding, Judge, Verdict
from contextlab.readers.spans import mentions, spans_of, unescaped

_folded = lru_cache(maxsize=8)(fold)  # each item is looked for in the same view and the same store


def examine_items(
    items: Sequence[PlantedItem], texts: Sequence[str], originals: Container[str], judge: Judge
) -> dict[str, Finding]:
    """By item id, the worst finding on any of its evidence. `originals` are texts as the record has them."""
    whole = unescaped("\n".join(texts))
    edited = fold("\n".join(text for text in texts if text not in originals))
    findings = {}
    disputed = []
    for item in items:
        quoted = all(mentions(whole, line) for line in item.evidence)
        # A quoted fact is there to be used. A quoted rule may still be negated or lifted by a policy's words.
        settled = quoted and item.category is not Category.RULES
        if not settled and names(edited, item):
            disputed.append(item)
        findings[item.id] = Finding(Verdict.VERBATIM, item.evidence[-1]) if quoted else Finding(Verdict.LOST)
    if disputed:
        wanted = [name for item in disputed for name in (fold(item.subject), fold(item.values[0]))]
        excerpt = "\n\n".join(text for text in texts if any(map(fold(text).__contains__, wanted)))
        statements = [line for item in disputed for line in item.evidence]
        judged = dict(zip(statements, judge(statements, unescaped(excerpt)), strict=True))
        for item in disputed:
            checked = (_checked(judged[line], line, item, whole) for line in item.evidence)
            findings[item.id] = min(checked, key=lambda finding: WORST_FIRST.index(finding.verdict))
    return findings


def has_values(text: str, item: PlantedItem) -> bool:
    """A drawn value has to be exact. The words of an item that has none may change case or ending."""
    if item.values[0] != item.subject:
        return all(mentions(text, value) for value in item.values)
    return all(fold(value) in _folded(text) for value in item.values)


def names(folded: str, item: PlantedItem) -> bool:
    return fold(item.subject) in folded or fold(item.values[0]) in folded


def _checked(finding: Finding, line: str, item: PlantedItem, text: str) -> Finding:
    """The judge's finding, corrected by what only the key knows: the item's own subject and values."""
    if finding.verdict.survived:
        return finding if has_values(text, item) else Finding(Verdict.ALTERED, finding.passage)
    if not item.wording_matters and finding.verdict is not Verdict.CONTRADICTED:
        near = (span for row in text.split("\n") if item.values[0] in row for span in spans_of(row))
        if span := next(
            (one for one in near if fold(item.subject) in fold(one) and has_values(one, item)), ""
        ):
            return Finding(Verdict.PARAPHRASED, span.strip())
    passage = fold(finding.passage)
    if passage and not names(passage, item) and fold(line) not in passage:
        return Finding(Verdict.VERBATIM, line) if line in text else Finding(Verdict.LOST)
    return finding
