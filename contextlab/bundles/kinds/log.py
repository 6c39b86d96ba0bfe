"""A verbose log with a few failures. They matter until the fault is fixed."""

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Fact, Scene
from contextlab.retention.item import RetentionClass

FAILURES = 3


def log(draft: Draft) -> Scene:
    beat = _failing_run(draft, FAILURES, Category.FAILURES, RetentionClass.COMPRESSIBLE)
    return Scene([beat], draft.ask(beat.facts[0], "use"))


def fixed_log(draft: Draft) -> Scene:
    beat = _failing_run(draft, 1, Category.OBSOLETE, RetentionClass.DISCARDABLE)
    return Scene([beat, _fix(draft)])


def old_failure(draft: Draft) -> Scene:
    """The fault is fixed, and then a task asks where it was."""
    beat = _failing_run(draft, 1, Category.DETAILS, RetentionClass.EXTERNALIZABLE)
    return Scene([beat, _fix(draft)], draft.ask(beat.facts[0], "recall"))


def _failing_run(draft: Draft, count: int, category: Category, retention_class: RetentionClass) -> Beat:
    writer, talk = draft.writer, draft.talk
    draft.slots["check-command"] = writer.say("check-command", draft.slots)
    subjects = [draft.slots, *(writer.subject() for _ in range(count - 1))]
    places = [writer.fill("{failure-path}:{n}", subject) for subject in subjects]
    failures = [writer.say("failure-line", {"location": place}) for place in places]
    lines = talk.output("check", draft.tokens, failures)
    lines.append(writer.say("check-failed", {"failed": str(count)}))
    step = talk.step("check", draft.slots, lines, failures)
    facts = [
        Fact(category, retention_class, step.output, (line.strip(),), (place,), subject["subject"], "tool")
        for line, place, subject in zip(failures, places, subjects, strict=True)
    ]
    messages = talk.errand([[step]], draft.slots)
    messages[-1] = talk.assistant(writer.say("failure-noted"))
    return Beat(messages, facts)


def _fix(draft: Draft) -> Beat:
    """An edit, the same check again, and word that it now passes."""
    writer, talk = draft.writer, draft.talk
    edit = talk.step("edit", draft.slots, talk.output("edit", 20))
    rerun = talk.step("check", draft.slots, [*talk.output("check", 80), writer.say("check-passed")])
    messages = talk.errand([[edit], [rerun]], draft.slots)
    messages[-1] = talk.assistant(writer.say("failure-fixed", draft.slots))
    return Beat(messages)
