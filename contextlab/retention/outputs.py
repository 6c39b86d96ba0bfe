"""What later calls make of a tool's output: a duplicate, a fixed failure, a file that is no longer there."""

from collections.abc import Sequence

from contextlab.retention.calls import Call, Effect
from contextlab.retention.item import DUPLICATE, Item, ItemKind, Recoverability

SHORTEST_DUPLICATE, RECENT_REMOVALS = 40, 50


def follow_outputs(outputs: Sequence[tuple[Item, Call]]) -> None:
    later_text: set[tuple[str, str]] = set()
    later_run: dict[str, Item] = {}
    removed: list[str] = []
    later_edit: dict[str, tuple[Item, Call]] = {}
    for item, call in reversed(outputs):
        removed += call.removes
        is_gone = any(is_under(path, place) for path in call.files for place in removed[-RECENT_REMOVALS:])
        if is_gone and item.kind in (ItemKind.FILE, ItemKind.EDIT):
            item.kind, item.scope = ItemKind.DOCUMENT if item.kind is ItemKind.FILE else item.kind, ()
        elif call.effect is Effect.READS and not is_gone:
            item.recoverability = Recoverability.SOURCE
        if call.effect is Effect.ACTS or item.kind is ItemKind.ATTACHMENT:
            continue
        # "ok" from two different calls is two observations.
        text = (item.text, call.key if len(item.text) < SHORTEST_DUPLICATE or call.reads_instructions else "")
        rerun = later_run.setdefault(call.key, item)
        if rerun.message > item.message and not call.reads_instructions:
            item.obsolete = _outdated_by(rerun, item, call)
        if text in later_text and not (call.reads_instructions and item.message == rerun.message):
            item.obsolete = DUPLICATE
        later_text.add(text)
        if item.kind is ItemKind.EDIT:
            later_edit |= dict.fromkeys(call.files, (item, call))
        elif item.kind is ItemKind.FILE and len(call.files) == 1 and call.files[0] in later_edit:
            edit, how = later_edit[call.files[0]]
            item.needs += (edit.position,)
            item.obsolete = item.obsolete or ("written anew since" if how.effect is Effect.WRITES else "")


def is_under(path: str, place: str) -> bool:
    """Whether removing `place` may have removed `path`. Either may be relative."""
    return f"/{place.strip('./')}/" in f"/{path}/"


def _outdated_by(rerun: Item, item: Item, call: Call) -> str:
    if item.kind is ItemKind.FAILURE and rerun.kind is not ItemKind.FAILURE:
        return "the same call later succeeded"
    if item.kind is rerun.kind is ItemKind.FILE and rerun.tokens * 2 > item.tokens:
        return "read again later"
    return "run again later" if item.kind is ItemKind.LOG and call.effect is Effect.CHECKS else ""
