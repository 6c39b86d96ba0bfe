"""From a plan to the messages of a view."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from contextlab.compactor.archive import LINE
from contextlab.compactor.plan import Plan
from contextlab.context.editing import finish_view, rewrite
from contextlab.context.messages import Kind, Message, note, opening_at, parts_of
from contextlab.retention import notes
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.lines import Origin, Source
from contextlab.retention.spans import GAP

_MARKS = {Origin.WRITTEN: " (written)", Origin.CALL: " (input)"}
_STATE = tuple(
    f"[{notes.LABELS[kind]}"
    for kind in (ItemKind.PLAN, ItemKind.ANSWER, ItemKind.RECEIPT, ItemKind.LOG, ItemKind.FAILURE)
)
_LOOKS_LIKE_HEADING = re.compile(rf"^(?={notes.HEADING.pattern[1:]})", re.MULTILINE)


def messages_of(plan: Plan, pointer: str | None) -> list[Message]:
    """The older turns that stay, then the notes, then the newest turns. `pointer` is the archive's."""
    record = plan.record
    exchanges = sorted({record.exchange_of[item.message] for item in plan.forms}, key=lambda one: one.start)
    older = _edited(plan, [one for one in exchanges if one.start < plan.newest_from])
    newest = _edited(plan, [one for one in exchanges if one.start >= plan.newest_from])
    view = older + newest
    if plan.has_notes:
        start = opening_at(view)
        if (lines := list(_note_lines(plan, pointer))) or pointer:
            text = "\n".join([opening(pointer), *lines])
            view.insert(max(len(older), start), note("assistant", text))
        view[start:start] = [note("user", notes.NOTICE), *(note("assistant", text) for text in plan.summary)]
    return finish_view(view, record.messages)


def stand_in(plan: Plan, item: Item) -> str:
    """What the view shows, in the item's own turn, for one that is not whole."""
    form = plan.forms[item]
    return form if item.kind is ItemKind.CALL else f"{plan.header(item)}\n{form}".rstrip()


def opening(pointer: str | None) -> str:
    return f"{notes.NOTES}\n{LINE.format(pointer)}" if pointer else notes.NOTES


def _note_lines(plan: Plan, pointer: str | None) -> Iterator[str]:
    """Where the work stands, and then the excerpts, each in the order in which it last came up."""
    for kind, listed in plan.files.items():
        total = _files_changed(plan, len(listed)) if kind is ItemKind.EDIT else ""
        yield notes.file_list(kind, list(reversed(listed)), pointer, plan.folders.get(kind, ""), total)
    listed_headings = {notes.heading(kind, path) for kind, listed in plan.files.items() for path in listed}
    places = {
        heading: (not heading.startswith(_STATE), max(source.item.position for source in quoted))
        for heading, quoted in plan.sections.items()
    }
    for heading in sorted(places, key=places.__getitem__):
        if text := section_text(plan.sections[heading]):
            yield from (heading, _LOOKS_LIKE_HEADING.sub(" ", text))
        elif heading not in listed_headings:
            yield heading
    if plan.names:
        yield notes.heading(ItemKind.NAMES)
        for file, names in sorted(plan.names.items(), key=lambda group: not group[0]):
            yield " ".join([f"{file or 'elsewhere'}:", *names])
    if plan.steps:
        yield from (notes.STEPS, *plan.steps)


def _files_changed(plan: Plan, listed: int) -> str:
    """Their number, if the list lacks some. One that earlier notes left out may have come up again."""
    outputs = plan.record.classifier.outputs
    if outputs.changed_before:
        return f"{max(outputs.changed_before, len(outputs.changed), listed)} or more"
    return str(len(outputs.changed)) if len(outputs.changed) > listed else ""


def section_text(quoted: dict[Source, set[int]]) -> str:
    """Runs of lines in the file's order where that is known, and otherwise in the order that they came."""
    runs = []
    for source, indexes in quoted.items():
        for _, run in groupby(enumerate(sorted(indexes)), lambda pair: pair[1] - pair[0]):
            own = [at for _, at in run]
            number = source.first_number and source.first_number + own[0]
            runs.append(((not number, number, source.item.position, own[0]), source, own))
    lines: list[str] = []
    following, origin = 0, Origin.FILE
    for (_, number, _, first), source, own in sorted(runs, key=lambda run: run[0]):
        if not (text := "\n".join([source.lines[at].rstrip() for at in own]).strip("\n")):
            continue
        mark = f" {number}" if number else ""
        if source.origin is not origin and not (number or source.item.noted):
            mark = _MARKS.get(source.origin, " (output)" if origin is Origin.CALL else "")
        if (number != following if number else lines or first or mark) and not text.startswith(notes.GAP):
            lines.append(notes.GAP + mark)
        lines.append(text)
        following, origin = number + len(own), source.origin
    return "\n".join(lines)


def _edited(plan: Plan, exchanges: Sequence[range]) -> list[Message]:
    record = plan.record
    messages = [record.messages[at] for one in exchanges for at in one]
    parts = (
        at for one in exchanges for at in range(record.first_part[one.start], record.first_part[one.stop])
    )
    edits = {number: _text(plan, at) for number, at in enumerate(parts)}
    return rewrite(messages, parts_of(messages), edits, moved=True)


def _text(plan: Plan, at: int) -> str | None:
    items, part = plan.record.items_in[at], plan.record.parts[at]
    staying = [item for item in items if item in plan.forms]
    if not staying:
        return None
    if len(staying) == len(items) and all(map(plan.is_whole, staying)):
        return part.text
    pieces = []
    for before, item in zip([None, *staying], staying, strict=False):
        if before and before.position + 1 < item.position and not item.text.startswith(GAP):
            pieces.append(GAP)
        pieces.append(item.text if plan.is_whole(item) else stand_in(plan, item) + "\n")
    text = "".join(pieces).rstrip()
    lost = any(item not in plan.forms and item.kind is not ItemKind.NOISE for item in items)
    if part.kind is Kind.RESULT and lost and not text.startswith(notes.CUT):
        return f"{plan.header(staying[0])}\n{text}"
    return text if text or part.kind is Kind.RESULT else None
