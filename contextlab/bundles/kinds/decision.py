"""A choice among four options, with the measurement that settled it."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Draft, Scene
from contextlab.context.text import sentences
from contextlab.retention.item import RetentionClass


def decision(draft: Draft) -> Scene:
    options = draft.writer.shuffled(draft.writer.say("options").split(", "))
    chosen, *wrong = draft.writer.shuffled(options)
    debate = draft.mention("debate", list=", ".join(options))
    beat, fact = draft.state("says", Category.RATIONALE, RetentionClass.EXTERNALIZABLE, option=chosen)
    fact.evidence = tuple(sentence.strip() for sentence in sentences(fact.text))
    fact.values += (chosen,)
    return Scene([debate, beat], draft.ask(fact, "respect", wrong, answer=chosen))
