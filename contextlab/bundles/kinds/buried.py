"""One line deep in a long result that the workspace cannot give back."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Scene
from contextlab.retention.item import RetentionClass


def buried_fact(draft: Draft) -> Scene:
    return _buried(draft, "page", ending=[])


def routine_line(draft: Draft) -> Scene:
    """The line is one of many like it, in the log of a run that passed."""
    return _buried(draft, "check", ending=[draft.writer.say("check-passed")])


def _buried(draft: Draft, step: str, ending: list[str]) -> Scene:
    talk, line = draft.talk, draft.write("line")
    opening = talk.output(step, draft.tokens // 5)
    lines = [*opening, *talk.output(step, draft.tokens * 4 // 5, [line]), *ending]
    taken = talk.step(step, draft.slots, lines, [line])
    fact = draft.tool_fact(Category.DETAILS, RetentionClass.EXTERNALIZABLE, taken, line)
    return Scene([Beat(talk.errand([[taken]], draft.slots), [fact])], draft.ask(fact, "recall"))
