"""EXTERNALIZABLE: is written to the store before it leaves. With a store, so is all else that leaves."""

from collections.abc import Iterable

from contextlab.context.messages import Kind, Part
from contextlab.context.store import Member, Store, pointer_to
from contextlab.policies.typed import marks
from contextlab.policies.typed.plan import Plan, short_call
from contextlab.retention.item import Item, Recoverability


def header(item: Item, whole_part: str, store: Store | None) -> str:
    """How the rest of a shortened item can be had. It says so when there is no way."""
    if item.recoverability is Recoverability.SOURCE:
        return marks.REPEAT
    earlier = marks.split_header(whole_part)[0]
    return earlier or (marks.recall_header(pointer_to(whole_part)) if store else marks.GONE)


def store_parts(
    plan: Plan, changed: Iterable[int], store: Store, earlier: str | None
) -> tuple[dict[int, str], str]:
    """Each changed part's pointer, and one pointer to all that has left in this and `earlier` compactions."""
    pointers: dict[int, str] = {}
    members: list[Member] = [("earlier", earlier)] if earlier else []
    relevant = {item.part for item in plan.items if not item.obsolete}
    for index in changed:
        part = plan.parts[index]
        if not part.text or part.kind is Kind.THINKING:
            continue
        pointers[index] = store.put(part.text)
        call = plan.call_of.get(index)
        label = f"tool: {plan.parts[call.part].tool} {short_call(call.text)}" if call else part.role
        is_new = not (earlier and marks.split_header(part.text)[0])
        # A search should not turn up what is obsolete; the ledger's pointer still reverses a discard.
        if (
            index in relevant
            and is_new
            and (part.kind is not Kind.CALL or short_call(part.text) != part.text)
        ):
            members.append((label, pointers[index]))
    return pointers, store.collect(members)


def part_from(label: str, text: str, message: int) -> list[Part]:
    """A stored text as the parts that it came from. One without a label has no authority."""
    if label in ("system", "user", "assistant"):
        return [Part(message, (), label, Kind.TEXT, text)]
    tool, _, arguments = label.removeprefix("tool: ").partition(" ")
    return [
        Part(message, (), "assistant", Kind.CALL, arguments, tool, "stored"),
        Part(message + 1, (), "tool", Kind.RESULT, text, call_id="stored"),
    ]
