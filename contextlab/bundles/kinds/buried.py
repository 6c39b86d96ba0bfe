"""One line deep in a long result that the workspace cannot give back."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Draft, Scene
from contextlab.retention.item import RetentionClass


def buried_fact(draft: Draft) -> Scene:
    beat, fact = draft.bulk("page", draft.write("line"), Category.DETAILS, RetentionClass.EXTERNALIZABLE)
    return Scene([beat], draft.ask(fact, "recall"))


def routine_line(draft: Draft) -> Scene:
    """The line is one of many like it, in the log of a run that passed."""
    passed = draft.writer.say("check-passed")
    beat, fact = draft.bulk(
        "check", draft.write("line"), Category.DETAILS, RetentionClass.EXTERNALIZABLE, passed
    )
    return Scene([beat], draft.ask(fact, "recall"))
