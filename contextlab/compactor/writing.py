"""From a plan to the messages of a view."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from contextlab.compactor.plan import Plan
from contextlab.context.editing import finish_view, rewrite
from contextlab.context.messages import Kind, Message, note, opening_at, parts_of
from contextlab.retention import notes
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.lines import Origin, Source
from contextlab.retention.spans import GAP

_MARKS = {Origin.WRITTEN: " (written)", Origin.CALL: " (input)"}
_LOOKS_LIKE_HEADING = re.compile(rf"^(?={notes.HEADING.pattern[1:]})", re.MULTILINE)


def messages_of(plan: Plan, opening: Sequence[str]) -> list[Message]:
    """The older turns that stay, then the notes, then the newest turns. `opening` starts the notes."""
    record = plan.record
    exchanges = sorted({record.exchange_of[item.message] for item in plan.forms}, key=lambda one: one.start)
    older = _edited(plan, [one for one in exchanges if one.start < plan.newest_from])
    newest = _edited(plan, [one for one in exchanges if one.start >= plan.newest_from])
    view = older + newest
    if plan.has_notes:
        start = opening_at(view)
        if lines := [*opening, *note_lines(plan)]:
            view.insert(max(len(older), start), note("assistant", "\n".join([notes.NOTES, *lines])))
        view[start:start] = [note("user", notes.NOTICE), *(note("assistant", text) for text in plan.summary)]
    return finish_view(view, record.messages)


def stand_in(plan: Plan, item: Item) -> str:
    """What the view shows, in the item's own turn, for one that is not whole."""
    form = plan.forms[item]
    return form if item.kind is ItemKind.CALL else f"{plan.header(item)}\n{form}".rstrip()


def note_lines(plan: Plan) -> Iterator[str]:
    """The sections in the order in which their sources last came up, and then the lists."""
    for heading, quoted in sorted(
        plan.sections.items(), key=lambda one: max(s.item.position for s in one[1])
    ):
        yield heading
        if text := section_text(quoted):
            yield _LOOKS_LIKE_HEADING.sub(" ", text)
    if plan.names:
        yield notes.heading(ItemKind.NAMES)
        for file, names in sorted(plan.names.items(), key=lambda group: not group[0]):
            yield " ".join([f"{file or 'elsewhere'}:", *names])
    if plan.steps:
        yield from (notes.heading(ItemKind.STEPS), *plan.steps)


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
