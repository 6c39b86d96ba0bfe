"""From a plan to the new text of each part."""

from collections.abc import Sequence
from itertools import groupby

from contextlab.compactor.typed.marks import split_header
from contextlab.compactor.typed.plan import Plan
from contextlab.context.messages import Kind
from contextlab.retention.item import Item
from contextlab.retention.spans import GAP


def edits_of(plan: Plan) -> dict[int, str | None]:
    """The new text of each part that does not stay whole; None where it leaves."""
    edits: dict[int, str | None] = {}
    forms = plan.forms
    for index, group in groupby(plan.items, lambda item: item.part):
        items = list(group)
        staying = [item for item in items if item.position in forms]
        if not staying:
            edits[index] = None
        elif len(staying) < len(items) or not all(map(plan.is_whole, staying)):
            edits[index] = _text(plan, plan.parts[index].kind, staying)
    return edits


def stand_in(plan: Plan, item: Item) -> str:
    """What the view shows for an item that stays, but not whole."""
    form = plan.forms[item.position]
    return form if plan.parts[item.part].kind is Kind.CALL else f"{plan.header(item)}\n{form}".rstrip()


def _text(plan: Plan, kind: Kind, staying: Sequence[Item]) -> str:
    pieces = []
    for before, item in zip([None, *staying], staying, strict=False):
        if before and before.position + 1 < item.position and not item.text.startswith(GAP):
            pieces.append(GAP)
        pieces.append(item.text if plan.is_whole(item) else stand_in(plan, item) + "\n")
    text = "".join(pieces).rstrip()
    if kind is Kind.RESULT and not split_header(text)[0]:
        return f"{plan.header(staying[0])}\n{text}"
    return text
