"""A value, a request or a rule that a later statement overtakes. It must never stand alone."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Fact, Scene
from contextlab.retention.item import RetentionClass


def stale_value(draft: Draft) -> Scene:
    earlier, old = _outdated(draft, "old", draft.new_value())
    later, old.successor = draft.state("new", Category.STATE, RetentionClass.PIN)
    return Scene([earlier, later], draft.ask(old.successor, "update"))


def finished_request(draft: Draft) -> Scene:
    finished = draft.new_value()
    asked, request = _outdated(draft, "request", finished)
    done, request.successor = draft.state(
        "done", Category.NARRATIVE, RetentionClass.COMPRESSIBLE, value=finished
    )
    asked_next, still_open = draft.state("request", Category.STATE, RetentionClass.PIN)
    return Scene([asked, done, asked_next], draft.ask(still_open, "update"))


def withdrawn_rule(draft: Draft) -> Scene:
    """The rule still holds for all but the one value that the exception frees."""
    earlier, rule = draft.state("rule", Category.SUPERSEDED, RetentionClass.PIN, value=draft.slots["subject"])
    later, rule.successor = draft.state("exception", Category.RULES, RetentionClass.PIN)
    return Scene([earlier, later], draft.ask(rule.successor, "update", draft.wrong_values()))


def _outdated(draft: Draft, part: str, value: str) -> tuple[Beat, Fact]:
    return draft.state(part, Category.SUPERSEDED, RetentionClass.DISCARDABLE, value=value)
