"""The ablation in which the experiment tells the policy each planted item's true class."""

from collections.abc import Mapping, Sequence

from contextlab.compactor.marks import without_header
from contextlab.context.text import sentences
from contextlab.retention.item import DECLARED, Item, ItemKind, Recoverability, RetentionClass

_KINDS: dict[tuple[str, bool], ItemKind] = {
    (RetentionClass.EXTERNALIZABLE, False): ItemKind.DECISION,
    (RetentionClass.EXTERNALIZABLE, True): ItemKind.DOCUMENT,
    (RetentionClass.COMPRESSIBLE, False): ItemKind.NARRATIVE,
    (RetentionClass.COMPRESSIBLE, True): ItemKind.OBSERVATION,
}


def impose(items: Sequence[Item], known: Mapping[str, str]) -> None:
    """Set the properties that give each known item its class. Nothing else about the item is revealed."""
    by_sentence = {piece.strip(): kind for text, kind in known.items() for piece in sentences(text)}
    for item in items:
        kind = by_sentence.get(item.words) if item.topic else None
        if kind is None and without_header(item.text) == item.text and not item.noted:
            kind = next((kind for text, kind in known.items() if text in item.text), None)
        if kind is not None:
            item.pinned = DECLARED if kind == RetentionClass.PIN else ""
            item.obsolete = DECLARED if kind == RetentionClass.DISCARDABLE else ""
            repeatable = kind == RetentionClass.REFETCHABLE
            item.recoverability = Recoverability.SOURCE if repeatable else Recoverability.ONLY_COPY
            if item.retention_class != kind:  # what is left to set is exactness, which follows from the kind
                item.kind = _KINDS[kind, item.role == "tool"]
