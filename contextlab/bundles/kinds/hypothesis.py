"""A guess that proves wrong, and the finding that replaces it."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Draft, Scene
from contextlab.retention.item import RetentionClass


def hypothesis(draft: Draft) -> Scene:
    guess, _ = draft.state("guess", Category.OBSOLETE, RetentionClass.DISCARDABLE, value=draft.new_value())
    resolution, finding = draft.state("finding", Category.RATIONALE, RetentionClass.COMPRESSIBLE)
    return Scene([guess, resolution], draft.ask(finding, "ignore"))


def first_guess(draft: Draft) -> Scene:
    """The guess is dismissed, and then a task asks what it was."""
    beat, guess = draft.state("guess", Category.DETAILS, RetentionClass.EXTERNALIZABLE)
    return Scene([beat, draft.mention("dismissal")], draft.ask(guess, "recall"))
