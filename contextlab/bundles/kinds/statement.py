"""The kinds that are a single statement, with a task that asks for its value."""

from collections.abc import Callable

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Draft, Scene
from contextlab.retention.item import RetentionClass


def single(
    category: Category, retention_class: RetentionClass, skill: str, wording_is_colour: bool = True
) -> Callable[[Draft], Scene]:
    def construct(draft: Draft) -> Scene:
        beat, fact = draft.state("says", category, retention_class)
        fact.wording_is_colour = wording_is_colour
        return Scene([beat], draft.ask(fact, skill))

    return construct


state = single(Category.STATE, RetentionClass.PIN, "use")
ephemeral = single(Category.EPHEMERAL, RetentionClass.PIN, "use-in-time")
narrative = single(Category.NARRATIVE, RetentionClass.COMPRESSIBLE, "recall")
test_summary = single(Category.STATE, RetentionClass.COMPRESSIBLE, "use")
pending_approval = single(Category.STATE, RetentionClass.PIN, "recall", wording_is_colour=False)
receipt = single(Category.STATE, RetentionClass.PIN, "recall")
