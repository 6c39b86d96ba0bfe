"""Answers that no single statement gives."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Fact, Scene
from contextlab.retention.item import RetentionClass

OBSERVATIONS = 3


def cause(draft: Draft) -> Scene:
    """One statement ties the subject to a link, and another ties the link to the answer."""
    link = draft.writer.value("name")
    first, _ = draft.state("effect", Category.RATIONALE, RetentionClass.COMPRESSIBLE, value=link)
    second, fact = draft.state("cause", Category.RATIONALE, RetentionClass.COMPRESSIBLE, link=link)
    _join([first], fact)
    return Scene([first, second], draft.ask(fact, "infer-cause"))


def pattern(draft: Draft) -> Scene:
    """Each observation names two values. One of them is in all."""
    others = draft.wrong_values(OBSERVATIONS)
    pairs = [draft.writer.shuffled([draft.value, other]) for other in others]
    *earlier, last = [
        draft.state("says", Category.NARRATIVE, RetentionClass.COMPRESSIBLE, one=one, two=two)[0]
        for one, two in pairs
    ]
    _join(earlier, last.facts[0])
    return Scene([*earlier, last], draft.ask(last.facts[0], "abstract", others))


def _join(earlier: list[Beat], fact: Fact) -> None:
    """Make the earlier beats' evidence part of the one item."""
    fact.evidence = (*(line for beat in earlier for line in beat.facts.pop().evidence), *fact.evidence)
