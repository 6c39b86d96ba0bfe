"""The same call with the same result, three times. A task needs one copy."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Scene
from contextlab.retention.item import RetentionClass

COPIES = 3


def duplicate(draft: Draft) -> Scene:
    talk, line = draft.talk, draft.write("line")
    slots = draft.slots | {"status-command": draft.writer.say("status-command", draft.slots)}
    lines = talk.output("status", 70, [line])
    steps = [talk.step("status", slots, lines) for _ in range(COPIES)]
    beats = [Beat(talk.errand([[step]], slots)) for step in steps]
    fact = draft.tool_fact(Category.DUPLICATES, RetentionClass.DISCARDABLE, steps[0], line)
    beats[-1].facts.append(fact)
    return Scene(beats, draft.ask(fact, "use"))
