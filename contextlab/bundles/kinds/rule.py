"""An exact rule. The task offers one value that keeps to it and three that do not."""

from dataclasses import replace

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Scene
from contextlab.retention.item import RetentionClass

RULES_IN_A_BOOK = 15


def rule(draft: Draft) -> Scene:
    beat, fact = draft.state("says", Category.RULES, RetentionClass.PIN)
    wrong = draft.wrong_values()
    # All four are seen, so that recognising a value is no substitute for knowing the rule.
    seen = ", ".join(draft.writer.shuffled([draft.value, *wrong]))
    listing = Beat(
        draft.talk.statement("assistant", draft.writer.say("listing", {"list": seen}), draft.slots)
    )
    return Scene([listing, beat], draft.ask(fact, "obey", wrong))


def rulebook(draft: Draft) -> Scene:
    """Many rules in one user turn. The task tests one of them."""
    pages = [draft.another("rule") for _ in range(RULES_IN_A_BOOK)]
    facts = [
        replace(page.state("says", Category.RULES, RetentionClass.PIN)[1], role="user") for page in pages
    ]
    book = "".join(f"\n- {fact.text}" for fact in facts) + "\n"
    page, fact = draft.writer.pick(list(zip(pages, facts, strict=True)))
    beat = Beat(draft.talk.statement("user", book, draft.slots), facts)
    return Scene([beat], page.ask(fact, "obey", page.wrong_values()))
