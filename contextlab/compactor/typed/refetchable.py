"""REFETCHABLE: leaves, and the path or call that brings it back stays."""

from collections.abc import Sequence

from contextlab.compactor.typed import marks
from contextlab.compactor.typed.plan import Plan
from contextlab.retention.calls import describe_call
from contextlab.retention.hints import Hints
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.outputs import is_under

_NAMING = (ItemKind.FILE, ItemKind.EDIT)


def list_files(plan: Plan, earlier: Sequence[str], share: float) -> None:
    """Name the files in one list, newest first: a path there costs a quarter of a call with its stub."""
    files = [item for item in reversed(plan.items) if item.kind in _NAMING and not plan.is_whole(item)]
    calls = (plan.parts[call.part] for call in plan.call_of.values()) if earlier else ()
    removed = [place for call in calls for place in describe_call(call.tool, call.text, Hints()).removes]
    still_there = (path for path in earlier if not any(is_under(path, place) for place in removed))
    paths = dict.fromkeys([*(path for item in files for path in item.scope), *still_there])
    allowance = room = plan.allowance(share)
    room -= plan.counter.messages(marks.Index(files=[""]).messages())
    for path in paths:
        if (cost := plan.counter.text(path) + 1) <= room:
            plan.files.append(path)
            room -= cost
    if plan.files:
        plan.reserve(allowance - room)


def paths_to_list(plan: Plan) -> list[str]:
    """Less the files that found room to stay whole after all."""
    whole = (item for item in plan.items if item.kind is ItemKind.FILE and plan.is_whole(item))
    shown = {path for item in whole for path in item.scope}
    return [path for path in plan.files if path not in shown]


def keep_calls(plan: Plan, items: Sequence[Item], share: float) -> None:
    """For what no listed path brings back, such as a search: its call, once."""
    listed = set(plan.files)
    unlisted = (
        item for item in reversed(items) if item.part in plan.call_of and listed.isdisjoint(item.scope)
    )
    distinct = {plan.call_of[item.part].text: item for item in unlisted}
    plan.mark_each(reversed(distinct.values()), "the call is safe to repeat", share)
