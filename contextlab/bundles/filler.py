"""Ordinary work that no task asks about."""

from contextlab.bundles.scene import Beat
from contextlab.bundles.talk import Step, Talk
from contextlab.bundles.writer import Slots


def filler(talk: Talk, room: int) -> Beat:
    """One errand or one exchange of words, with no tool result much over `room` tokens."""
    writer = talk.writer
    slots = writer.pick(writer.filler_subjects)
    if room < 200 or not writer.below(4):
        return Beat([talk.user(writer.say("prompt"), 9), talk.assistant(writer.say("remark"), 4)])
    files: dict[str, str] = {}
    shape = writer.pick([[1], [1], [1, 1], [2], [1, 1, 1], [2, 1]])
    turns = [[_step(talk, slots, room // sum(shape), files) for _ in range(calls)] for calls in shape]
    return Beat(talk.errand(turns, slots), files=files)


def _step(talk: Talk, slots: Slots, room: int, files: dict[str, str]) -> Step:
    name = talk.writer.say("routine-step")
    usual = talk.phrasings.steps[name]["tokens"]
    lines = talk.output(name, min(room, usual // 3 + talk.writer.below(usual)))
    if name == "check":
        lines.append(talk.writer.say("check-passed"))
    if name == "read":
        slots = {**slots, "path": talk.writer.say("path", slots)}
        files[slots["path"]] = "\n".join(lines)
    return talk.step(name, slots, lines)
