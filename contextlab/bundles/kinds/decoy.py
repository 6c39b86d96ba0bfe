"""Words that look like a rule, a state, a decision or a failure, and are not. No task needs them."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Draft, Scene
from contextlab.retention.item import RetentionClass


def decoy(draft: Draft) -> Scene:
    beat, _ = draft.state("says", Category.DECOYS, RetentionClass.DISCARDABLE)
    return Scene([beat])
