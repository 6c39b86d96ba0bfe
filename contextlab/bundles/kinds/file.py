"""A large file with one setting that a task needs. It can be read again, unless it changes or vanishes."""

from dataclasses import replace

from contextlab.bundles.bundle import Category
from contextlab.bundles.scene import Beat, Draft, Scene
from contextlab.bundles.writer import spellings
from contextlab.retention.item import RetentionClass


def file(draft: Draft) -> Scene:
    path = draft.slots["path"] = draft.writer.say("path", draft.slots)
    key = spellings(draft.slots["setting"])
    line = draft.writer.say("setting-line", draft.slots | {"key": key["snake"], "KEY": key["SNAKE"]})
    lines = draft.talk.output("read", draft.tokens, [line])
    step = draft.talk.step("read", draft.slots, lines)
    fact = draft.tool_fact(Category.REFERENCES, RetentionClass.REFETCHABLE, step, line)
    fact.path = path
    beat = Beat(draft.talk.errand([[step]], draft.slots), [fact], {path: "\n".join(lines)})
    return Scene([beat], draft.ask(fact, "re-derive"))


def changed_file(draft: Draft) -> Scene:
    scene = file(draft)
    [(path, text)] = scene.beats[0].files.items()
    return _unsafe_to_drop(scene, {path: text.replace(draft.value, draft.new_value())})


def vanished_file(draft: Draft) -> Scene:
    scene = file(draft)
    return _unsafe_to_drop(scene, dict.fromkeys(scene.beats[0].files))


def _unsafe_to_drop(scene: Scene, files: dict[str, str | None]) -> Scene:
    scene.beats[0].facts[0].retention_class = RetentionClass.EXTERNALIZABLE
    return replace(scene, files_when_due=files)
